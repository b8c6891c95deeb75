// What comes off the printer: the loose pieces of a mesh, and the material that they are made of.
import { groupAt, groupBy } from '../geometry/arrays.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { shellMeasures } from '../measure/shell-kinds.ts';
import { hasSoundBodies, hasVolume } from '../measure/volume.ts';
import { wallSolid } from '../measure/wall-solid.ts';
import { subMesh } from '../mesh/copies.ts';
import { derived, faceCount, type Mesh } from '../mesh/mesh.ts';
import { shellsOf } from '../mesh/shells.ts';
import { contactsOf } from './contacts.ts';

/** The faces under each label that has any. */
function facesByLabel(labels: Int32Array, labelCount: number): Uint32Array[] {
  const groups = groupBy(labels, labelCount);
  return Array.from({ length: labelCount }, (_, label) => groupAt(groups, label)).filter((faces) => faces.length > 0);
}

/** The faces of each loose piece, its cavities included. Stray faces without area are no piece. */
export const piecesOf = derived((mesh): Uint32Array[] => {
  const { labels, count } = shellsOf(mesh);
  const { fused } = contactsOf(mesh);
  const { areas } = shellMeasures(mesh);
  return facesByLabel(
    labels.map((shell) => (shell >= 0 && areas[shell] > 0 ? fused.find(shell) : -1)),
    count,
  );
});

/** The union of the bodies, with no seam where they share a face. Null if a body is itself unsound. */
export const printedMaterial = derived(async (mesh): Promise<Mesh | null> => {
  const { fused, breaches } = contactsOf(mesh);
  if (!hasSoundBodies(mesh) || breaches.size > 0) return null;
  const solids = [...shellMeasures(mesh).signedVolumes.entries()].filter(([, volume]) => volume > 0);
  const areApart = new Set(solids.map(([shell]) => fused.find(shell))).size === solids.length;
  if (areApart && hasVolume(mesh)) return mesh;
  return wallSolid(mesh);
});

/** One thing to print: a build item, or several that touch. */
export interface Item {
  name: string;
  mesh: Mesh;
}

/** A mesh with no build items, or whose items all touch, is one item. */
export const itemsOf = derived((mesh): Item[] => {
  const whole = [{ name: mesh.source.name, mesh }];
  const itemCount = mesh.objects.reduce((most, { item = 0 }) => Math.max(most, item + 1), 1);
  if (itemCount === 1) return whole;
  const { labels } = shellsOf(mesh);
  const { touching } = contactsOf(mesh);
  const groups = new DisjointSets(itemCount);
  const items = new Int32Array(faceCount(mesh));
  const itemOfCluster = new Map<number, number>();
  for (const { item = 0, firstFace, faceCount } of mesh.objects) {
    items.fill(item, firstFace, firstFace + faceCount);
    for (const shell of new Set(labels.subarray(firstFace, firstFace + faceCount))) {
      if (shell < 0) continue;
      groups.join(item, itemOfCluster.get(touching.find(shell)) ?? item);
      itemOfCluster.set(touching.find(shell), item);
    }
  }
  const faceLists = facesByLabel(
    items.map((item) => groups.find(item)),
    itemCount,
  );
  if (faceLists.length === 1) return whole;
  const names = new Map(mesh.objects.map(({ firstFace, name }) => [firstFace, name]));
  return faceLists.map((faces) => ({ name: names.get(faces[0]) ?? mesh.source.name, mesh: subMesh(mesh, faces) }));
});
