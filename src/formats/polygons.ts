import earcut from 'earcut';
import { add, cross, dot, normalize, planeBasis, subtract, type Vec3, vectorAt } from '../geometry/vector.ts';
import { List } from './list.ts';
import type { ReadContext } from './reader.ts';
import { checkFaceCount, checkIndices, malformed } from './refusals.ts';

/** A fan triangle whose angle has a smaller sine than this may be three points of one straight side. */
const LEAST_SINE = 1e-5;
/** Ear clipping can take time that grows with the cube of this. */
const MOST_CONCAVE_CORNERS = 10_000;

/** Whether every triangle of a polygon's fan turns the same way as their sum, so that none overlaps another. */
function isSoundFan(positions: ArrayLike<number>, indices: Uint32Array, start: number, end: number): boolean {
  let [sumX, sumY, sumZ] = [0, 0, 0];
  for (let pass = 0; pass < 2; pass++)
    for (let corner = start; corner < end; corner += 3) {
      const a = 3 * indices[corner];
      const b = 3 * indices[corner + 1];
      const c = 3 * indices[corner + 2];
      const ux = positions[b] - positions[a];
      const uy = positions[b + 1] - positions[a + 1];
      const uz = positions[b + 2] - positions[a + 2];
      const vx = positions[c] - positions[a];
      const vy = positions[c + 1] - positions[a + 1];
      const vz = positions[c + 2] - positions[a + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      if (pass === 0) {
        sumX += x;
        sumY += y;
        sumZ += z;
        continue;
      }
      const lengths = (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
      const least = LEAST_SINE * Math.sqrt(lengths * (sumX * sumX + sumY * sumY + sumZ * sumZ));
      if (x * sumX + y * sumY + z * sumZ <= least) return false;
    }
  return true;
}

/** n − 2 triangles over a polygon's corners, wound as it is, that use each of its sides once. */
function clipEars(points: Vec3[]): number[] {
  const spokes = points.map((point) => subtract(point, points[0]));
  const normal = spokes.reduce((sum, spoke, i) => add(sum, cross(spokes.at(i - 1) as Vec3, spoke)), [0, 0, 0]);
  const [u, v] = planeBasis(normalize(normal));
  const ears = earcut(spokes.flatMap((spoke) => [dot(spoke, u), dot(spoke, v)]));
  // earcut leaves out corners on straight sides, which would open cracks. So only its diagonals are kept.
  const diagonalsFrom = points.map((_, corner) => [corner + 1]);
  for (let i = 0; i < ears.length; i += 3) {
    const [low, middle, high] = [ears[i], ears[i + 1], ears[i + 2]].sort((a, b) => a - b);
    diagonalsFrom[low].push(middle, high);
    diagonalsFrom[middle].push(high);
  }
  for (const ends of diagonalsFrom) ends.sort((a, b) => a - b);
  const triangles: number[] = [];
  const spans = [[0, points.length - 1]];
  for (const [from, to] of spans) {
    if (to - from < 2) continue;
    const ends = diagonalsFrom[from];
    while (ends[ends.length - 1] >= to) ends.pop();
    const apex = ends[ends.length - 1];
    triangles.push(from, apex, to);
    spans.push([from, apex], [apex, to]);
  }
  return triangles;
}

/**
 * Two quads that share two sides may both be cut across the corner between them, which doubles an edge and leaves a
 * flap. Gives the first corner of one quad of each such pair.
 */
function quadsWithFlaps(indices: Uint32Array, fans: Uint32Array, vertexCount: number): number[] {
  const uses = new Uint32Array(vertexCount);
  for (let corner = 0; corner < indices.length; corner++) uses[indices[corner]]++;
  const quadAtTip = new Map<number, Uint32Array>();
  const found = new Set<number>();
  for (let i = 0; i < fans.length; i += 2) {
    const start = 3 * fans[i];
    for (let corner = start; fans[i + 1] === 4 && corner < start + 6; corner++) {
      if (uses[indices[corner]] !== 2) continue;
      const [quad, other] = [indices.subarray(start, start + 6), quadAtTip.get(indices[corner])];
      const isEar = quad.indexOf(indices[corner]) === quad.lastIndexOf(indices[corner]);
      if (!isEar || new Set(quad).size < 4) continue;
      if (other && new Set([...quad, ...other]).size === 5) found.add(start);
      else quadAtTip.set(indices[corner], quad);
    }
  }
  return [...found];
}

/** The corners of a quad's two triangles, in the order that cuts it along its other diagonal. */
function otherCutOf(indices: Uint32Array, start: number): number[] {
  const [first, second] = [start, start + 3].map((at) => [at, at + 1, at + 2]);
  const tipIn = (own: number[], other: number[]): number =>
    own.findIndex((corner) => other.every((each) => indices[each] !== indices[corner]));
  const [k, far] = [tipIn(first, second), second[tipIn(second, first)]];
  return [first[k], first[(k + 1) % 3], far, first[k], far, first[(k + 2) % 3]];
}

/** Collects a file's polygons as triangles. They are fans until the vertices are known, which may come later. */
export class Polygons {
  faceCount = 0;
  private readonly context: ReadContext;
  private readonly indices: List<Uint32Array>;
  /** For each corner, one more than the index of its texture coordinates; 0 for none. */
  private readonly uvIds = new List(Uint32Array);
  /** The first face and the number of corners of each polygon that is more than a triangle. */
  private readonly fans = new List(Uint32Array);
  private cornerCount = 0;
  private first = 0;
  private firstUv = -1;
  private previous = 0;
  private previousUv = -1;

  constructor(context: ReadContext, expectedFaces = 0) {
    checkFaceCount(context, expectedFaces);
    this.context = context;
    this.indices = new List(Uint32Array, 3 * expectedFaces);
  }

  addCorner(vertex: number, uv = -1): void {
    if (vertex >>> 0 !== vertex) throw malformed(this.context, `face ${this.faceCount} uses vertex ${vertex}`);
    const corner = this.cornerCount++;
    if (corner === 0) {
      this.first = vertex;
      this.firstUv = Math.max(uv, -1);
    } else if (corner >= 2) {
      checkFaceCount(this.context, ++this.faceCount);
      if (uv >= 0) {
        this.uvIds.extend(this.indices.length - this.uvIds.length);
        this.uvIds.pushThree(this.firstUv + 1, this.previousUv + 1, uv + 1);
      }
      this.indices.pushThree(this.first, this.previous, vertex);
    }
    this.previous = vertex;
    this.previousUv = Math.max(uv, -1);
  }

  /** Ends a polygon, and gives its number of corners. One with fewer than three is skipped. */
  close(): number {
    const count = this.cornerCount;
    if (count > 3) {
      this.fans.push(this.faceCount - (count - 2));
      this.fans.push(count);
    }
    this.cornerCount = 0;
    return count;
  }

  /** The triangles, with concave polygons cut properly. `uvIds` is empty if no corner has any. */
  finish(positions: ArrayLike<number>): { indices: Uint32Array; uvIds: Uint32Array } {
    if (this.uvIds.length > 0) this.uvIds.extend(this.indices.length - this.uvIds.length);
    const [indices, uvIds, fans] = [this.indices.toArray(), this.uvIds.toArray(), this.fans.toArray()];
    checkIndices(this.context, indices, positions.length / 3);
    for (let i = 0; i < fans.length; i += 2) {
      const start = 3 * fans[i];
      const count = fans[i + 1];
      if (isSoundFan(positions, indices, start, start + 3 * (count - 2))) continue;
      if (count > MOST_CONCAVE_CORNERS) {
        const cause = `face ${fans[i]} is concave and has over ${MOST_CONCAVE_CORNERS} corners`;
        throw malformed(this.context, cause, 'Export it as triangles.');
      }
      const slots = Array.from({ length: count }, (_, k) => start + (k < 2 ? k : 3 * k - 4));
      const triangles = clipEars(slots.map((slot) => vectorAt(positions, indices[slot])));
      for (const perCorner of uvIds.length > 0 ? [indices, uvIds] : [indices])
        perCorner.set(
          triangles.map((corner) => perCorner[slots[corner]]),
          start,
        );
    }
    for (const start of fans.length > 0 ? quadsWithFlaps(indices, fans, positions.length / 3) : []) {
      const corners = otherCutOf(indices, start);
      for (const perCorner of uvIds.length > 0 ? [indices, uvIds] : [indices])
        perCorner.set(
          corners.map((corner) => perCorner[corner]),
          start,
        );
    }
    return { indices, uvIds };
  }
}
