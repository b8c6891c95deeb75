// What `inspect` prints and `validate` asserts, under the same names.

import { indicesOf } from '../geometry/arrays.ts';
import { toDegrees } from '../geometry/vector.ts';
import { boundsOf, diagonalOf, extentsOf } from '../mesh/bounds.ts';
import { edgesOf, isConsistentlyWound, isWatertight } from '../mesh/edges.ts';
import { faceIsDegenerate, surfaceArea } from '../mesh/faces.ts';
import { vertexFans } from '../mesh/fans.ts';
import { faceCount, type Mesh, vertexCount } from '../mesh/mesh.ts';
import { shellsOf } from '../mesh/shells.ts';
import { exact, type FieldOptions, type Fields, field } from '../report/fields.ts';
import { formatNumber, formatSize, plural } from '../report/text.ts';
import { bodiesOf } from './bodies.ts';
import { crossingsOf } from './crossing.ts';
import { angleDefectsOf, dihedralsOf, vertexAngleDefects } from './curvature.ts';
import { massOf } from './mass.ts';
import { qualityOf } from './quality.ts';
import { selfIntersectingFaces } from './self-intersection.ts';
import { shellMeasures } from './shell-kinds.ts';
import {
  boundaryLoopCount,
  duplicateFaces,
  eulerNumber,
  flippedFaces,
  genusOf,
  pinchedVertices,
  unmergedVertices,
} from './topology.ts';
import { countShells, hasVolume, overlapVolumeOf, unionVolumeOf, volumeObstacle, volumeOf } from './volume.ts';

const needsVolume: FieldOptions<Mesh> = { whyNull: (mesh) => `The mesh has no volume: ${volumeObstacle(mesh)}.` };
const fromKernel: FieldOptions<Mesh> = {
  ...needsVolume,
  confidence: (_, scale) => ({ ...exact(2 * scale.precision * scale.volumeRate), basis: 'manifold-3d' }),
};
/** These describe the triangles as stored, not a shape that they stand for. */
const asStored: FieldOptions<Mesh> = { confidence: () => ({ tier: 'exact', error_abs: 1e-6, basis: 'as stored' }) };
const byPredicates: FieldOptions<Mesh> = {
  confidence: () => ({ tier: 'exact', error_abs: 0, basis: 'exact predicates' }),
};

async function inertiaOf(mesh: Mesh) {
  if (!hasVolume(mesh)) return null;
  const { principalAxes } = await import('../geometry/eigen.ts');
  const { values, axes } = principalAxes(massOf(mesh).inertia);
  return { principal_moments: values, principal_axes: axes };
}

/** Two routes to one number. Null where the mesh is not closed, so that they need not agree. */
function crossChecksOf(mesh: Mesh) {
  const closed = isWatertight(mesh);
  const bodySum = shellMeasures(mesh).signedVolumes.reduce((sum, volume) => sum + volume, 0);
  const volumeGap = Math.abs(bodySum - massOf(mesh).signedVolume);
  return {
    volume_matches_bodies:
      closed && isConsistentlyWound(mesh) ? volumeGap <= 1e-9 * surfaceArea(mesh) * diagonalOf(mesh) : null,
    euler_matches_angle_defects: closed
      ? Math.abs(angleDefectsOf(mesh).total / (2 * Math.PI) - eulerNumber(mesh)) < 0.01
      : null,
    closed_matches_boundary: closed === (boundaryLoopCount(mesh) === 0),
  };
}

export const meshFields = {
  format: field('text', 'File format', (mesh) => mesh.source.format),
  file_size_bytes: field('count', 'Size of the file', (mesh) => mesh.source.byteCount),
  units: field('text', 'Declared units: um, mm, cm, m, in, ft, or null', (mesh) => mesh.units),

  volume: field('volume', 'Enclosed volume; null unless the mesh is a sound solid', volumeOf, needsVolume),
  volume_reliable: field('flag', 'Closed, consistently wound, and nothing crossing, nested or inside out', hasVolume),
  signed_volume: field('volume', 'The plain sum over faces, trusted or not', (mesh) => massOf(mesh).signedVolume),
  union_volume: field('volume', 'Volume of the union of all bodies', unionVolumeOf, fromKernel),
  overlap_volume: field('volume', 'Volume that overlapping bodies count more than once', overlapVolumeOf, fromKernel),
  surface_area: field('area', 'Total area of the faces', (mesh) => surfaceArea(mesh)),
  bbox_min: field('position', 'Low corner of the bounding box', (mesh) => boundsOf(mesh).min),
  bbox_max: field('position', 'High corner of the bounding box', (mesh) => boundsOf(mesh).max),
  bbox_extents: field('size', 'Size of the bounding box', extentsOf),
  bbox_diagonal: field('length', 'Diagonal of the bounding box', diagonalOf),
  centroid: field('position', 'Centre of the surface', (mesh) => massOf(mesh).centroid, {
    confidence: (mesh, { precision, areaRate, diagonal }) =>
      exact(precision * (1 + (areaRate * diagonal) / (surfaceArea(mesh) || 1))),
  }),
  center_mass: field('position', 'Centre of mass', (mesh) => (hasVolume(mesh) ? massOf(mesh).centerOfMass : null), {
    ...needsVolume,
    confidence: (mesh, { precision, volumeRate, diagonal }) =>
      exact((precision * volumeRate * diagonal) / massOf(mesh).signedVolume),
  }),
  inertia: field(
    { group: { principal_moments: 'vector' } },
    'Principal moments and axes, for a density of 1',
    inertiaOf,
    {
      ...needsVolume,
      confidence: (_, { precision, volumeRate, diagonal }) => exact(precision * volumeRate * diagonal ** 2),
    },
  ),

  vertex_count: field('count', 'Vertices, welded and used', vertexCount),
  edge_count: field('count', 'Edges', (mesh) => edgesOf(mesh).count),
  face_count: field('count', 'Triangles', faceCount),
  body_count: field('count', 'Edge-connected shells', (mesh) => shellsOf(mesh).count),
  solid_count: field('count', 'Closed bodies that face outward', (mesh) => countShells(mesh, 'solid', 'nested')),
  void_count: field('count', 'Sealed cavities', (mesh) => countShells(mesh, 'void')),
  inverted_body_count: field('count', 'Bodies that are inside out', (mesh) => countShells(mesh, 'inverted')),
  watertight: field('flag', 'Every edge has exactly two faces', isWatertight),
  winding_consistent: field('flag', 'Neighbouring faces agree on which side is out', isConsistentlyWound),
  euler_number: field('count', 'Vertices − edges + faces', (mesh) => eulerNumber(mesh)),
  genus: field('count', 'Through holes, or handles; null unless watertight', genusOf, {
    whyNull: () => 'The mesh is not watertight.',
  }),

  boundary_edge_count: field('count', 'Edges with one face', (mesh) => edgesOf(mesh).boundary.length),
  boundary_loop_count: field('count', 'Holes in the surface', boundaryLoopCount),
  non_manifold_edge_count: field('count', 'Edges with three or more faces', (mesh) => edgesOf(mesh).nonManifold.length),
  non_manifold_vertex_count: field(
    'count',
    'Vertices whose faces form several fans',
    (mesh) => pinchedVertices(mesh).length,
  ),
  flipped_face_count: field('count', 'Faces wound against the rest of their body', (mesh) => flippedFaces(mesh).length),
  self_intersecting_face_count: field(
    'count',
    'Faces that meet another, even only touching',
    (mesh) => selfIntersectingFaces(mesh).length,
    byPredicates,
  ),
  crossing_face_count: field(
    'count',
    'Faces that pass through or lie on another',
    (mesh) => crossingsOf(mesh).faces.length,
    byPredicates,
  ),
  degenerate_face_count: field(
    'count',
    'Faces with exactly collinear corners',
    (mesh) => indicesOf(faceIsDegenerate(mesh)).length,
    byPredicates,
  ),
  duplicate_face_count: field('count', 'Faces that repeat another', (mesh) => duplicateFaces(mesh).length),
  sliver_face_count: field('count', 'Faces of quality under 0.05', (mesh) => qualityOf(mesh).sliverCount),
  unmerged_vertex_count: field('count', "Vertices left at another's position", (mesh) => unmergedVertices(mesh).length),
  unreferenced_vertex_count: field(
    'count',
    'Vertices in the file that no face uses',
    (mesh) => mesh.source.unreferencedVertexCount,
  ),

  min_triangle_quality: field(
    'ratio',
    'Worst 4√3·area / Σedge²; a bare number is a floor',
    (mesh) => qualityOf(mesh).min,
    { ...asStored, limit: 'floor' },
  ),
  mean_triangle_quality: field('ratio', 'Mean triangle quality', (mesh) => qualityOf(mesh).mean, asStored),
  sharp_edge_count: field('count', 'Edges that turn by 30° or more', (mesh) => dihedralsOf(mesh).sharpEdgeCount),
  max_dihedral_deg: field(
    'angle',
    'Sharpest turn across an edge',
    (mesh) => toDegrees(dihedralsOf(mesh).max),
    asStored,
  ),
  mean_dihedral_deg: field('angle', 'Mean turn across an edge', (mesh) => toDegrees(dihedralsOf(mesh).mean), asStored),
  total_angle_defect_deg: field(
    'angle',
    'Total curvature at the vertices',
    (mesh) => Math.round(toDegrees(angleDefectsOf(mesh).total)),
    asStored,
  ),
  max_angle_defect_deg: field(
    'angle',
    'Greatest curvature at a vertex',
    (mesh) => toDegrees(angleDefectsOf(mesh).largest),
    asStored,
  ),
  cross_checks: field('detail', 'Whether two routes to the same numbers agree', crossChecksOf),
  bodies: field(
    {
      list: {
        kind: 'text',
        object: 'text',
        face_count: 'count',
        vertex_count: 'count',
        watertight: 'flag',
        genus: 'count',
        volume: 'volume',
        surface_area: 'area',
        bbox_min: 'position',
        bbox_max: 'position',
      },
    },
    'Each body, largest first',
    (mesh) => bodiesOf(mesh).toSorted((a, b) => b.surface_area - a.surface_area),
  ),
} satisfies Fields<Mesh>;

/** For a report with every field: other threads begin the sums while this one looks for intersections. */
export function startSums(mesh: Mesh): void {
  for (const sum of [vertexFans, shellsOf, vertexAngleDefects, massOf, dihedralsOf, qualityOf]) sum.start(mesh);
}

/** A mesh in one line. `withVolume` adds whether it is a solid, which takes the search for crossings. */
export function describeMesh(mesh: Mesh, withVolume: boolean): string {
  const size = `${formatSize(extentsOf(mesh))}${mesh.units ? ` ${mesh.units}` : ''}, ${plural(faceCount(mesh), 'face')}`;
  if (!withVolume) return `${mesh.source.name}: ${size}`;
  const volume = volumeOf(mesh);
  const state =
    volume === null ? `not a solid (${volumeObstacle(mesh)})` : `a sound solid of volume ${formatNumber(volume)}`;
  return `${mesh.source.name} is ${state}; ${size}`;
}
