// Sorts changed surface into what lies in a region and what does not. The region selects original surface, and what
// grows straight out of that, or sinks straight into it, belongs to it even where it leaves the region's box.
import { NearestSearch } from '../../geometry/nearest.ts';
import { clipPolygon } from '../../geometry/polygon.ts';
import { addScaled, cross, dot, norm, subtract, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { faceCentroid, faceNormals, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import {
  boundingPlanes,
  distanceOutside,
  isSpatial,
  type Region,
  type Selection,
  type SpatialRegion,
  selectByShape,
  selectFaces,
} from '../../mesh/region.ts';
import { requireSurface, selectSurface } from '../select.ts';
import type { Patch } from './patches.ts';
import { meshOfPolygons, type Scrap } from './scraps.ts';

/** Convex polygons on either side of a region's border. */
export interface Sorted {
  inside: Vec3[][];
  outside: Vec3[][];
}

function sortInSpace(mesh: Mesh, scraps: Scrap[], region: SpatialRegion, margin: number): Sorted {
  const sorted: Sorted = { inside: [], outside: [] };
  for (const { face, corners } of scraps) {
    let rest = corners;
    if (corners.some((corner) => distanceOutside(region, corner) > margin))
      for (const [origin, inward] of boundingPlanes(region, corners[0], vectorAt(faceNormals(mesh), face))) {
        const border = addScaled(origin, inward, -margin);
        if (rest.every((corner) => dot(subtract(corner, border), inward) >= 0)) continue;
        sorted.outside.push(clipPolygon(rest, border, times(inward, -1)));
        rest = clipPolygon(rest, border, inward);
      }
    // What is left of a face that misses a sphere is only the margin round one point.
    if (rest.length > 2)
      sorted[distanceOutside(region, rest[0]) <= outerMargin(region, margin) ? 'inside' : 'outside'].push(rest);
  }
  return sorted;
}

/** A sphere's border is cut as a polygon, whose corners stand out a little. */
const outerMargin = (region: SpatialRegion, margin: number): number =>
  2 * margin + (region.kind === 'sphere' ? 1e-3 * region.radius : 0);

/** Moving a vertex moves every face round it, so all of those are selected. */
function facesAround(mesh: Mesh, vertexIds: number[]): Selection {
  const vertices = new Set(vertexIds.map((id) => mesh.source.fileVertices?.[id] ?? id));
  const touches = (face: number): boolean => [0, 1, 2].some((k) => vertices.has(mesh.indices[3 * face + k]));
  return selectFaces(
    mesh,
    new Uint8Array(faceCount(mesh)).map((_, face) => +touches(face)),
  );
}

export class Zone {
  readonly selection: Selection;
  private readonly region: Region;
  private readonly before: Mesh;
  private readonly after: Mesh;
  private readonly margin: number;
  private readonly onBefore: NearestSearch;

  static async of(region: Region, before: Mesh, after: Mesh): Promise<Zone> {
    if (!isSpatial(region) && region.kind !== 'vertex_ids')
      return new Zone(region, await requireSurface(before, region), before, after);
    const selection = await selectSurface(before, region);
    if (region.kind === 'vertex_ids') return new Zone(region, facesAround(before, region.vertex_ids), before, after);
    // A region may hold only new surface, as round a body that was added.
    if (selection.faces.length === 0) await requireSurface(after, region);
    return new Zone(region, selection, before, after);
  }

  private constructor(region: Region, selection: Selection, before: Mesh, after: Mesh) {
    this.region = region;
    this.selection = selection;
    this.before = before;
    this.after = after;
    this.margin = epsilonOf(before, after);
    this.onBefore = new NearestSearch(faceTree(before));
  }

  /** A patch's old surface, then its new. */
  sort(patch: Patch): [Sorted, Sorted] {
    const { region, before, after, margin } = this;
    if (isSpatial(region)) {
      const old = sortInSpace(before, patch.before, region, margin);
      const made = sortInSpace(after, patch.after, region, margin);
      return [old, this.adopt(made, old)];
    }
    const old: Sorted = { inside: [], outside: [] };
    for (const { face, corners } of patch.before)
      old[this.selection.contains(face, corners[0]) ? 'inside' : 'outside'].push(corners);
    const made = patch.after.map(({ corners }) => corners);
    const isRooted = old.inside.length > 0 && old.outside.length === 0;
    return [old, isRooted ? { inside: made, outside: [] } : this.adopt({ inside: [], outside: made }, old)];
  }

  /** Whether some of a change's old surface is in the region, or of its new surface if it has no old. */
  holdsSomeOf(skin: Mesh): boolean {
    const { region } = this;
    if (isSpatial(region)) return selectByShape(skin, region).faces.length > 0;
    for (let face = 0; face < faceCount(skin); face++)
      if (this.isNearestSelected(faceCentroid(skin, face))) return true;
    return false;
  }

  private isNearestSelected(point: Vec3): boolean {
    const { onBefore, region } = this;
    onBefore.distanceFrom(...point);
    if (isSpatial(region)) return distanceOutside(region, onBefore.point) <= this.margin;
    return this.selection.contains(onBefore.face, onBefore.point);
  }

  /** Counts new surface as inside if it lies over or under the patch's old surface in the region. */
  private adopt(made: Sorted, old: Sorted): Sorted {
    const root = meshOfPolygons(old.inside, this.before);
    if (!root) return made;
    const search = new NearestSearch(faceTree(root));
    const isOverRoot = (point: Vec3): boolean => {
      search.distanceFrom(...point);
      const aside = norm(cross(subtract(point, search.point), vectorAt(faceNormals(root), search.face)));
      return aside <= this.margin || this.isNearestSelected(point);
    };
    const sorted: Sorted = { inside: [...made.inside], outside: [] };
    for (const polygon of made.outside) sorted[polygon.every(isOverRoot) ? 'inside' : 'outside'].push(polygon);
    return sorted;
  }
}
