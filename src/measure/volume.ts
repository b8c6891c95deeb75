import { groupAt } from '../geometry/arrays.ts';
import { boxesOverlap, emptyBox, mergeBox } from '../geometry/box.ts';
import { subMesh } from '../mesh/copies.ts';
import { edgesOf, isConsistentlyWound, isWatertight } from '../mesh/edges.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { originalShells } from '../mesh/repeats.ts';
import { shellBoxes, shellFaces, shellsOf } from '../mesh/shells.ts';
import { MeshcheckError } from '../report/errors.ts';
import { plural } from '../report/text.ts';
import { uniteBodies } from '../solid/boolean.ts';
import { crossingsOf, crossingsWithinBodies } from './crossing.ts';
import { massOf } from './mass.ts';
import { type ShellKind, shellKinds, shellMeasures } from './shell-kinds.ts';
import { flippedFaces } from './topology.ts';

export function countShells(mesh: Mesh, ...kinds: ShellKind[]): number {
  return shellKinds(mesh).filter((kind) => kinds.includes(kind)).length;
}

/** The first reason why some point is not enclosed once or not at all, such as "3 open edges"; null if there is none. */
export const volumeObstacle = derived((mesh): string | null => {
  const { boundary, nonManifold } = edgesOf(mesh);
  if (boundary.length > 0) return plural(boundary.length, 'open edge');
  if (nonManifold.length > 0) return plural(nonManifold.length, 'non-manifold edge');
  if (!isConsistentlyWound(mesh)) return plural(flippedFaces(mesh).length, 'flipped face');
  const crossing = crossingsOf(mesh).faces.length;
  if (crossing > 0) return plural(crossing, 'crossing face');
  const [inverted, nested] = [countShells(mesh, 'inverted'), countShells(mesh, 'nested')];
  if (inverted > 0) return plural(inverted, 'inside-out body', 'inside-out bodies');
  if (nested > 0) return plural(nested, 'body inside another', 'bodies inside others');
  return countShells(mesh, 'solid') === 0 ? 'nothing enclosed' : null;
});

export const hasVolume = (mesh: Mesh): boolean => volumeObstacle(mesh) === null;
export const volumeOf = (mesh: Mesh): number | null => (hasVolume(mesh) ? massOf(mesh).signedVolume : null);

/** Each body is sound on its own, so their union is defined even if they overlap. */
export function hasSoundBodies(mesh: Mesh): boolean {
  if (hasVolume(mesh)) return true;
  if (!isWatertight(mesh) || !isConsistentlyWound(mesh) || crossingsWithinBodies(mesh).faces.length > 0) return false;
  return countShells(mesh, 'inverted') === 0 && countShells(mesh, 'solid', 'nested') > 0;
}

/** The union of sound bodies. The kernel is spared each solid that only repeats another. */
function unionOf(mesh: Mesh): Promise<Mesh> {
  const originals = new Set(originalShells(mesh));
  const hasCavities = shellMeasures(mesh).signedVolumes.some((volume) => volume < 0);
  if (hasCavities || originals.size === shellsOf(mesh).count) return uniteBodies(mesh);
  const faces = [...originals].flatMap((shell) => [...groupAt(shellFaces(mesh), shell)]);
  return uniteBodies(subMesh(mesh, faces));
}

/** A mesh with a volume: this one, or the union of its overlapping bodies. Null if a body is itself unsound. */
export const materialOf = derived(async (mesh): Promise<Mesh | null> => {
  if (hasVolume(mesh)) return mesh;
  return hasSoundBodies(mesh) ? unionOf(mesh) : null;
});

/** The same, for a question that only a solid can answer. `question` ends "so it has no ...". */
export async function requireMaterial(mesh: Mesh, question: string): Promise<Mesh> {
  const material = await materialOf(mesh);
  if (material) return material;
  const { name } = mesh.source;
  const message = `${name} is not a solid (${volumeObstacle(mesh)}), so it has no ${question}.`;
  throw new MeshcheckError(
    'NOT_A_SOLID',
    message,
    `Run meshcheck validate on ${name} to see where, and repair that first.`,
  );
}

/** The volume that the sum over bodies counts more than once. The kernel gets only the bodies near an overlap. */
export const overlapVolumeOf = derived(async (mesh): Promise<number | null> => {
  if (hasVolume(mesh)) return 0;
  if (!hasSoundBodies(mesh)) return null;
  const { labels } = shellsOf(mesh);
  const [kinds, boxes] = [shellKinds(mesh), shellBoxes(mesh)];
  const crossing = new Set(Array.from(crossingsOf(mesh).faces, (face) => labels[face]));
  const reach = emptyBox();
  for (const [shell, box] of boxes.entries())
    if (crossing.has(shell) || kinds[shell] === 'nested') mergeBox(reach, box);
  const near = [...boxes.keys()].filter((shell) => kinds[shell] !== 'flat' && boxesOverlap(boxes[shell], reach));
  const faces = near.flatMap((shell) => [...groupAt(shellFaces(mesh), shell)]);
  const sum = near.reduce((total, shell) => total + shellMeasures(mesh).signedVolumes[shell], 0);
  return Math.max(sum - massOf(await unionOf(subMesh(mesh, faces))).signedVolume, 0);
});

export async function unionVolumeOf(mesh: Mesh): Promise<number | null> {
  const overlap = await overlapVolumeOf(mesh);
  return overlap === null ? null : massOf(mesh).signedVolume - overlap;
}
