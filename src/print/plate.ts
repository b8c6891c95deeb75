// Putting a mesh where the printer sees it: in millimetres, with Z up and the plate at z = 0.
import { boxAround, placeOf } from '../geometry/box.ts';
import {
  compose,
  fromColumns,
  IDENTITY,
  scaling,
  type Transform,
  transformPoint,
  translation,
} from '../geometry/transform.ts';
import { boundsOf } from '../mesh/bounds.ts';
import { transformMesh } from '../mesh/copies.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { MILLIMETRES_PER_UNIT, type UpAxis } from '../mesh/units.ts';
import type { Finding } from '../report/report.ts';

/** The quarter turn that takes each axis to +Z. */
export const TURNS_TO_Z_UP: Record<UpAxis, Transform> = {
  x: fromColumns([0, 0, 1], [0, 1, 0], [-1, 0, 0]),
  y: fromColumns([1, 0, 0], [0, 0, 1], [0, -1, 0]),
  z: IDENTITY,
};

function moveFinding(finding: Finding, transform: Transform): Finding {
  const { center, bbox_min, bbox_max } = finding;
  if (!center || !bbox_min || !bbox_max) return finding;
  const box = boxAround([bbox_min, bbox_max].flatMap((corner) => transformPoint(transform, corner)));
  return { ...finding, ...placeOf(box, transformPoint(transform, center)) };
}

/** The findings from loading move with the mesh. */
function moved(mesh: Mesh, transform: Transform): Mesh {
  const findings = mesh.source.findings.map((finding) => moveFinding(finding, transform));
  return { ...transformMesh(mesh, transform), source: { ...mesh.source, findings } };
}

/** A file without units is taken to be in millimetres. */
export const inPrinterFrame = derived((mesh): Mesh => {
  const factor = MILLIMETRES_PER_UNIT[mesh.units ?? 'mm'];
  if (factor === 1 && mesh.up === 'z') return mesh;
  return { ...moved(mesh, compose(TURNS_TO_Z_UP[mesh.up], scaling(factor))), units: 'mm', up: 'z' };
});

/** The height of the lowest point. Supports and stability are judged as if the plate were there. */
export const baseOf = (mesh: Mesh): number => boundsOf(mesh).min[2];

export const dropped = derived(
  (mesh): Mesh => (baseOf(mesh) === 0 ? mesh : moved(mesh, translation([0, 0, -baseOf(mesh)]))),
);
