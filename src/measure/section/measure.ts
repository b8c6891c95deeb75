import { addScaled, dot, subtract, type Vec3 } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { crossingsOf } from '../crossing.ts';
import { surfaceOf } from '../surface.ts';
import { hasSoundBodies } from '../volume.ts';
import { wallSolid } from '../wall-solid.ts';
import { type Cut, cutMesh, PARALLEL_COSINE, type Plane } from './cut.ts';
import { type Loop, loopsOf } from './loops.ts';

export interface Section {
  cut: Cut;
  loops: Loop[];
  /** The area of material; null if the loops do not bound one, for the reason in `flaw`. */
  netArea: number | null;
  flaw: 'open' | 'crossing' | null;
}

export interface Slice {
  /** From the plane's origin, along its normal. */
  offset: number;
  section: Section;
}

/** The surface to cut: the union of the bodies where they are sound, and otherwise the mesh as it is. */
export async function surfaceToCut(mesh: Mesh): Promise<{ surface: Mesh; crossingFaces: Set<number> }> {
  if (hasSoundBodies(mesh)) return { surface: await wallSolid(mesh), crossingFaces: new Set() };
  return { surface: mesh, crossingFaces: new Set(crossingsOf(mesh).faces) };
}

export function sectionOf(surface: Mesh, plane: Plane, crossingFaces?: Set<number>): Section {
  const cut = cutMesh(surface, plane);
  const loops = loopsOf(cut, surfaceOf(surface).noise);
  const isCrossing = cut.segments.some(({ face }) => crossingFaces?.has(face));
  const flaw = loops.some(({ isClosed }) => !isClosed) ? 'open' : isCrossing ? 'crossing' : null;
  const netArea = flaw ? null : loops.reduce((sum, { area, depth }) => sum + (depth % 2 === 0 ? area : -area), 0);
  return { cut, loops, netArea, flaw };
}

/** The least and greatest height of a mesh over a plane. */
export function spanAlong({ positions }: Mesh, { origin, normal }: Plane): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < positions.length; at += 3) {
    const point: Vec3 = [positions[at], positions[at + 1], positions[at + 2]];
    const height = dot(subtract(point, origin), normal);
    if (height < low) low = height;
    if (height > high) high = height;
  }
  return [low, high];
}

/** Sections parallel to a plane, through the middles of `count` equal slabs of the part. */
export function slicesAlong(surface: Mesh, plane: Plane, count: number, crossingFaces?: Set<number>): Slice[] {
  const [low, high] = spanAlong(surface, plane);
  return Array.from({ length: count }, (_, i) => {
    const offset = low + ((i + 0.5) * (high - low)) / count;
    return {
      offset,
      section: sectionOf(surface, { ...plane, origin: addScaled(plane.origin, plane.normal, offset) }, crossingFaces),
    };
  });
}

/** How fast a section's points move, and its area changes, as the surface moves. A face at a low angle moves its cut farther. */
export function ratesOf(surface: Mesh, { points, segments, normal }: Cut): { point: number; area: number } {
  const { normals } = surfaceOf(surface);
  let [length, area] = [0, 0];
  for (const { from, to, face } of segments) {
    const cosine = dot([normals[3 * face], normals[3 * face + 1], normals[3 * face + 2]], normal);
    const own = Math.hypot(points[2 * to] - points[2 * from], points[2 * to + 1] - points[2 * from + 1]);
    length += own;
    // The border of a face that lies in the plane moves only as its corners do.
    area += Math.abs(cosine) >= PARALLEL_COSINE ? own : own / Math.sqrt(1 - cosine * cosine);
  }
  return { point: area / length || 1, area };
}
