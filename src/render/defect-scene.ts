import { type Vec3, vectorAt } from '../geometry/vector.ts';
import { crossingsOf } from '../measure/crossing.ts';
import type { Culprit } from '../measure/culprits.ts';
import { DEFECTS, type Defect, elementsOf } from '../measure/defects.ts';
import { edgeSegments } from '../mesh/edges.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Finding } from '../report/report.ts';
import { wordsOf } from '../report/text.ts';
import type { Mark, MarkColor, Scene } from './scene.ts';

const SEVERITY_COLORS = { error: 'red', warning: 'orange', info: 'yellow' } as const;

/** The marks for all the sites of a defect; none if it has no site. */
export function marksOf(mesh: Mesh, defect: Defect, color: MarkColor = SEVERITY_COLORS[defect.severity]): Mark[] {
  const elements = elementsOf(defect.sites(mesh));
  if (elements.length === 0) return [];
  const mark = { label: defect.label, color };
  const seams = defect.sites === DEFECTS.crossingFaces.sites ? crossingsOf(mesh).seams : [];
  if (seams.length > 0)
    return [
      { ...mark, faces: elements },
      { label: 'where they cross', color: 'yellow', segments: seams },
    ];
  if (defect.of === 'faces') return [{ ...mark, faces: elements }];
  if (defect.of === 'edges') return [{ ...mark, segments: edgeSegments(mesh, elements) }];
  return [{ ...mark, points: Array.from(elements, (vertex): Vec3 => vectorAt(mesh.positions, vertex)) }];
}

/** A close-up of the first finding that has a place and is more than a note. */
export function closeUpOf(findings: Finding[]): Scene['closeUp'] {
  const { bbox_min, bbox_max } = findings.find(({ center, severity }) => center && severity !== 'info') ?? {};
  return bbox_min && bbox_max && { box: { min: bbox_min, max: bbox_max } };
}

export function defectScene(mesh: Mesh, defects: Defect[], findings: Finding[], culprits: Culprit[] = []): Scene {
  const pins = culprits.map(
    ({ finding: { code, severity, center }, triangles }): Mark => ({
      label: wordsOf(code),
      color: SEVERITY_COLORS[severity],
      ...(triangles ? { triangles } : { points: center && [center] }),
    }),
  );
  return {
    layers: [{ mesh, marks: [...defects.flatMap((defect) => marksOf(mesh, defect)), ...pins] }],
    closeUp: closeUpOf(findings),
  };
}
