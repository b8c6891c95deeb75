// Faces as small as ε cross without any one pair showing it. On a closed mesh the overlap itself can be found instead.
import { groupAt, groupBy } from '../geometry/arrays.ts';
import { NearestSearch } from '../geometry/nearest.ts';
import { RaySearch } from '../geometry/rays.ts';
import { addScaled, distance, midpoint, normalize, subtract, type Vec3, vectorAt } from '../geometry/vector.ts';
import { edgesOf, faceOf } from '../mesh/edges.ts';
import { faceNormals, faceTree } from '../mesh/faces.ts';
import { faceCorners, type Mesh } from '../mesh/mesh.ts';
import { findShells } from '../mesh/shells.ts';

/** A ball of diameter ε that is enclosed twice, or inside out, and the touching faces that border on it. */
export interface Witness {
  point: Vec3;
  faces: number[];
}

const PROBES_PER_STRETCH = 48;
const PROBES_OF_TOUCHING_FACES = 2000;

function evenlyPicked(items: Uint32Array, most: number): number[] {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

/** Looks just behind a face, along the whole of its longest median. */
function probeBehind(mesh: Mesh, rays: RaySearch, nearest: NearestSearch, face: number, epsilon: number): Vec3 | null {
  const corners = faceCorners(mesh, face);
  const [from, to] = corners
    .map((corner, k) => [corner, midpoint(corners[(k + 1) % 3], corners[(k + 2) % 3])])
    .reduce((best, median) => (distance(median[0], median[1]) > distance(best[0], best[1]) ? median : best));
  const origin = addScaled(from, vectorAt(faceNormals(mesh), face), -0.55 * epsilon);
  const direction = normalize(subtract(to, from));
  const length = distance(from, to);
  const stops = [0, ...rays.allHits(origin, direction, 0, length).map((hit) => hit.distance), length];
  for (let i = 1; i < stops.length; i++) {
    const point = addScaled(origin, direction, (stops[i - 1] + stops[i]) / 2);
    if (nearest.distanceFrom(...point, epsilon / 2) < Infinity) continue;
    const winding = rays.windingNumber(point);
    if (winding > 1 || winding < 0) return point;
  }
  return null;
}

/**
 * The touching faces cut a closed surface into stretches, each enclosed the same number of times throughout. Probes
 * those that border on no known crossing, and then the touching faces themselves.
 */
export function findWitnesses(mesh: Mesh, touching: Uint32Array, isCrossing: Uint8Array, epsilon: number): Witness[] {
  const { across } = edgesOf(mesh);
  const isTouching = new Uint8Array(isCrossing.length);
  for (const face of touching) isTouching[face] = 1;
  const { labels, count } = findShells(mesh, isTouching);
  const borders = new Map<number, number[]>();
  for (const face of touching)
    for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
      const stretch = labels[faceOf(across[halfEdge])];
      if (stretch >= 0 && !borders.get(stretch)?.push(face)) borders.set(stretch, [face]);
    }
  const stretches = groupBy(labels, count);
  const [rays, nearest] = [new RaySearch(faceTree(mesh)), new NearestSearch(faceTree(mesh))];
  const witnesses: Witness[] = [];
  const probe = (candidates: number[], faces: number[]): void => {
    for (const face of candidates) {
      const point = probeBehind(mesh, rays, nearest, face, epsilon);
      if (point) return void witnesses.push({ point, faces });
    }
  };
  for (const [stretch, faces] of borders)
    if (!faces.some((face) => isCrossing[face]))
      probe(evenlyPicked(groupAt(stretches, stretch), PROBES_PER_STRETCH), faces);
  if (witnesses.length === 0 && !isCrossing.includes(1))
    for (const face of evenlyPicked(touching, PROBES_OF_TOUCHING_FACES)) probe([face], [face]);
  return witnesses;
}
