import type { Accessor, GLTF } from '@gltf-transform/core';
import { type Appearance, blankAppearance, fromLinear, packColor, paintFace } from '../../mesh/appearance.ts';
import type { Part } from '../assembly.ts';
import type { ReadContext } from '../reader.ts';
import { checkCoordinates, checkIndices, malformed } from '../refusals.ts';
import { type Decoded, MESHOPT, type MeshoptView, valuesOf } from './accessors.ts';
import { entryAt } from './container.ts';
import type { Materials } from './materials.ts';
import { storedStep } from './quantization.ts';

const [TRIANGLES, STRIP, FAN] = [4, 5, 6] as const;

/** All that the file's meshes are made from. */
export interface Sources extends Decoded, Materials {
  json: GLTF.IGLTF;
  context: ReadContext;
}

const accessorAt = ({ accessors, context }: Sources, index: number): Accessor =>
  entryAt(accessors, index, 'accessor', context);

export function faceCountOf({ mode = TRIANGLES, indices, attributes }: GLTF.IMeshPrimitive, sources: Sources): number {
  if (attributes.POSITION === undefined || (mode !== TRIANGLES && mode !== STRIP && mode !== FAN)) return 0;
  const count = accessorAt(sources, indices ?? attributes.POSITION).getCount();
  return mode === TRIANGLES ? Math.floor(count / 3) : Math.max(count - 2, 0);
}

/** Fills `corners` with a primitive's triangles. */
function listCorners({ mode = TRIANGLES, indices }: GLTF.IMeshPrimitive, corners: Uint32Array, sources: Sources): void {
  const order = indices === undefined ? null : accessorAt(sources, indices).getArray();
  if (order && mode === TRIANGLES) corners.set(order.subarray(0, corners.length));
  else
    for (let face = 0; 3 * face < corners.length; face++)
      for (let k = 0; k < 3; k++) {
        let at = 3 * face + k;
        if (mode === STRIP) at = face + (face % 2 ? (3 - k) % 3 : k);
        else if (mode === FAN) at = k === 2 ? 0 : face + k + 1;
        corners[3 * face + k] = order ? order[at] : at;
      }
}

function paint(
  primitive: GLTF.IMeshPrimitive,
  corners: Uint32Array,
  firstFace: number,
  appearance: Appearance,
  sources: Sources,
): void {
  const { attributes } = primitive;
  const material = sources.materials[primitive.material ?? -1];
  const tints = sources.accessors[attributes.COLOR_0];
  if (!material && !tints) return;
  const [red, green, blue] = material?.factor ?? [1, 1, 1];
  const shade = (r: number, g: number, b: number): number =>
    packColor(255 * fromLinear(r * red), 255 * fromLinear(g * green), 255 * fromLinear(b * blue));
  const [values, size] = tints ? [valuesOf(tints), tints.getElementSize()] : [[], 1];
  const colors = new Int32Array(values.length / size).map((_, i) =>
    shade(values[size * i], values[size * i + 1], values[size * i + 2]),
  );
  const plain = shade(1, 1, 1);
  const colorAt = (corner: number): number => (corners[corner] < colors.length ? colors[corners[corner]] : plain);
  for (let corner = 0; corner < corners.length; corner += 3)
    paintFace(appearance, firstFace + corner / 3, colorAt(corner), colorAt(corner + 1), colorAt(corner + 2));

  const uvAccessor = sources.accessors[attributes[`TEXCOORD_${material?.uvSet}`]];
  if (!material || material.texture < 0 || !uvAccessor) return;
  const uvs = valuesOf(uvAccessor);
  const [a, b, c, d, e, f] = material.uvTransform;
  appearance.faceTextures.fill(material.texture, firstFace, firstFace + corners.length / 3);
  for (let corner = 0; corner < corners.length; corner++) {
    const u = uvs[2 * corners[corner]];
    const v = uvs[2 * corners[corner] + 1];
    appearance.cornerUvs[6 * firstFace + 2 * corner] = a * u + b * v + c;
    appearance.cornerUvs[6 * firstFace + 2 * corner + 1] = d * u + e * v + f;
  }
}

/** A mesh's position accessors, which its primitives may share. */
export function positionAccessorsOf({ primitives }: GLTF.IMesh, sources: Sources): Map<number, Accessor> {
  const drawn = primitives.filter((primitive) => faceCountOf(primitive, sources) > 0);
  return new Map(drawn.map(({ attributes }) => [attributes.POSITION, accessorAt(sources, attributes.POSITION)]));
}

/** The triangles of a mesh's primitives as one part. Points and lines are left out. */
export function readPart(mesh: GLTF.IMesh, index: number, sources: Sources): Part {
  const { json, context } = sources;
  const accessors = positionAccessorsOf(mesh, sources);
  const positions = new Float64Array(3 * [...accessors.values()].reduce((sum, each) => sum + each.getCount(), 0));
  const firstVertices = new Map<number, number>();
  let [vertexCount, step, reach] = [0, 0, 0];
  for (const [id, accessor] of accessors) {
    if (accessor.getElementSize() !== 3)
      throw malformed(context, `the positions of mesh ${index} are not of type VEC3`);
    const values = valuesOf(accessor);
    const largest = checkCoordinates(context, values, `mesh ${index}, vertex`);
    const packed = json.bufferViews?.[json.accessors?.[id].bufferView ?? -1]?.extensions?.[MESHOPT] as
      | MeshoptView
      | undefined;
    step = Math.max(
      step,
      sources.dracoSteps.get(id) ?? 0,
      storedStep(accessor, largest, packed?.filter === 'EXPONENTIAL'),
    );
    reach = Math.max(reach, largest);
    positions.set(values, 3 * vertexCount);
    firstVertices.set(id, vertexCount);
    vertexCount += accessor.getCount();
  }

  const faceCounts = mesh.primitives.map((primitive) => faceCountOf(primitive, sources));
  const indices = new Uint32Array(3 * faceCounts.reduce((sum, count) => sum + count, 0));
  const hasColor = mesh.primitives.some(
    ({ material = -1, attributes }) => sources.materials[material] || 'COLOR_0' in attributes,
  );
  const appearance = hasColor ? blankAppearance(indices.length / 3, sources.textures) : null;
  let firstFace = 0;
  for (const [i, primitive] of mesh.primitives.entries()) {
    if (faceCounts[i] === 0) continue;
    const corners = indices.subarray(3 * firstFace, 3 * (firstFace + faceCounts[i]));
    listCorners(primitive, corners, sources);
    checkIndices(context, corners, accessorAt(sources, primitive.attributes.POSITION).getCount(), ` of mesh ${index}`);
    if (appearance) paint(primitive, corners, firstFace, appearance, sources);
    const firstVertex = firstVertices.get(primitive.attributes.POSITION) as number;
    for (let corner = 0; firstVertex > 0 && corner < corners.length; corner++) corners[corner] += firstVertex;
    firstFace += faceCounts[i];
  }
  return { positions, indices, step, reach, appearance };
}
