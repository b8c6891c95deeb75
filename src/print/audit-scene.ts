// An audit as a picture: each finding in the colour of its rule.

import { trianglesOf } from '../mesh/copies.ts';
import { createMesh, type Mesh } from '../mesh/mesh.ts';
import { closeUpOf } from '../render/defect-scene.ts';
import type { Mark, Scene } from '../render/scene.ts';
import type { Finding } from '../report/report.ts';
import { wordsOf } from '../report/text.ts';
import type { Audit } from './audit.ts';
import { type Flaw, isError, RULES } from './rules.ts';

/** The items as they were audited, each dropped on its own, in one mesh. */
function plateOf({ items, mesh }: Audit): Mesh {
  if (items.length === 1) return items[0].mesh;
  let vertexCount = 0;
  const indices = items.flatMap((item) => {
    const first = vertexCount;
    vertexCount += item.mesh.positions.length / 3;
    return Array.from(item.mesh.indices, (vertex) => first + vertex);
  });
  return createMesh(
    items.flatMap((item) => Array.from(item.mesh.positions)),
    indices,
    mesh,
  );
}

/** Faces of any other mesh than the one drawn become free triangles. */
function markOf({ finding: { code }, shown: { mesh, ...shown } }: Flaw, drawn: Mesh): Mark {
  const mark = { ...shown, label: wordsOf(code), color: RULES[code].color };
  if (!mesh || !shown.faces || mesh === drawn) return mark;
  return { ...mark, faces: undefined, triangles: trianglesOf(mesh, shown.faces) };
}

export function auditScene(audit: Audit, findings: Finding[]): Scene {
  const mesh = plateOf(audit);
  // Errors are drawn last, so that no warning covers one.
  const flaws = audit.items
    .flatMap((item) => item.flaws)
    .sort((a, b) => Number(isError(a.finding.code)) - Number(isError(b.finding.code)));
  return {
    layers: [{ mesh, marks: flaws.map((flaw) => markOf(flaw, mesh)) }],
    closeUp: closeUpOf(findings),
    colorMode: 'plain',
  };
}
