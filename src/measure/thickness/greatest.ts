// The thickest wall, searched for over every face.
import { clipPolygon, middleOf, polygonArea, polygonPerimeter } from '../../geometry/polygon.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { addScaled, cross, distance, dot, subtract, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { diagonalOf } from '../../mesh/bounds.ts';
import { faceTree } from '../../mesh/faces.ts';
import { faceCorners, faceCount, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { type Surface, surfaceOf } from '../surface.ts';
import { Prism } from './prism.ts';
import { Screen } from './screen.ts';
import type { Estimate } from './spread.ts';

/** A ray is tested this share of the way from a piece's deepest corner to its middle. */
const NUDGE = 1 / 4096;
/** What covers a face is looked for this many times as deep as under its middle, in no more pieces than this. */
const [ROOF_REACH, MOST_ROOF_PIECES] = [1.25, 32];
/** After this many splits, a deep face that may be hidden just widens the bound. Fans make each one dear. */
const [MOST_SPLITS, MOST_SLENDER_SPLITS] = [200_000, 5000];
/** The search gives up after this many pieces for each face of the mesh, and this many more. */
const [PIECES_PER_FACE, SPARE_PIECES] = [20, 1_000_000];

/** A convex part of a face. No wall under it is deeper than `far`, or ends on a `hidden` face. */
interface Part {
  outline: Vec3[];
  far: number;
  hidden: number[];
}

class GreatestSearch {
  /** The thickest wall found, and what none that has been looked at exceeds. */
  found: number;
  bound: number;
  piecesLeft: number;
  private splitsLeft: number;
  private readonly solid: Mesh;
  private readonly surface: Surface;
  private readonly screen: Screen;
  private readonly rays: RaySearch;
  private readonly prism: Prism;
  private readonly roof: Prism;
  private roofArea = 0;
  private roofPieces = 0;
  private hidden: number[] = [];
  private deepest: { target: number; depth: number; point: Vec3 } | null = null;

  constructor(solid: Mesh, sampled: number) {
    this.found = this.bound = sampled;
    this.piecesLeft = PIECES_PER_FACE * faceCount(solid) + SPARE_PIECES;
    this.splitsLeft = faceTree(solid).frames.length > 0 ? MOST_SLENDER_SPLITS : MOST_SPLITS;
    this.solid = solid;
    this.surface = surfaceOf(solid);
    this.screen = new Screen(solid, 1);
    this.rays = new RaySearch(faceTree(solid));
    this.roof = new Prism(solid, 1, (prism) => {
      this.roofArea += prism.area();
      if (++this.roofPieces === MOST_ROOF_PIECES) prism.beam.far = 0;
    });
    this.prism = new Prism(solid, 1, (prism) => {
      const { target, deepest: depth } = prism;
      this.piecesLeft--;
      if (this.hidden.includes(target) || depth <= (this.deepest?.depth ?? 0)) return;
      const { points, depths } = prism.outline();
      const corner = points[depths.indexOf(depth)];
      this.deepest = { target, depth, point: addScaled(corner, subtract(middleOf(points), corner), NUDGE) };
    });
  }

  /** The deepest opposite face under a part is its thickest wall, unless something lies in between. */
  read(face: number, outline: Vec3[]): void {
    const { normals, noise } = this.surface;
    const normal = vectorAt(normals, face);
    if (this.splitsLeft > 0 && outline.length === 3 && this.isRoofed(face, outline, normal)) return;
    const waiting: Part[] = [{ outline, far: Infinity, hidden: [] }];
    for (let part = waiting.pop(); part && this.piecesLeft > 0; part = waiting.pop()) {
      const deepest = this.deepestUnder(face, part);
      if (!deepest) continue;
      const { target, depth, point } = deepest;
      const hit = this.splitsLeft > 0 && this.rays.firstHit(point, times(normal, -1), noise);
      const parts = hit && hit.face !== target && this.splitOver(part, normal, hit.face, target);
      if (parts) {
        this.splitsLeft--;
        waiting.push(...parts);
        continue;
      }
      this.bound = Math.max(this.bound, depth);
      const cosine = -dot(normal, vectorAt(normals, target));
      if (hit && hit.face === target && !this.screen.isOnTaper(point, hit.distance, cosine))
        this.found = Math.max(this.found, hit.distance);
    }
  }

  /** Whether opposite faces that are near cover a triangle to the last digit, as they do behind most of a wall. */
  private isRoofed(face: number, triangle: Vec3[], normal: Vec3): boolean {
    const { noise } = this.surface;
    const hit = this.rays.firstHit(middleOf(triangle), times(normal, -1), noise, this.found);
    if (!hit) return false;
    this.roofArea = this.roofPieces = 0;
    this.roof.sweep(face, noise, Math.min(ROOF_REACH * hit.distance, this.found), triangle);
    const area = polygonArea(triangle);
    const share = (1 - (this.roof.inset * polygonPerimeter(triangle)) / (2 * area)) ** 2;
    return Math.abs(this.roofArea / area - share) < 1e-9;
  }

  private deepestUnder(face: number, { outline, far, hidden }: Part): GreatestSearch['deepest'] {
    const near = (this.splitsLeft > 0 ? this.found : this.bound) + this.surface.noise;
    this.hidden = hidden;
    this.deepest = null;
    if (far > near) this.prism.sweep(face, near, far, outline);
    return this.deepest;
  }

  /** What lies over a face that hides the target, and the rest. Null if rounding leaves nothing over it. */
  private splitOver(part: Part, normal: Vec3, blocker: number, target: number): Part[] | null {
    const corners = faceCorners(this.solid, blocker);
    const square = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    const slant = dot(square, normal);
    const parts: Part[] = [];
    let over = part.outline;
    for (let k = 0; k < 3; k++) {
      const inward = times(cross(normal, subtract(corners[(k + 1) % 3], corners[k])), Math.sign(slant));
      const outline = this.tidied(clipPolygon(over, corners[k], times(inward, -1)));
      if (outline.length > 0) parts.push({ ...part, outline });
      over = this.tidied(clipPolygon(over, corners[k], inward));
    }
    if (over.length === 0 || slant === 0) return null;
    const far = Math.max(...over.map((point) => dot(subtract(point, corners[0]), square) / slant));
    return [...parts, { outline: over, far: Math.min(far, part.far), hidden: [...part.hidden, target] }];
  }

  /** Without corners that only rounding parts; empty if nothing else gives it a width. */
  private tidied(polygon: Vec3[]): Vec3[] {
    const least = this.surface.noise / 1024;
    const kept = polygon.filter((corner, k) => distance(corner, polygon[(k + 1) % polygon.length]) > least);
    return polygonArea(kept) > least * polygonPerimeter(kept) ? kept : [];
  }
}

/** `sampled` is a thickness that some wall is known to have. */
export function greatestThickness(solid: Mesh, sampled: number, selection?: Selection): Estimate {
  const { isSliver, noise } = surfaceOf(solid);
  const search = new GreatestSearch(solid, sampled);
  for (const face of selection?.faces ?? isSliver.keys())
    if (!isSliver[face])
      for (const outline of selection?.partsOf(face) ?? [faceCorners(solid, face)]) search.read(face, outline);
  const bound = search.piecesLeft > 0 ? search.bound : diagonalOf(solid);
  return { value: search.found, error: bound - search.found + noise };
}
