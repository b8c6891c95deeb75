// The scene is walked from the JSON: glTF Transform's own nodes round a matrix by taking it apart, and hide cycles.
import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import { MeshcheckError, messageOf } from '../../report/errors.ts';
import { type Assembly, checkPlacementCount, flatten, type Placement } from '../assembly.ts';
import { widenedStep } from '../precision.ts';
import type { FileMesh, ReadContext, Reader } from '../reader.ts';
import { checkFaceCount, checkVertexCount, malformed, quote } from '../refusals.ts';
import { decodeAccessors, valuesOf } from './accessors.ts';
import { entryAt, readContainer } from './container.ts';
import { readMaterials } from './materials.ts';
import { faceCountOf, positionAccessorsOf, readPart, type Sources } from './meshes.ts';

type Pose = Pick<GLTF.INode, 'matrix' | 'translation' | 'rotation' | 'scale'>;

function placeAt(assembly: Assembly, pose: Pose, context: ReadContext): Placement {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = pose;
  const transform: Transform =
    matrix ?? MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, [...IDENTITY] as mat4);
  if (transform.length !== 16 || !transform.every(Number.isFinite))
    throw malformed(context, `the transform of ${quote(assembly.name || assembly.label)} is not all finite numbers`);
  const isTurned = transform.some((entry, i) => i < 12 && !Number.isInteger(entry));
  // Exporters hold a rotation or a scale in float32.
  const largest = Math.max(...transform.slice(0, 12).map(Math.abs));
  return {
    assembly,
    transform,
    shiftStep: widenedStep(transform.slice(12, 15)),
    turnStep: isTurned ? largest * 2 ** -23 : 0,
  };
}

/** The poses of EXT_mesh_gpu_instancing; without it, the one pose of the node itself. */
function instancesOf({ extensions }: GLTF.INode, { accessors, context }: Sources): Pose[] {
  const { attributes = {} } = (extensions?.EXT_mesh_gpu_instancing ?? {}) as { attributes?: Record<string, number> };
  const columns = ['TRANSLATION', 'ROTATION', 'SCALE']
    .filter((key) => key in attributes)
    .map((key) => {
      const accessor = entryAt(accessors, attributes[key], 'accessor', context);
      return { key: key.toLowerCase(), size: accessor.getElementSize(), values: valuesOf(accessor) };
    });
  const count = columns.length > 0 ? columns[0].values.length / columns[0].size : 1;
  checkPlacementCount(context, count);
  return Array.from({ length: count }, (_, i) =>
    Object.fromEntries(
      columns.map(({ key, size, values }) => [key, Array.from({ length: size }, (_, k) => values[size * i + k])]),
    ),
  );
}

/** The nodes of the default scene; in a file without scenes, those that have no parent. */
function rootNodes({ json, context }: Sources): number[] {
  if (json.scenes?.length) return entryAt(json.scenes, json.scene ?? 0, 'scene', context).nodes ?? [];
  const children = new Set(json.nodes?.flatMap(({ children = [] }) => children));
  return [...(json.nodes ?? []).keys()].filter((node) => !children.has(node));
}

function placeScene(sources: Sources): Placement[] {
  const { json, context } = sources;
  const meshes = new Map<number, Assembly>();
  let [faceCount, vertexCount, placementCount] = [0, 0, 0];
  function meshAt(index: number): Assembly {
    const known = meshes.get(index);
    if (known) return known;
    const mesh = entryAt(json.meshes, index, 'mesh', context);
    for (const primitive of mesh.primitives) faceCount += faceCountOf(primitive, sources);
    for (const accessor of positionAccessorsOf(mesh, sources).values()) vertexCount += accessor.getCount();
    checkFaceCount(context, faceCount);
    checkVertexCount(context, vertexCount);
    const assembly = {
      name: '',
      label: String(mesh.name || `mesh ${index}`),
      part: readPart(mesh, index, sources),
      children: [],
    };
    meshes.set(index, assembly);
    return assembly;
  }
  if (!json.nodes?.length) return (json.meshes ?? []).map((_, index) => placeAt(meshAt(index), {}, context));

  // Nodes are filled in from a queue, so that no depth of nesting can exhaust the stack.
  const nodes = new Map<GLTF.INode, Assembly>();
  function placeNode(index: number): Placement {
    const node = entryAt(json.nodes, index, 'node', context);
    const assembly = nodes.get(node) ?? {
      name: String(node.name ?? ''),
      label: `node ${index}`,
      part: null,
      children: [],
    };
    nodes.set(node, assembly);
    checkPlacementCount(context, ++placementCount);
    return placeAt(assembly, node, context);
  }
  const roots = rootNodes(sources).map(placeNode);
  for (const [node, assembly] of nodes) {
    const { mesh, children = [] } = node;
    const instances =
      mesh === undefined ? [] : instancesOf(node, sources).map((pose) => placeAt(meshAt(mesh), pose, context));
    placementCount += instances.length;
    checkPlacementCount(context, placementCount);
    assembly.children = [...instances, ...children.map(placeNode)];
  }
  return roots;
}

export const readGltf: Reader = async (bytes, context): Promise<FileMesh> => {
  try {
    const container = readContainer(bytes, context);
    const decoded = await decodeAccessors(container, context);
    const sources = { json: container.json, context, ...decoded, ...readMaterials(container, context) };
    return {
      ...flatten(placeScene(sources), sources.textures, context),
      units: 'm',
      up: 'y',
      findings: sources.findings,
    };
  } catch (error) {
    // JSON can have any shape, and the decoders throw plain errors.
    if (error instanceof MeshcheckError) throw error;
    throw malformed(
      context,
      `it is not valid glTF: ${quote(messageOf(error))}`,
      'Run the glTF validator on it, or export it again.',
    );
  }
};
