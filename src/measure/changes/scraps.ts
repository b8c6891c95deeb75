// The parts of a surface that are off the other one, cut out along the other's edges.
import { searchFaces } from '../../geometry/bvh-bounds.ts';
import { clipToPrism, fansOf, polygonArea, polygonPerimeter } from '../../geometry/polygon.ts';
import { distance, dot, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import { joinEqual } from '../../mesh/join.ts';
import { createMesh, faceCorners, type Mesh } from '../../mesh/mesh.ts';
import type { Side } from '../distance/gauge.ts';
import { type Probe, type Shard, ShardCutter } from '../distance/shards.ts';
import { sweep } from '../distance/sweep.ts';
import { nearPolygon } from './near-polygon.ts';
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

/** Cuts a shard where one target face passes through it, or along its edge if the shard lies on it only in part. */
function cutAtFace(cutter: ShardCutter, shard: Shard, face: number, threshold: number): Shard[] | undefined {
  const { source, target } = cutter.side;
  const triangle = faceCorners(target, face);
  const normal = vectorAt(faceNormals(target), face);
  const heightOf = (point: Vec3): number => dot(subtract(point, triangle[0]), normal);
  const straddles = (polygon: Vec3[]): boolean =>
    polygon.some((corner) => heightOf(corner) > threshold) && polygon.some((corner) => heightOf(corner) < -threshold);
  if (straddles(shard.corners))
    return straddles(clipToPrism(shard.corners, triangle, normal))
      ? cutter.splitAt(shard, [triangle[0], normal])
      : undefined;
  const { point, distance } = shard.center;
  const liesAlong = Math.abs(dot(vectorAt(faceNormals(source), shard.face), normal)) > PARALLEL;
  if (distance <= threshold || !liesAlong || Math.abs(heightOf(point)) > threshold) return undefined;
  const contact = clipToPrism(shard.corners, triangle, normal);
  const isWide = polygonArea(contact) > (threshold * polygonPerimeter(contact)) / 4;
  return isWide ? cutter.splitAtEdge(shard, face, point) : undefined;
}

/** The same for the first target face that meets the shard. */
function cutAtTarget(cutter: ShardCutter, shard: Shard, threshold: number): Shard[] | undefined {
  const { corners, center } = shard;
  if (corners.every((corner) => distance(corner, center.point) + threshold < center.distance)) return undefined;
  const tree = faceTree(cutter.side.target);
  const normal = vectorAt(faceNormals(cutter.side.source), shard.face);
  const isNear = nearPolygon(tree, corners, normal, 2 * threshold);
  let halves: Shard[] | undefined;
  const mayMeet = (node: number): boolean => !halves && isNear(node);
  searchFaces(tree, mayMeet, (face) => {
    halves ??= cutAtFace(cutter, shard, face, threshold);
  });
  return halves;
}

/** A shard that is not wholly on the target: its halves, or a probe that shows it off the target as a whole. */
function examine(cutter: ShardCutter, shard: Shard, threshold: number): Shard[] | Probe {
  const { center } = shard;
  const isDeep = shard.depth > MOST_DEPTH;
  if (center.distance > threshold) return (!isDeep && cutAtTarget(cutter, shard, threshold)) || center;
  const worst = cutter.probe(shard.face, shard.worstCorner);
  if (isDeep) return worst.distance > threshold ? worst : [];
  if (worst.distance <= threshold) return cutter.split(shard, worst);
  // A face that leaves the target gradually is taken whole.
  const { source, target } = cutter.side;
  const normal = vectorAt(faceNormals(source), shard.face);
  const drop = subtract(worst.point, worst.nearest);
  const isLifted = Math.abs(dot(drop, normal)) > 0.9 * worst.distance;
  const liesAlong = Math.abs(dot(normal, vectorAt(faceNormals(target), center.targetFace))) > PARALLEL;
  const isGradual = isLifted && (worst.targetFace === center.targetFace || !liesAlong);
  const halves = isGradual ? undefined : cutter.splitAtEdge(shard, center.targetFace, worst.point);
  return halves ?? cutAtTarget(cutter, shard, threshold) ?? worst;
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
  const positions = fansOf(polygons);
  return positions.length > 0 ? createMesh(positions, joinEqual(positions), like) : null;
}
