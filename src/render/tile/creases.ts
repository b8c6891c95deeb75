import { diagonalOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';

/** Just over 30°, so that the usual twelve-sided small hole is round. */
const SHARP_COSINE = Math.cos((31 * Math.PI) / 180);
const FLAT_COSINE = Math.cos((2 * Math.PI) / 180);
/** A gentler edge is a crease too when its angle, times the width of its narrower face, is over this share of D. */
const WIDE_BEND = 0.03;

function squaredLengthOf({ positions, indices }: Mesh, halfEdge: number): number {
  const from = 3 * indices[halfEdge];
  const to = 3 * indices[nextInFace(halfEdge)];
  const x = positions[to] - positions[from];
  const y = positions[to + 1] - positions[from + 1];
  const z = positions[to + 2] - positions[from + 2];
  return x * x + y * y + z * z;
}

/** 1 for each half-edge where the surface ends, branches, turns over or bends too much to be one smooth face. */
export const halfEdgeIsCrease = derived((mesh): Uint8Array => {
  const { across } = edgesOf(mesh);
  const { indices } = mesh;
  const normals = faceNormals(mesh);
  const areas = faceAreas(mesh);
  const wideBend = WIDE_BEND * diagonalOf(mesh);
  const isCrease = new Uint8Array(across.length);
  for (let halfEdge = 0; halfEdge < across.length; halfEdge++) {
    const other = across[halfEdge];
    if (other < 0) continue;
    if (across[other] !== halfEdge || indices[other] === indices[halfEdge]) isCrease[halfEdge] = 1;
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
      if (area > 0 && (cosine < SHARP_COSINE || bend > wideBend)) isCrease[halfEdge] = isCrease[other] = 1;
    }
  }
  return isCrease;
});
