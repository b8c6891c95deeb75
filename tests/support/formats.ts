// Meshes as the bytes of each format.
import { Document, Logger, NodeIO } from '@gltf-transform/core';
import { strToU8, zipSync } from 'fflate';

const quiet = new Logger(Logger.Verbosity.ERROR);

export const triples = (values) =>
  Array.from({ length: values.length / 3 }, (_, i) => [0, 1, 2].map((k) => values[3 * i + k]));

export function toTextStl({ positions, indices }, name = 'part', print = String) {
  const points = triples(positions).map((point) => `vertex ${point.map((x) => print(x)).join(' ')}\n`);
  const facet = (face) =>
    `facet normal 0 0 0\nouter loop\n${face.map((vertex) => points[vertex]).join('')}endloop\nendfacet\n`;
  return `solid ${name}\n${triples(indices).map(facet).join('')}endsolid ${name}\n`;
}

const lines = (rows, start = '') => rows.map((row) => `${start}${row.join(' ')}\n`).join('');

export function toObj({ positions, indices }, print = String) {
  return (
    lines(triples(Array.from(positions, (x) => print(x))), 'v ') +
    lines(triples(Array.from(indices, (i) => i + 1)), 'f ')
  );
}

/** The body that OFF and text PLY share. */
export const listed = ({ positions, indices }) => lines(triples(positions)) + lines(triples(indices), '3 ');

export const toOff = (data) => `OFF\n${data.positions.length / 3} ${data.indices.length / 3} 0\n${listed(data)}`;

const PLY_TYPES = {
  char: ['Int8', 1],
  uchar: ['Uint8', 1],
  short: ['Int16', 2],
  ushort: ['Uint16', 2],
  int: ['Int32', 4],
  uint: ['Uint32', 4],
  float: ['Float32', 4],
  double: ['Float64', 8],
};

/** Each element is `[name, properties, rows]`, with properties as a header writes them: `list uchar int vertex_indices`. */
export function plyOf(encoding, elements) {
  const declared = elements.map(
    ([name, properties, rows]) =>
      `element ${name} ${rows.length}\n${properties.map((each) => `property ${each}\n`).join('')}`,
  );
  const rows = elements.flatMap(([, properties, values]) =>
    values.map((row) =>
      properties.flatMap((property, i) => {
        const [type, lengthType, itemType] = property.split(' ');
        return type === 'list' ? [[lengthType, row[i].length], ...row[i].map((x) => [itemType, x])] : [[type, row[i]]];
      }),
    ),
  );
  const encode = ([type, value]) => {
    const view = new DataView(new ArrayBuffer(PLY_TYPES[type][1]));
    view[`set${PLY_TYPES[type][0]}`](0, value, encoding === 'binary_little_endian');
    return Buffer.from(view.buffer);
  };
  const body =
    encoding === 'ascii'
      ? [Buffer.from(lines(rows.map((row) => row.map(([, value]) => value))))]
      : rows.flat().map(encode);
  return Buffer.concat([Buffer.from(`ply\nformat ${encoding} 1.0\n${declared.join('')}end_header\n`), ...body]);
}

export function toPly({ positions, indices }, encoding = 'ascii', type = 'float') {
  return plyOf(encoding, [
    ['vertex', [`${type} x`, `${type} y`, `${type} z`], triples(positions)],
    ['face', ['list uchar int vertex_indices'], triples(indices).map((face) => [face])],
  ]);
}

export function meshXml({ positions, indices }, attributesOf = (_face) => '') {
  const vertices = triples(positions).map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`);
  const triangles = triples(indices).map(
    ([a, b, c], face) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${attributesOf(face)}/>`,
  );
  return `<mesh><vertices>${vertices.join('\n')}</vertices><triangles>${triangles.join('\n')}</triangles></mesh>`;
}

export function modelXml(resources, build = '<item objectid="1"/>', unit = 'millimeter') {
  const space = 'http://schemas.microsoft.com/3dmanufacturing';
  const namespaces = `xmlns="${space}/core/2015/02" xmlns:m="${space}/material/2015/02" xmlns:p="${space}/production/2015/06"`;
  return `<?xml version="1.0"?>\n<model unit="${unit}" ${namespaces}><resources>${resources}</resources><build>${build}</build></model>`;
}

export function to3mf(model, otherParts = {}, level = 6) {
  const parts = Object.entries({ '3D/3dmodel.model': model, ...otherParts });
  return Buffer.from(
    zipSync(Object.fromEntries(parts.map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data])), {
      level,
      mtime: 1e12,
    }),
  );
}

/** A .gltf file's JSON, with one mesh in a data URI. `changes` replaces its top-level entries. */
export function gltfOf({ positions, indices }, changes = {}, uvs = []) {
  const arrays = [Float32Array.from(positions), Uint32Array.from(indices), Float32Array.from(uvs)];
  const data = Buffer.concat(arrays.map((array) => Buffer.from(array.buffer)));
  const offsets = [0, arrays[0].byteLength, arrays[0].byteLength + arrays[1].byteLength];
  return {
    asset: { version: '2.0' },
    buffers: [{ uri: `data:application/octet-stream;base64,${data.toString('base64')}`, byteLength: data.length }],
    bufferViews: arrays.map(({ byteLength }, i) => ({ buffer: 0, byteOffset: offsets[i], byteLength })),
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: positions.length / 3 },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: indices.length },
      { bufferView: 2, componentType: 5126, type: 'VEC2', count: uvs.length / 2 },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
    ...changes,
  };
}

/** A GLB as glTF Transform writes it, after `prepare(document, io, positionAccessor)`. */
export async function toGlb({ positions, indices }, prepare = (_document, _io, _accessor) => {}) {
  const [document, io] = [new Document().setLogger(quiet), new NodeIO().setLogger(quiet)];
  const buffer = document.createBuffer();
  const accessor = document.createAccessor('', buffer).setType('VEC3').setArray(Float32Array.from(positions));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor)
    .setIndices(document.createAccessor('', buffer).setArray(Uint32Array.from(indices)));
  document.createScene().addChild(document.createNode('part').setMesh(document.createMesh().addPrimitive(primitive)));
  await prepare(document, io, accessor);
  return Buffer.from(await io.writeBinary(document));
}
