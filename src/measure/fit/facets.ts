// A mesh as its flat pieces. They are the same however the surface is cut into triangles.

import { type Groups, groupBy } from '../../geometry/arrays.ts';
import { angleBetween, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace, previousInFace, twinOf } from '../../mesh/edges.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import { derived, faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';

/** Neighbours on a round surface turn by less than this: 55°, so seven sides make a circle and six a hexagon. */
export const LARGEST_TURN = (55 * Math.PI) / 180;

interface Planes {
  count: number;
  /** Each face's facet, or −1 if it repeats a vertex. Facets are numbered from the largest faces down. */
  labels: Int32Array;
  normals: Float64Array;
  centers: Float64Array;
  areas: Float64Array;
}

/** The creases of facet f, from `starts[f]` up to `starts[f + 1]`: one for each neighbour within the largest turn. */
interface Creases {
  starts: Uint32Array;
  neighbours: Uint32Array;
  lengths: Float64Array;
  /** Two corners of each crease; −1 where it has fewer. */
  ends: Int32Array;
}

export interface Facets extends Planes {
  mesh: Mesh;
  faces: Groups;
  /** How many facets meet at each vertex. An open edge counts as one more. */
  valences: Uint32Array;
  /** Each facet's vertices where three or more meet. A vertex that refining added is not one. */
  corners: Groups;
  creases: Creases;
}

/** Largest first, to within a factor of two. */
function facesBySize(areas: Float64Array): Uint32Array {
  const exponents = new Uint32Array(areas.length);
  const words = new Uint32Array(areas.buffer, areas.byteOffset, 2 * areas.length);
  for (let face = 0; face < areas.length; face++) exponents[face] = 2047 - (words[2 * face + 1] >>> 20);
  return groupBy(exponents, 2048).items;
}

/** How far a facet's vertices may be from its plane. Under ε where the file allows, to keep small features' facets apart. */
function flatnessOf(mesh: Mesh): number {
  return Math.min(2 * precisionOf(mesh) + epsilonOf(mesh) / 3, epsilonOf(mesh));
}

/** Spreads each facet over the faces that lie in its mean plane, which steadies as it grows. */
function growPlanes(mesh: Mesh): Planes {
  const { positions, indices } = mesh;
  const { across } = edgesOf(mesh);
  const [faceNormal, faceArea, flatness] = [faceNormals(mesh), faceAreas(mesh), flatnessOf(mesh)];
  const size = faceCount(mesh);
  const labels = new Int32Array(size).fill(-1);
  const [normals, centers, areas] = [new Float64Array(3 * size), new Float64Array(3 * size), new Float64Array(size)];
  const queue = new Uint32Array(size);
  const order = facesBySize(faceArea);
  let count = 0;
  for (let i = 0; i < size; i++) {
    const seed = order[i];
    if (labels[seed] >= 0 || across[3 * seed] < 0) continue;
    const at = 3 * count;
    labels[seed] = count;
    queue[0] = seed;
    let length = 0;
    for (let head = 0, tail = 1; head < tail; head++) {
      const h = 3 * queue[head];
      const area = faceArea[queue[head]];
      areas[count] += area;
      const share = head === 0 ? 1 : area / (areas[count] || 1);
      const agreement =
        normals[at] * faceNormal[h] + normals[at + 1] * faceNormal[h + 1] + normals[at + 2] * faceNormal[h + 2];
      for (let axis = 0; axis < 3; axis++) {
        const sum =
          positions[3 * indices[h] + axis] +
          positions[3 * indices[h + 1] + axis] +
          positions[3 * indices[h + 2] + axis];
        centers[at + axis] += share * (sum / 3 - centers[at + axis]);
        normals[at + axis] += (agreement < 0 ? -area : area) * faceNormal[h + axis];
      }
      length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
      for (let edge = h; edge < h + 3; edge++) {
        const twin = twinOf(across, edge);
        if (twin < 0 || labels[faceOf(twin)] >= 0) continue;
        const apex = 3 * indices[previousInFace(twin)];
        let height = 0;
        for (let axis = 0; axis < 3; axis++)
          height += (positions[apex + axis] - centers[at + axis]) * normals[at + axis];
        if (!(Math.abs(height) < flatness * length)) continue;
        labels[faceOf(twin)] = count;
        queue[tail++] = faceOf(twin);
      }
    }
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length || 1;
    count++;
  }
  return { count, labels, normals, centers, areas };
}

function findCorners(mesh: Mesh, faces: Groups, count: number): Pick<Facets, 'valences' | 'corners'> {
  const { indices } = mesh;
  const valences = new Uint32Array(vertexCount(mesh));
  for (const halfEdge of edgesOf(mesh).boundary) valences[indices[halfEdge]] = 1;
  const latest = new Int32Array(valences.length).fill(-1);
  const [starts, items] = [new Uint32Array(count + 1), new Uint32Array(indices.length)];
  let size = 0;
  for (let facet = 0; facet < count; facet++) {
    for (let slot = faces.starts[facet]; slot < faces.starts[facet + 1]; slot++)
      for (let k = 0; k < 3; k++) {
        const vertex = indices[3 * faces.items[slot] + k];
        if (latest[vertex] === facet) continue;
        latest[vertex] = facet;
        valences[vertex]++;
        items[size++] = vertex;
      }
    starts[facet + 1] = size;
  }
  let kept = 0;
  for (let facet = 0, slot = 0; facet < count; facet++) {
    for (; slot < starts[facet + 1]; slot++) if (valences[items[slot]] >= 3) items[kept++] = items[slot];
    starts[facet + 1] = kept;
  }
  return { valences, corners: { starts, items } };
}

function findCreases(mesh: Mesh, { count, labels, normals }: Planes, faces: Groups, valences: Uint32Array): Creases {
  const { positions, indices } = mesh;
  const { across } = edgesOf(mesh);
  const starts = new Uint32Array(count + 1);
  const [neighbours, lengths] = [new Uint32Array(indices.length), new Float64Array(indices.length)];
  const ends = new Int32Array(2 * indices.length);
  const latest = new Int32Array(count).fill(-1);
  const leastCosine = Math.cos(LARGEST_TURN);
  let size = 0;
  for (let facet = 0; facet < count; facet++) {
    for (let slot = faces.starts[facet]; slot < faces.starts[facet + 1]; slot++)
      for (let h = 3 * faces.items[slot], last = h + 2; h <= last; h++) {
        const twin = twinOf(across, h);
        const other = twin < 0 ? facet : labels[faceOf(twin)];
        if (other === facet) continue;
        const from = indices[h];
        const to = indices[nextInFace(h)];
        let cosine = 0;
        let squaredLength = 0;
        for (let axis = 0; axis < 3; axis++) {
          cosine += normals[3 * facet + axis] * normals[3 * other + axis];
          squaredLength += (positions[3 * to + axis] - positions[3 * from + axis]) ** 2;
        }
        if (cosine < leastCosine) continue;
        if (latest[other] < starts[facet]) {
          neighbours[size] = other;
          ends[2 * size] = ends[2 * size + 1] = -1;
          latest[other] = size++;
        }
        const crease = latest[other];
        lengths[crease] += Math.sqrt(squaredLength);
        if (valences[from] >= 3) ends[2 * crease] = from;
        if (valences[to] >= 3) ends[2 * crease + 1] = to;
      }
    starts[facet + 1] = size;
  }
  return { starts, neighbours, lengths, ends };
}

export const facetsOf = derived((mesh): Facets => {
  const planes = growPlanes(mesh);
  const faces = groupBy(planes.labels, planes.count);
  const { valences, corners } = findCorners(mesh, faces, planes.count);
  return { ...planes, mesh, faces, valences, corners, creases: findCreases(mesh, planes, faces, valences) };
});

/** The faces of some facets. */
export function facesOfFacets({ faces }: Facets, members: Iterable<number>): number[] {
  const found: number[] = [];
  for (const facet of members)
    for (let slot = faces.starts[facet]; slot < faces.starts[facet + 1]; slot++) found.push(faces.items[slot]);
  return found;
}

/** How many of the facets meet at each of their corners. */
export function countCorners({ corners }: Facets, members: Iterable<number>): Map<number, number> {
  const counts = new Map<number, number>();
  for (const facet of members)
    for (let slot = corners.starts[facet]; slot < corners.starts[facet + 1]; slot++)
      counts.set(corners.items[slot], (counts.get(corners.items[slot]) ?? 0) + 1);
  return counts;
}

/** The angle between two facets' normals, in radians. */
export function turnBetween({ normals }: Facets, a: number, b: number): number {
  return angleBetween(vectorAt(normals, a), vectorAt(normals, b));
}
