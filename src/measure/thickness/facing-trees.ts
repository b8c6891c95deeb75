// Six trees, one for the faces that point most along each axis direction. In a single tree the two sides of a thin
// wall share their leaves, and no search could pass over the near side.
import { groupAt, groupBy, shared } from '../../geometry/arrays.ts';
import { emptyBox, growBox } from '../../geometry/box.ts';
import { type Bvh, buildBvh } from '../../geometry/bvh.ts';
import { distance, dot, normalize, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { boundsOf } from '../../mesh/bounds.ts';
import { faceAreas } from '../../mesh/faces.ts';
import { vertexFans } from '../../mesh/fans.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import { hasVertex } from './reading.ts';

export interface FacingTree {
  tree: Bvh;
  /** The mesh's face in each slot of the tree's order. */
  slotFaces: Uint32Array;
  /** Six numbers a node: the least x, y and z of its faces' normals, then the greatest. */
  normalBoxes: Float64Array;
  /** Each node's offset in `slabs`, or −1. A slab bounds a flat node, and those below it, in any pose. */
  slabOffsets: Int32Array;
  /** Five numbers a slab: its unit normal, then its least and greatest height along that. */
  slabs: Float64Array;
  /** Each node's offset in `fans`, or −1. Any box round a fan's faces reaches past its hub, into every other's. */
  fanOffsets: Int32Array;
  /** Nine numbers a fan: the corner that all its faces share, then the box round their other corners. */
  fans: Float64Array;
}

/** A node is flat when no component of its normals varies by more than this. */
const FLAT_SPREAD = 0.1;
const FEWEST_SLAB_FACES = 32;
const FEWEST_FAN_FACES = 64;
/** Faces this nearly parallel are taken as one plane, and so many planes of a tree get a normal of their own. */
const SAME_PLANE_COSINE = 0.9999;
const MOST_PLANES = 4;

function directionOf(normals: Float64Array, face: number): number {
  const x = Math.abs(normals[3 * face]);
  const y = Math.abs(normals[3 * face + 1]);
  const z = Math.abs(normals[3 * face + 2]);
  const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
  return 2 * axis + (normals[3 * face + axis] < 0 ? 1 : 0);
}

function fitNormalBoxes({ starts, ends, seconds }: Bvh, slotFaces: Uint32Array, normals: Float64Array): Float64Array {
  const boxes = new Float64Array(6 * seconds.length);
  for (let node = seconds.length - 1; node >= 0; node--)
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      if (seconds[node] !== 0) {
        low = Math.min(boxes[6 * node + 6 + axis], boxes[6 * seconds[node] + axis]);
        high = Math.max(boxes[6 * node + 9 + axis], boxes[6 * seconds[node] + 3 + axis]);
      } else
        for (let slot = starts[node]; slot < ends[node]; slot++) {
          const component = normals[3 * slotFaces[slot] + axis];
          if (component < low) low = component;
          if (component > high) high = component;
        }
      boxes[6 * node + axis] = low;
      boxes[6 * node + 3 + axis] = high;
    }
  return boxes;
}

/** The mean normal of some faces, weighted by area; with `like`, of only those that point nearly that way. */
function meanNormal(mesh: Mesh, faces: Uint32Array, like?: Vec3): Vec3 {
  const [{ normals }, areas] = [surfaceOf(mesh), faceAreas(mesh)];
  const sum = new Float64Array(3);
  for (let i = 0; i < faces.length; i++) {
    const at = 3 * faces[i];
    const cosine = like ? normals[at] * like[0] + normals[at + 1] * like[1] + normals[at + 2] * like[2] : 1;
    if (cosine > SAME_PLANE_COSINE)
      for (let axis = 0; axis < 3; axis++) sum[axis] += areas[faces[i]] * normals[at + axis];
  }
  return normalize(vectorAt(sum, 0));
}

function heightsAlong({ positions, indices }: Mesh, faces: Uint32Array, [x, y, z]: Vec3, stride = 1): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < faces.length; i += stride)
    for (let corner = 3 * faces[i]; corner < 3 * faces[i] + 3; corner++) {
      const at = 3 * indices[corner];
      const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (height < low) low = height;
      if (height > high) high = height;
    }
  return [low, high];
}

function fitSlabs(
  mesh: Mesh,
  { starts, ends, seconds, boxes }: Bvh,
  slotFaces: Uint32Array,
  normalBoxes: Float64Array,
): Pick<FacingTree, 'slabOffsets' | 'slabs'> {
  const { noise, normals } = surfaceOf(mesh);
  const slabOffsets = new Int32Array(seconds.length).fill(-1);
  const slabs: number[] = [];
  const planes: Vec3[] = [];
  /** Rounding tilts a narrow node, so it takes the normal of the whole plane that it is part of. */
  const planeNormalLike = (own: Vec3): Vec3 | undefined => {
    const known = planes.find((normal) => dot(normal, own) > SAME_PLANE_COSINE);
    if (known || planes.length === MOST_PLANES) return known;
    planes.push(meanNormal(mesh, slotFaces, own));
    return planes.at(-1);
  };
  /** Parallel faces at many heights, as on a heap of boxes, fill a slab no better than a box. */
  const isLayered = (node: number): boolean => {
    const faces = slotFaces.subarray(starts[node], ends[node]);
    const [low, high] = heightsAlong(mesh, faces, vectorAt(normals, faces[0]), Math.ceil(faces.length / 4));
    return high - low > 2 * FLAT_SPREAD * distance(vectorAt(boxes, 2 * node), vectorAt(boxes, 2 * node + 1));
  };
  const fitNode = (node: number, inherited: number, isPlanar: boolean): void => {
    slabOffsets[node] = inherited;
    const isFlat = (axis: number): boolean =>
      normalBoxes[6 * node + 3 + axis] - normalBoxes[6 * node + axis] <= FLAT_SPREAD;
    const isLarge = ends[node] - starts[node] >= FEWEST_SLAB_FACES;
    let staysPlanar = isPlanar;
    if (!isPlanar && (isLarge || inherited < 0) && [0, 1, 2].every(isFlat) && !isLayered(node)) {
      const faces = slotFaces.subarray(starts[node], ends[node]);
      const own = meanNormal(mesh, faces);
      const [ownLow, ownHigh] = heightsAlong(mesh, faces, own);
      staysPlanar = ownHigh - ownLow <= noise;
      const normal = (staysPlanar && planeNormalLike(own)) || own;
      const [low, high] = normal === own ? [ownLow, ownHigh] : heightsAlong(mesh, faces, normal);
      slabOffsets[node] = slabs.length;
      // Rounding roughens a flat wall, and what is thinner by only that much need not be found.
      slabs.push(...normal, low + noise / 2, high - noise / 2);
    }
    if (seconds[node] === 0 || (!isLarge && slabOffsets[node] < 0)) return;
    fitNode(node + 1, slabOffsets[node], staysPlanar);
    fitNode(seconds[node], slabOffsets[node], staysPlanar);
  };
  fitNode(0, -1, false);
  return { slabOffsets, slabs: Float64Array.from(slabs) };
}

function fitFans(mesh: Mesh, tree: Bvh): Pick<FacingTree, 'fanOffsets' | 'fans'> {
  const { positions, indices, faces, starts, ends, seconds } = tree;
  const { valences } = vertexFans(mesh);
  const fanOffsets = new Int32Array(seconds.length).fill(-1);
  const fans: number[] = [];
  const hubs = new Int32Array(seconds.length).fill(-1);
  const isHub = (leaf: number, vertex: number): boolean => {
    for (let slot = starts[leaf]; slot < ends[leaf]; slot++) if (!hasVertex(indices, faces[slot], vertex)) return false;
    return true;
  };
  for (let node = seconds.length - 1; node >= 0; node--) {
    const second = seconds[node];
    if (second !== 0) hubs[node] = hubs[node + 1] === hubs[second] ? hubs[second] : -1;
    else
      for (let corner = 3 * faces[starts[node]], last = corner + 2; corner <= last; corner++)
        if (valences[indices[corner]] >= FEWEST_FAN_FACES && isHub(node, indices[corner])) hubs[node] = indices[corner];
    const hub = hubs[node];
    if (hub < 0) continue;
    const rim = emptyBox();
    if (second !== 0)
      for (const child of [node + 1, second]) {
        growBox(rim, fans, fanOffsets[child] / 3 + 1);
        growBox(rim, fans, fanOffsets[child] / 3 + 2);
      }
    else
      for (let slot = starts[node]; slot < ends[node]; slot++)
        for (let corner = 3 * faces[slot]; corner < 3 * faces[slot] + 3; corner++)
          if (indices[corner] !== hub) growBox(rim, positions, indices[corner]);
    fanOffsets[node] = fans.length;
    fans.push(...vectorAt(positions, hub), ...rim.min, ...rim.max);
  }
  return { fanOffsets, fans: Float64Array.from(fans) };
}

function buildFacingTree(mesh: Mesh, faces: Uint32Array): FacingTree {
  const indices = shared(Uint32Array, 3 * faces.length);
  for (let i = 0; i < faces.length; i++)
    for (let k = 0; k < 3; k++) indices[3 * i + k] = mesh.indices[3 * faces[i] + k];
  const tree = buildBvh({ positions: mesh.positions, indices }, boundsOf(mesh));
  const slotFaces = tree.faces.map((i) => faces[i]);
  const normalBoxes = fitNormalBoxes(tree, slotFaces, surfaceOf(mesh).normals);
  return { tree, slotFaces, normalBoxes, ...fitSlabs(mesh, tree, slotFaces, normalBoxes), ...fitFans(mesh, tree) };
}

/** They hold every face but the slivers. */
export const facingTrees = derived((mesh): FacingTree[] => {
  const { normals, isSliver } = surfaceOf(mesh);
  const directions = new Int32Array(isSliver.length);
  for (let face = 0; face < directions.length; face++)
    directions[face] = isSliver[face] ? -1 : directionOf(normals, face);
  const groups = groupBy(directions, 6);
  return [0, 1, 2, 3, 4, 5]
    .map((direction) => groupAt(groups, direction))
    .filter((faces) => faces.length > 0)
    .map((faces) => buildFacingTree(mesh, faces));
});
