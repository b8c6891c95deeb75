import { type Box, squaredBoxGap } from '../../geometry/box.ts';
import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type FacingTree, facingTrees } from './facing-trees.ts';

const MOST_PLANES = 8;
/** On the way down to the nodes near a box, both children are followed this many times at most. */
const MOST_FORKS = 3;

/**
 * Finds the faces that a reading from one face, edge or point could end on: those that point a given way, reach into
 * a convex part of space, and lie near enough. It is an object so that a loop of searches allocates nothing.
 */
export class Beam {
  /** Faces at this distance from the source, or farther, are passed over. A visitor may lower it. */
  far = Number.NaN;
  /** The nodes that a search starts from, each as its tree's number and its own. */
  roots: number[];
  private readonly mesh: Mesh;
  private readonly trees: FacingTree[];
  private readonly visit: (face: number) => void;
  /** Four numbers a plane: n and c, where the beam is n·x ≥ c. */
  private readonly planes = new Float64Array(4 * MOST_PLANES);
  private planeCount = 0;
  /** The way that faces must point, and the least cosine with it. */
  private readonly facing = new Float64Array(4);
  /** x, y, z of the source's corners, and the box round them. */
  private source: Float64Array = new Float64Array(0);
  private cornerCount = 0;
  private readonly box = new Float64Array(6);

  constructor(mesh: Mesh, visit: (face: number) => void) {
    this.mesh = mesh;
    this.trees = facingTrees(mesh);
    this.roots = this.trees.flatMap((_, tree) => [tree, 0]);
    this.visit = visit;
  }

  /** Starts a new beam, for faces whose outward normals have at least this cosine with x, y, z. */
  aim(source: Float64Array, cornerCount: number, x: number, y: number, z: number, cosine: number): void {
    const { facing, box } = this;
    this.source = source;
    this.cornerCount = cornerCount;
    this.planeCount = 0;
    facing[0] = x;
    facing[1] = y;
    facing[2] = z;
    facing[3] = cosine;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = axis; at < 3 * cornerCount; at += 3) {
        if (source[at] < low) low = source[at];
        if (source[at] > high) high = source[at];
      }
      box[axis] = low;
      box[3 + axis] = high;
    }
  }

  /** Keeps the beam to where n·x ≥ offset. Planes only save time, so those past the last place are left out. */
  bound(x: number, y: number, z: number, offset: number): void {
    if (this.planeCount === MOST_PLANES) return;
    const at = 4 * this.planeCount++;
    this.planes[at] = x;
    this.planes[at + 1] = y;
    this.planes[at + 2] = z;
    this.planes[at + 3] = offset;
  }

  /** Starts the next searches from the nodes within `far` of a box, which must hold their sources. */
  keepNear({ min, max }: Box, far: number): void {
    this.box.set(min);
    this.box.set(max, 3);
    this.far = far;
    this.roots = [];
    for (let tree = 0; tree < this.trees.length; tree++) if (this.isNear(tree, 0)) this.addRoots(tree, 0, MOST_FORKS);
  }

  private isNear(tree: number, node: number): boolean {
    return squaredBoxGap(this.trees[tree].tree.boxes, node, this.box, 0) < this.far * this.far;
  }

  /** Tells whether the node itself became a root, with none of it left out. */
  private addRoots(tree: number, node: number, forks: number): boolean {
    const second = this.trees[tree].tree.seconds[node];
    if (second !== 0) {
      const isFirstNear = this.isNear(tree, node + 1);
      const isSecondNear = this.isNear(tree, second);
      if (!isFirstNear || !isSecondNear) {
        if (isFirstNear || isSecondNear) this.addRoots(tree, isFirstNear ? node + 1 : second, forks);
        return false;
      }
      if (forks > 0) {
        const isFirstWhole = this.addRoots(tree, node + 1, forks - 1);
        if (!this.addRoots(tree, second, forks - 1) || !isFirstWhole) return false;
        this.roots.length -= 4;
      }
    }
    this.roots.push(tree, node);
    return true;
  }

  search(far: number): void {
    this.far = far;
    const { roots, trees } = this;
    for (let i = 0; i < roots.length; i += 2) this.descend(trees[roots[i]], roots[i + 1]);
  }

  /** The search passes over whole leaves only. This tells whether one face reaches past every plane. */
  reaches(face: number): boolean {
    const { planes } = this;
    const { positions: p, indices } = this.mesh;
    for (let plane = 0; plane < 4 * this.planeCount; plane += 4) {
      let isReached = false;
      for (let corner = 3 * face; corner < 3 * face + 3 && !isReached; corner++) {
        const at = 3 * indices[corner];
        isReached =
          planes[plane] * p[at] + planes[plane + 1] * p[at + 1] + planes[plane + 2] * p[at + 2] >= planes[plane + 3];
      }
      if (!isReached) return false;
    }
    return true;
  }

  private descend(facingTree: FacingTree, node: number): void {
    const { tree, normalBoxes, slotFaces } = facingTree;
    const { facing, planes, box, far } = this;
    const at = 6 * node;
    const bestCosine =
      facing[0] * normalBoxes[facing[0] > 0 ? at + 3 : at] +
      facing[1] * normalBoxes[facing[1] > 0 ? at + 4 : at + 1] +
      facing[2] * normalBoxes[facing[2] > 0 ? at + 5 : at + 2];
    if (bestCosine < facing[3] || far <= 0 || squaredBoxGap(tree.boxes, node, box, 0) >= far * far) return;
    if (this.isPastSlab(facingTree, node)) return;
    if (facingTree.fanOffsets[node] >= 0 && this.missesFan(facingTree, node)) return;
    for (let plane = 0; plane < 4 * this.planeCount; plane += 4)
      if (reachOfNode(tree, node, planes[plane], planes[plane + 1], planes[plane + 2]) < planes[plane + 3]) return;
    const second = tree.seconds[node];
    if (second === 0) for (let slot = tree.starts[node]; slot < tree.ends[node]; slot++) this.visit(slotFaces[slot]);
    else {
      this.descend(facingTree, node + 1);
      this.descend(facingTree, second);
    }
  }

  /** A fan's points lie some share of the way from its hub to its rim, and each plane allows a range of shares. */
  private missesFan({ fanOffsets, fans }: FacingTree, node: number): boolean {
    const { planes } = this;
    const fan = fanOffsets[node];
    let first = 0;
    let last = 1;
    for (let plane = 0; plane < 4 * this.planeCount; plane += 4) {
      const x = planes[plane];
      const y = planes[plane + 1];
      const z = planes[plane + 2];
      const hub = x * fans[fan] + y * fans[fan + 1] + z * fans[fan + 2] - planes[plane + 3];
      const rim =
        x * fans[x > 0 ? fan + 6 : fan + 3] +
        y * fans[y > 0 ? fan + 7 : fan + 4] +
        z * fans[z > 0 ? fan + 8 : fan + 5] -
        planes[plane + 3];
      if (hub < 0 && rim < 0) return true;
      if (hub < 0) first = Math.max(first, hub / (hub - rim));
      if (rim < 0) last = Math.min(last, hub / (hub - rim));
    }
    return first > last;
  }

  /** Once a flat wall has been read, this passes over all the rest of it, however its long faces cross. */
  private isPastSlab({ slabOffsets, slabs }: FacingTree, node: number): boolean {
    const slab = slabOffsets[node];
    if (slab < 0) return false;
    const { source } = this;
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < 3 * this.cornerCount; at += 3) {
      const height = slabs[slab] * source[at] + slabs[slab + 1] * source[at + 1] + slabs[slab + 2] * source[at + 2];
      if (height < low) low = height;
      if (height > high) high = height;
    }
    return slabs[slab + 3] - high >= this.far || low - slabs[slab + 4] >= this.far;
  }
}
