// The parts of a surface that are off the other one, cut out along the other's edges.
import { boxAround, padBox } from '../../geometry/box.ts';
import { facesNearBox } from '../../geometry/bvh-bounds.ts';
import { clipToPrism, fanOf, polygonArea, polygonPerimeter } from '../../geometry/polygon.ts';
import { distance, dot, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import { joinEqual } from '../../mesh/join.ts';
import { createMesh, faceCorners, type Mesh } from '../../mesh/mesh.ts';
import type { Side } from '../distance/gauge.ts';
import { type Probe, type Shard, ShardCutter } from '../distance/shards.ts';
import { sweep } from '../distance/sweep.ts';
import { offsetsFrom } from './offsets.ts';

/** A convex part of a face. */
export interface Scrap {
  face: number;
  corners: Vec3[];
  /** At one of its points. Positive where material was added. */
  offset: number;
  area: number;
  isWholeFace: boolean;
}

/** A shard that is still in doubt after this many cuts is kept whole. */
const MOST_DEPTH = 48;
/** Faces lie along each other when the cosine between their normals is over this. */
const PARALLEL = 0.999;

/** Cuts a shard whose centre is off the target along the edge of a target face that the rest of it lies on. */
function cutOffContact(cutter: ShardCutter, shard: Shard, threshold: number): Shard[] | undefined {
  const { source, target } = cutter.side;
  const { corners, center } = shard;
  if (corners.every((corner) => distance(corner, center.point) + threshold < center.distance)) return undefined;
  const normal = vectorAt(faceNormals(source), shard.face);
  const normals = faceNormals(target);
  let halves: Shard[] | undefined;
  facesNearBox(faceTree(target), padBox(boxAround(corners.flat()), threshold), (face) => {
    if (halves) return;
    const otherNormal = vectorAt(normals, face);
    if (Math.abs(dot(normal, otherNormal)) < PARALLEL) return;
    const triangle = faceCorners(target, face);
    if (Math.abs(dot(subtract(center.point, triangle[0]), otherNormal)) > threshold) return;
    const contact = clipToPrism(corners, triangle, otherNormal);
    if (polygonArea(contact) > (threshold * polygonPerimeter(contact)) / 4)
      halves = cutter.splitAtEdge(shard, face, center.point);
  });
  return halves;
}

/** A shard that is not wholly on the target: its halves, or a probe that shows it off the target as a whole. */
function examine(cutter: ShardCutter, shard: Shard, threshold: number): Shard[] | Probe {
  const { center } = shard;
  const isDeep = shard.depth > MOST_DEPTH;
  if (center.distance > threshold) return (!isDeep && cutOffContact(cutter, shard, threshold)) || center;
  const worst = cutter.probe(shard.face, shard.worstCorner);
  if (isDeep) return worst.distance > threshold ? worst : [];
  if (worst.distance <= threshold) return cutter.split(shard, worst);
  // A face that leaves the target gradually is taken whole.
  const { source, target } = cutter.side;
  const normal = vectorAt(faceNormals(source), shard.face);
  const drop = subtract(worst.point, worst.nearest);
  const isLifted = Math.abs(dot(drop, normal)) > 0.9 * worst.distance;
  const liesAlong = Math.abs(dot(normal, vectorAt(faceNormals(target), center.targetFace))) > PARALLEL;
  if (isLifted && (worst.targetFace === center.targetFace || !liesAlong)) return worst;
  return cutter.splitAtEdge(shard, center.targetFace, worst.point) ?? worst;
}

/** Covers every point of a side that is over `threshold` from its target. `isNew` says that the side is the later mesh. */
export function scrapsOf(side: Side, isNew: boolean, threshold: number): Scrap[] {
  if (side.faces.length === 0) return [];
  const cutter = new ShardCutter(side, threshold);
  const offsetAt = offsetsFrom(side.target, isNew);
  const scraps: Scrap[] = [];
  for (const face of sweep(cutter.data, side.faces, threshold, cutter.shrink).left) {
    const shards = [cutter.shardOf(face)];
    for (let shard = shards.pop(); shard; shard = shards.pop()) {
      if (cutter.boundWithin(shard, threshold) <= threshold) continue;
      const outcome = examine(cutter, shard, threshold);
      const { corners, depth } = shard;
      if (Array.isArray(outcome)) shards.push(...outcome);
      else
        scraps.push({
          face,
          corners,
          offset: offsetAt(...outcome.point),
          area: polygonArea(corners),
          isWholeFace: depth === 1,
        });
    }
  }
  return scraps;
}

/** Convex polygons as a mesh, joined where their corners are equal. Null if there are none. */
export function meshOfPolygons(polygons: Vec3[][], like: Mesh): Mesh | null {
  const positions = Float64Array.from(polygons.flatMap(fanOf));
  return positions.length > 0 ? createMesh(positions, joinEqual(positions), like) : null;
}
