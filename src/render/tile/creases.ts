import { toRadians, type Vec3 } from '../../geometry/vector.ts';
import { diagonalOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace, squaredLengthOf } from '../../mesh/edges.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import { derived, type Mesh, vertexCount } from '../../mesh/mesh.ts';

/** Just over 30°, so that the usual twelve-sided small hole is round. */
const MILD_COSINE = Math.cos(toRadians(31));
const HARD_COSINE = Math.cos(toRadians(55));
const FLAT_COSINE = Math.cos(toRadians(2));
/** A gentler edge is a crease too when its angle, times the width of its narrower face, is over this share of D. */
const WIDE_BEND = 0.04;

const [SMOOTH, MILD, HARD] = [0, 1, 2];

/** How each half-edge bends. It is HARD where the surface ends, branches or turns over. */
function bendsOf(mesh: Mesh): Uint8Array {
  const { across } = edgesOf(mesh);
  const { indices } = mesh;
  const normals = faceNormals(mesh);
  const areas = faceAreas(mesh);
  const wideBend = WIDE_BEND * diagonalOf(mesh);
  const bends = new Uint8Array(across.length);
  for (let halfEdge = 0; halfEdge < across.length; halfEdge++) {
    const other = across[halfEdge];
    if (other < 0) continue;
    if (across[other] !== halfEdge || indices[other] === indices[halfEdge]) bends[halfEdge] = HARD;
    else if (other > halfEdge) {
      const a = faceOf(halfEdge);
      const b = faceOf(other);
      const cosine =
        normals[3 * a] * normals[3 * b] +
        normals[3 * a + 1] * normals[3 * b + 1] +
        normals[3 * a + 2] * normals[3 * b + 2];
      if (cosine > FLAT_COSINE) continue;
      const area = Math.min(areas[a], areas[b]);
      const bend = 2 * area * Math.sqrt((2 - 2 * cosine) / squaredLengthOf(mesh, halfEdge));
      if (area > 0 && (cosine < MILD_COSINE || bend > wideBend))
        bends[halfEdge] = bends[other] = cosine < HARD_COSINE ? HARD : MILD;
    }
  }
  return bends;
}

/**
 * A designed edge runs on until it meets another. A mild one that just stops is the grain of a scan or of a coarse
 * curved surface, so it is smoothed, from its loose end inwards.
 */
function smoothLooseEnds(mesh: Mesh, bends: Uint8Array, halfEdges: number[]): void {
  const { across } = edgesOf(mesh);
  const counts = new Int32Array(vertexCount(mesh));
  // The XOR of a vertex's creases, which is the crease itself when there is only one.
  const sums = new Int32Array(counts.length);
  const ends: number[] = [];
  const tally = (halfEdge: number, change: number): void => {
    for (const vertex of [mesh.indices[halfEdge], mesh.indices[nextInFace(halfEdge)]]) {
      counts[vertex] += change;
      sums[vertex] ^= halfEdge;
      if (counts[vertex] === 1) ends.push(vertex);
    }
  };
  for (const halfEdge of halfEdges) tally(halfEdge, 1);
  for (const vertex of ends) {
    const halfEdge = sums[vertex];
    if (counts[vertex] !== 1 || bends[halfEdge] !== MILD) continue;
    bends[halfEdge] = bends[across[halfEdge]] = SMOOTH;
    tally(halfEdge, -1);
  }
}

export interface Creases {
  /** Not 0 for each half-edge on a crease. */
  isCrease: Uint8Array;
  /** Enough of them to draw every crease. */
  halfEdges: number[];
}

/** The edges that are drawn as lines, and that shading does not cross. */
export const creasesOf = derived((mesh): Creases => {
  const { across } = edgesOf(mesh);
  const bends = bendsOf(mesh);
  const halfEdges: number[] = [];
  for (const bend of [MILD, HARD])
    for (let at = bends.indexOf(bend); at >= 0; at = bends.indexOf(bend, at + 1))
      if (across[at] >= at) halfEdges.push(at);
  smoothLooseEnds(mesh, bends, halfEdges);
  return { isCrease: bends, halfEdges: halfEdges.filter((halfEdge) => bends[halfEdge] !== SMOOTH) };
});

const [AWAY, TOWARD, NO_NORMAL] = [0, 1, 2];

/** A face that is edge on counts as facing away. */
function sidesOf(normals: Float64Array, areas: Float64Array, toward: Float64Array): Uint8Array {
  const sides = new Uint8Array(areas.length);
  for (let face = 0, at = 0; face < sides.length; face++, at += 3) {
    const facing = normals[at] * toward[0] + normals[at + 1] * toward[1] + normals[at + 2] * toward[2];
    sides[face] = facing > 1e-4 ? TOWARD : facing === 0 && areas[face] === 0 ? NO_NORMAL : AWAY;
  }
  return sides;
}

/** The half-edges, creases apart, between a face that looks towards a direction and one that does not. */
export function contoursOf(mesh: Mesh, toward: Vec3): number[] {
  const { across } = edgesOf(mesh);
  const { isCrease } = creasesOf(mesh);
  const sides = sidesOf(faceNormals(mesh), faceAreas(mesh), Float64Array.from(toward));
  const contours: number[] = [];
  for (let face = 0; face < sides.length; face++)
    if (sides[face] === TOWARD)
      for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++)
        if (sides[faceOf(across[halfEdge])] === AWAY && !isCrease[halfEdge]) contours.push(halfEdge);
  return contours;
}
