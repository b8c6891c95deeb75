// 3MF and glTF place meshes through a graph of transforms. This flattens it, once its size is known to be in bounds.
import { columnOf, compose, determinant, IDENTITY, type Transform, transformPoints } from '../geometry/transform.ts';
import { norm } from '../geometry/vector.ts';
import { type Appearance, blankAppearance, copyFaceAppearance, type Texture } from '../mesh/appearance.ts';
import { MeshcheckError } from '../report/errors.ts';
import type { FileMesh, FileObject, ReadContext } from './reader.ts';
import { checkCoordinates, checkFaceCount, checkVertexCount, malformed, quote } from './refusals.ts';

/** Triangles in their own coordinates. */
export interface Part {
  positions: Float32Array | Float64Array;
  indices: Uint32Array;
  step: number;
  /** The size of the largest coordinate. */
  reach: number;
  /** Its `faceTextures` are indices into the whole file's textures. */
  appearance: Appearance | null;
}

export interface Placement {
  assembly: Assembly;
  transform: Transform;
  /** How finely the file stores the transform's translation, and its other entries. */
  shiftStep?: number;
  turnStep?: number;
  /** Used instead of the assembly's own name. */
  name?: string;
  isNegative?: boolean;
  item?: number;
}

export interface Assembly {
  /** Empty if the file gives none. */
  name: string;
  /** Stands in where nothing around it has a name either. */
  label: string;
  part: Part | null;
  children: Placement[];
}

const MOST_DEPTH = 1000;
const MOST_PLACEMENTS = 500_000;
/** An object can be chosen by the names of this many of the outermost and innermost assemblies around it. */
const MOST_ALIASES = 8;

interface Size {
  faces: number;
  vertices: number;
  placements: number;
  depth: number;
  hasColor: boolean;
}

export function checkPlacementCount({ name }: ReadContext, count: number): void {
  if (count <= MOST_PLACEMENTS) return;
  const message = `${name} has more than the limit of ${MOST_PLACEMENTS} objects or instances.`;
  throw new MeshcheckError('MESH_TOO_LARGE', message, 'Export fewer of them.');
}

/** Visits each assembly once, however often it is placed. */
function measure(root: Assembly, context: ReadContext): Map<Assembly, Size | null> {
  const sizes = new Map<Assembly, Size | null>();
  const sizeOf = (assembly: Assembly, depth: number): Size => {
    const known = sizes.get(assembly);
    if (known === null) throw malformed(context, `${quote(assembly.name || assembly.label)} contains itself (a cycle)`);
    if (depth + (known?.depth ?? 0) > MOST_DEPTH)
      throw malformed(context, `its parts are nested more than ${MOST_DEPTH} deep`, 'Flatten the hierarchy.');
    if (known) return known;
    sizes.set(assembly, null);
    const { part } = assembly;
    const [faces, vertices] = part ? [part.indices.length / 3, part.positions.length / 3] : [0, 0];
    const size = { faces, vertices, placements: 1, depth: 0, hasColor: !!part?.appearance };
    for (const child of assembly.children) {
      const inner = sizeOf(child.assembly, depth + 1);
      if (inner.vertices === 0) continue;
      size.faces += inner.faces;
      size.vertices += inner.vertices;
      size.placements += inner.placements;
      size.depth = Math.max(size.depth, inner.depth + 1);
      size.hasColor ||= inner.hasColor;
    }
    sizes.set(assembly, size);
    return size;
  };
  sizeOf(root, 0);
  return sizes;
}

/** Where an assembly is, with what it takes from those around it. */
interface Frame extends Required<Omit<Placement, 'assembly' | 'name' | 'item'>> {
  names: string[];
  item?: number;
}

const stretchOf = (transform: Transform): number =>
  Math.max(norm(columnOf(transform, 0)), norm(columnOf(transform, 1)), norm(columnOf(transform, 2)));

function enter(outer: Frame, placement: Placement): Frame {
  const { transform, shiftStep = 0, turnStep = 0, name = placement.assembly.name } = placement;
  const stretch = stretchOf(outer.transform);
  const names = name ? [...outer.names, name] : outer.names;
  return {
    transform: compose(outer.transform, transform),
    shiftStep: outer.shiftStep + stretch * shiftStep + outer.turnStep * norm(columnOf(transform, 3)),
    turnStep: outer.turnStep * stretchOf(transform) + stretch * turnStep,
    isNegative: outer.isNegative || !!placement.isNegative,
    names: names.length > MOST_ALIASES ? names.toSpliced(MOST_ALIASES / 2, 1) : names,
    item: placement.item ?? outer.item,
  };
}

export type Flattened = Pick<FileMesh, 'positions' | 'indices' | 'step' | 'objects' | 'appearance'>;

/** Every placed part as an object. A mirrored one is wound again, so that it still faces outward. */
export function flatten(placements: Placement[], textures: Texture[], context: ReadContext): Flattened {
  const root: Assembly = { name: '', label: context.name, part: null, children: placements };
  const sizes = measure(root, context);
  const total = sizes.get(root) as Size;
  checkFaceCount(context, total.faces);
  checkVertexCount(context, total.vertices);
  checkPlacementCount(context, total.placements);
  const positions = new Float64Array(3 * total.vertices);
  const indices = new Uint32Array(3 * total.faces);
  const appearance = total.hasColor ? blankAppearance(total.faces, textures) : null;
  const objects: FileObject[] = [];
  let [faceCount, vertexCount, step] = [0, 0, 0];

  function place(part: Part, label: string, { transform, shiftStep, turnStep, names, isNegative, item }: Frame): void {
    transformPoints(transform, part.positions, positions.subarray(3 * vertexCount));
    const swap = determinant(transform) < 0 ? 1 : 0;
    const count = part.indices.length / 3;
    for (let face = 0, at = 3 * faceCount; face < count; face++, at += 3) {
      indices[at] = vertexCount + part.indices[3 * face];
      indices[at + 1 + swap] = vertexCount + part.indices[3 * face + 1];
      indices[at + 2 - swap] = vertexCount + part.indices[3 * face + 2];
      if (appearance && part.appearance)
        copyFaceAppearance(part.appearance, face, appearance, faceCount + face, !!swap);
    }
    if (count > 0) {
      const object = { name: names.at(-1) ?? label, firstFace: faceCount, faceCount: count };
      objects.push({ ...object, aliases: [...names, label], isNegative, ...(item !== undefined && { item }) });
      step = Math.max(step, stretchOf(transform) * part.step + shiftStep + turnStep * part.reach);
    }
    faceCount += count;
    vertexCount += part.positions.length / 3;
  }

  function visit({ part, label, children }: Assembly, frame: Frame): void {
    if (part) place(part, label, frame);
    for (const child of children) visit(child.assembly, enter(frame, child));
  }

  for (const assembly of sizes.keys())
    assembly.children = assembly.children.filter((child) => sizes.get(child.assembly)?.vertices);
  visit(root, { transform: IDENTITY, shiftStep: 0, turnStep: 0, isNegative: false, names: [] });
  checkCoordinates(context, positions);
  return { positions, indices, step, objects, appearance };
}
