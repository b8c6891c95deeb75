// What `validate` can assert, and the defects that a failed check points to.
import * as z from 'zod';
import type { Vec3 } from '../geometry/vector.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { type SpatialRegion, spatialRegions } from '../mesh/region.ts';
import { checkEqual, type Range, undecided } from '../report/checks.ts';
import { type Assertion, exact } from '../report/fields.ts';
import type { Check } from '../report/report.ts';
import { DEFECTS, type Defect, poorFaces, UNMERGED_VERTICES, VOLUME_DEFECTS } from './defects.ts';
import { featureFields } from './features/fields.ts';
import { meshFields } from './mesh-fields.ts';
import type { Occupancy } from './occupancy.ts';
import { hasInvertedBody } from './shell-kinds.ts';
import { minThicknessField } from './thickness/assertable.ts';
import { countShells, materialOf, volumeObstacle } from './volume.ts';

const place = z.union([z.tuple([z.number(), z.number(), z.number()]), ...spatialRegions]);
const places = z.union(
  [place.transform((one) => [one]), z.array(place).min(1)],
  'give a point, a box, a sphere or a plane, or a list of them',
);

function occupancy(wanted: Occupancy, description: string): Assertion<Mesh, (Vec3 | SpatialRegion)[]> {
  const name = `${wanted}_at`;
  return {
    description: `${description}: [x, y, z], a box, sphere or plane region, or a list of them`,
    schema: places,
    async judge(mesh, expected) {
      const solid = await materialOf(mesh);
      if (!solid) return [undecided(name, expected, `The mesh has no inside: ${volumeObstacle(mesh)}.`)];
      const { findException } = await import('./occupancy.ts');
      return expected.map((each) => {
        const exception = findException(solid, each, wanted);
        const actual = exception ? { [wanted === 'solid' ? 'empty_at' : 'solid_at']: exception } : wanted;
        return { name, passed: !exception, expected: each, actual, confidence: exact(0) };
      });
    },
  };
}

export const meshAssertions = {
  ...meshFields,
  ...featureFields,
  min_thickness: minThicknessField,
  solid_at: occupancy('solid', 'Places that must be all material'),
  empty_at: occupancy('empty', 'Places that must hold no material'),
};

/** What a mesh must pass when nothing is asserted. */
export function checkSoundness(mesh: Mesh): Check {
  const obstacle = volumeObstacle(mesh);
  const check = checkEqual('volume_reliable', true, obstacle === null);
  return obstacle === null ? check : { ...check, caveats: [`The mesh has no volume: ${obstacle}.`] };
}

/** A body that is wholly inside out has no face wound against the rest, but whoever allows no flipped face means it too. */
export function checkFacing(mesh: Mesh, checks: Check[]): Check[] {
  const named = (name: string): Check | undefined => checks.find((check) => check.name === name);
  const flipped = named('flipped_face_count');
  const allowsNone = flipped?.expected === 0 || (flipped?.expected as Range | undefined)?.max === 0;
  if (!allowsNone || named('inverted_body_count') || !hasInvertedBody(mesh)) return [];
  const check = checkEqual('inverted_body_count', 0, countShells(mesh, 'inverted'));
  return [{ ...check, caveats: ['No flipped face is allowed, and every face of such a body points inward.'] }];
}

const { openEdges, nonManifoldEdges, flippedFaces, crossingFaces, invertedBodies, nestedBodies } = DEFECTS;

const DEFECTS_BY_CHECK: Partial<Record<string, Defect[]>> = {
  watertight: [openEdges, nonManifoldEdges],
  genus: [openEdges, nonManifoldEdges],
  boundary_edge_count: [openEdges],
  boundary_loop_count: [openEdges],
  non_manifold_edge_count: [nonManifoldEdges],
  non_manifold_vertex_count: [DEFECTS.pinchedVertices],
  winding_consistent: [flippedFaces],
  flipped_face_count: [flippedFaces],
  self_intersecting_face_count: [crossingFaces, DEFECTS.touchingFaces],
  crossing_face_count: [crossingFaces],
  overlap_volume: [crossingFaces, nestedBodies],
  inverted_body_count: [invertedBodies],
  degenerate_face_count: [DEFECTS.degenerateFaces],
  duplicate_face_count: [DEFECTS.duplicateFaces],
  sliver_face_count: [poorFaces()],
  unmerged_vertex_count: [UNMERGED_VERTICES],
  volume_reliable: VOLUME_DEFECTS,
};

/** The defects that a failed check points to. Having failed a check, each is an error. */
export function defectsBehind(checks: Check[]): Defect[] {
  const defects = checks
    .filter(({ passed }) => !passed)
    .flatMap(({ name, expected, actual }) => {
      if (name === 'min_triangle_quality') return [poorFaces((expected as { min?: number }).min)];
      return actual === null && name !== 'genus' ? VOLUME_DEFECTS : (DEFECTS_BY_CHECK[name] ?? []);
    });
  return [...new Set(defects)].map((defect) => ({ ...defect, severity: 'error' }));
}
