// The surface that needs support: what leans past the limit, less bridges and narrow ledges.
import { indicesOf } from '../geometry/arrays.ts';
import { middleOf } from '../geometry/polygon.ts';
import { toDegrees, vectorAt } from '../geometry/vector.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { facePatches, placeOfFaces } from '../mesh/patches.ts';
import { sampleFaces } from '../mesh/sampling.ts';
import type { Place } from '../report/report.ts';
import type { Limits } from './printer.ts';
import { Rims } from './rims.ts';
import { HANGING } from './underside.ts';

export interface Overhang extends Place {
  faces: Uint32Array;
  area: number;
  /** How far `area` may be off. It is sampled only where a patch is part bridge. */
  areaError: number;
  /** Its greatest lean from vertical. */
  degrees: number;
}

/** Samples for all patches together, and the least and most for one. */
const [SAMPLE_BUDGET, LEAST_SAMPLES, MOST_SAMPLES] = [3000, 8, 400];

function steepestLean(mesh: Mesh, faces: Uint32Array): number {
  const normals = faceNormals(mesh);
  let sine = 0;
  for (let i = 0; i < faces.length; i++) sine = Math.max(sine, -normals[3 * faces[i] + 2]);
  return toDegrees(Math.asin(Math.min(sine, 1)));
}

function overhangIn(mesh: Mesh, rims: Rims, patch: number, faces: Uint32Array, totalArea: number): Overhang[] {
  const place = placeOfFaces(mesh, faces);
  const degrees = steepestLean(mesh, faces);
  const whole = [{ faces, areaError: 0, degrees, ...place }];
  if (!rims.hasAnchor[patch]) return whole;
  const count = Math.min(Math.max(Math.round((SAMPLE_BUDGET * place.area) / totalArea), LEAST_SAMPLES), MOST_SAMPLES);
  const samples = sampleFaces(mesh, faces, place.area, count);
  const points = Array.from(samples.faces, (_, i) => vectorAt(samples.points, i));
  const holds = points.map(([x, y]) => rims.holdAt(patch, x, y));
  if (!holds.includes('none')) return [];

  const unbridged = points.filter((_, i) => holds[i] !== 'bridge');
  if (unbridged.length === count) return whole;
  const [bridgedFaces, otherFaces] = [true, false].map(
    (isBridge) => new Set(samples.faces.filter((_, i) => (holds[i] === 'bridge') === isBridge)),
  );
  const kept = faces.filter((face) => otherFaces.has(face) || !bridgedFaces.has(face));
  const center = middleOf(unbridged);
  const area = (place.area * unbridged.length) / count;
  return [
    { ...placeOfFaces(mesh, kept), center, faces: kept, area, areaError: place.area / Math.sqrt(count), degrees },
  ];
}

/** `kinds` comes from `undersideOf`. The mesh must be closed. */
export function overhangsOf(mesh: Mesh, kinds: Uint8Array, limits: Limits): Overhang[] {
  const areas = faceAreas(mesh);
  const areaOf = (faces: Uint32Array): number => faces.reduce((sum, face) => sum + areas[face], 0);
  const hanging = indicesOf(kinds.map((kind) => Number(kind === HANGING)));
  // A speck is narrower than a strand. If nothing holds it, it is an island.
  const patches = facePatches(mesh, hanging).filter((faces) => areaOf(faces) > (limits.wall / 2) ** 2);
  if (patches.length === 0) return [];
  const rims = new Rims(mesh, patches, kinds, limits);
  const totalArea = areaOf(hanging);
  return patches.flatMap((faces, patch) => overhangIn(mesh, rims, patch, faces, totalArea));
}
