// Everything that an audit finds out about a mesh.
import { massOf } from '../measure/mass.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Units } from '../mesh/units.ts';
import { withJointsParted } from './joints.ts';
import { meshFlaws } from './mesh-flaws.ts';
import { type Item, itemsOf, piecesOf, printedMaterial } from './pieces.ts';
import { dropped, inPrinterFrame } from './plate.ts';
import type { Limits } from './printer.ts';
import { type Code, ERROR_CODES, type Flaw } from './rules.ts';
import { isImplausiblySmall, sizeFlaws } from './size-flaws.ts';
import { type Support, supportFlaws, supportOf } from './support.ts';
import { wallFlaws } from './wall-flaws.ts';

export interface ItemAudit extends Item {
  flaws: Flaw[];
  /** Of the union of its bodies. Without one, the signed sum over its faces. */
  volume: number;
  /** Null where it is no solid, so that its walls and supports could not be judged. */
  support: Support | null;
}

export interface Audit {
  /** The whole file, in the printer's frame. */
  mesh: Mesh;
  items: ItemAudit[];
  limits: Limits;
}

async function auditItem({ name, mesh: placed }: Item, limits: Limits, fileUnits: Units): Promise<ItemAudit> {
  const mesh = withJointsParted(placed);
  const flaws = [...meshFlaws(mesh, limits.shells), ...sizeFlaws(mesh, limits, fileUnits)];
  const material = await printedMaterial(mesh);
  if (!material) return { name, mesh, flaws, volume: massOf(mesh).signedVolume, support: null };
  const support = supportOf(material, piecesOf(material), limits);
  // In the wrong units everything is thin, and saying where helps no one.
  const printFlaws = isImplausiblySmall(mesh)
    ? []
    : [...wallFlaws(material, limits), ...supportFlaws(material, support, limits)];
  return { name, mesh, flaws: [...flaws, ...printFlaws], volume: massOf(material).signedVolume, support };
}

/** With `drops`, each item is set on the plate first. */
export async function auditMesh(loaded: Mesh, limits: Limits, drops: boolean): Promise<Audit> {
  const whole = inPrinterFrame(loaded);
  const items: ItemAudit[] = [];
  for (const { name, mesh } of itemsOf(whole))
    items.push(await auditItem({ name, mesh: drops ? dropped(mesh) : mesh }, limits, loaded.units ?? 'mm'));
  return { mesh: drops ? dropped(whole) : whole, items, limits };
}

/** The codes of the errors in some items, each once, in the order of the rules. */
export function errorsIn(items: ItemAudit[]): Code[] {
  const found = new Set(items.flatMap(({ flaws }) => flaws.map(({ finding }) => finding.code)));
  return ERROR_CODES.filter((code) => found.has(code));
}
