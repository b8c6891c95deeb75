import { NearestSearch } from '../../geometry/nearest.ts';
import { midpoint } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { faceOf } from '../../mesh/edges.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import { isSpatial, type Region, type Selection, selectFaces } from '../../mesh/region.ts';
import { requireSurface } from '../select.ts';
import { wallSolid } from '../wall-solid.ts';
import type { Walls } from './fields.ts';
import { greatestThickness } from './greatest.ts';
import { knifeEdges } from './knife-edges.ts';
import { leastThickness, leastThicknessIn } from './least.ts';
import { thinPatches } from './patches.ts';
import { thicknessSpread } from './spread.ts';

export interface WallOptions {
  sampleCount: number;
  region?: Region;
  /** By default, a share of the median. */
  limit?: number;
  /** Search for the thickest wall too, which takes longer than all the rest. */
  findsGreatest?: boolean;
}

const THIN_SHARE_OF_MEDIAN = 0.5;

/** Ids and colours belong to the file's faces, so on a union of its bodies each face follows the one that it lies on. */
async function selectOn(solid: Mesh, mesh: Mesh, region: Region): Promise<Selection> {
  if (solid === mesh || isSpatial(region)) return requireSurface(solid, region);
  const original = await requireSurface(mesh, region);
  const nearest = new NearestSearch(faceTree(mesh));
  const isSelected = new Uint8Array(faceCount(solid)).map((_, face) => {
    nearest.distanceFrom(...faceCentroid(solid, face));
    return original.contains(nearest.face, nearest.point) ? 1 : 0;
  });
  return selectFaces(solid, isSelected);
}

export async function measureWalls(mesh: Mesh, options: WallOptions): Promise<Walls & { selection?: Selection }> {
  const solid = await wallSolid(mesh);
  const selection = options.region && (await selectOn(solid, mesh, options.region));
  const least = selection ? leastThicknessIn(solid, selection) : leastThickness(solid);
  const spread = thicknessSpread(solid, options.sampleCount, least?.thickness ?? 0, selection);
  const limit = options.limit ?? (spread.median && THIN_SHARE_OF_MEDIAN * spread.median.value);
  const isThin = least && limit !== null && least.thickness < limit - epsilonOf(solid);
  return {
    solid,
    selection,
    least,
    spread,
    greatest: options.findsGreatest && spread.max ? greatestThickness(solid, spread.max.value, selection) : null,
    limit,
    patches: isThin ? thinPatches(solid, limit, selection) : [],
    knifeEdges: knifeEdges(solid).filter(
      ({ halfEdges, segments }) =>
        !selection ||
        segments.some((ends, i) =>
          [...ends, midpoint(...ends)].some((point) => selection.contains(faceOf(halfEdges[i]), point)),
        ),
    ),
  };
}
