// Six trees, one for the faces that point most along each axis direction. In a single tree the two sides of a thin
// wall share their leaves, and no search could pass over the near side.
import { groupAt, groupBy, shared } from '../../geometry/arrays.ts';
import { emptyBox, growBox } from '../../geometry/box.ts';
import { type Bvh, buildBvh } from '../../geometry/bvh.ts';
import { vectorAt } from '../../geometry/vector.ts';
import { faceAreas } from '../../mesh/faces.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { hasVertex, surfaceOf } from './surface.ts';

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

function slabAround(mesh: Mesh, faces: Uint32Array): number[] {
  const { positions, indices } = mesh;
  const [{ normals }, areas] = [surfaceOf(mesh), faceAreas(mesh)];
  const sum = [0, 0, 0];
  for (const face of faces) for (let axis = 0; axis < 3; axis++) sum[axis] += areas[face] * normals[3 * face + axis];
  const [x, y, z] = sum.map((component) => component / Math.hypot(...sum));
  let low = Infinity;
  let high = -Infinity;
  for (const face of faces)
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const at = 3 * indices[corner];
      const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (height < low) low = height;
      if (height > high) high = height;
    }
  return [x, y, z, low, high];
}

function fitFans({
  positions,
  indices,
  faces,
  starts,
  ends,
  seconds,
  frameOffsets,
}: Bvh): Pick<FacingTree, 'fanOffsets' | 'fans'> {
  const fanOffsets = new Int32Array(seconds.length).fill(-1);
  const fans: number[] = [];
  const isHub = (node: number, vertex: number): boolean => {
    for (let slot = starts[node]; slot < ends[node]; slot++) if (!hasVertex(indices, faces[slot], vertex)) return false;
    return true;
  };
  for (let node = 0; node < seconds.length; node++) {
    if (frameOffsets[node] < 0) continue;
    const first = 3 * faces[starts[node]];
    const hub = indices.subarray(first, first + 3).find((vertex) => isHub(node, vertex));
    if (hub === undefined) continue;
    const rim = emptyBox();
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
  const tree = buildBvh({ positions: mesh.positions, indices });
  const slotFaces = tree.faces.map((i) => faces[i]);
  const { normals, noise } = surfaceOf(mesh);
  const normalBoxes = fitNormalBoxes(tree, slotFaces, normals);
  const { starts, ends, seconds } = tree;
  const slabOffsets = new Int32Array(seconds.length).fill(-1);
  const slabs: number[] = [];
  const fitSlabs = (node: number): void => {
    if (ends[node] - starts[node] < FEWEST_SLAB_FACES) return;
    if ([0, 1, 2].every((axis) => normalBoxes[6 * node + 3 + axis] - normalBoxes[6 * node + axis] <= FLAT_SPREAD)) {
      const slab = slabAround(mesh, slotFaces.subarray(starts[node], ends[node]));
      slabOffsets[node] = slabs.length;
      // Rounding roughens a flat wall, and what is thinner by only that much need not be found.
      slabs.push(slab[0], slab[1], slab[2], slab[3] + noise / 2, slab[4] - noise / 2);
      if (slab[4] - slab[3] <= noise) return;
    }
    fitSlabs(node + 1);
    fitSlabs(seconds[node]);
  };
  fitSlabs(0);
  for (let node = 0; node < seconds.length; node++) {
    if (seconds[node] === 0) continue;
    if (slabOffsets[node + 1] < 0) slabOffsets[node + 1] = slabOffsets[node];
    if (slabOffsets[seconds[node]] < 0) slabOffsets[seconds[node]] = slabOffsets[node];
  }
  return { tree, slotFaces, normalBoxes, slabOffsets, slabs: Float64Array.from(slabs), ...fitFans(tree) };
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
