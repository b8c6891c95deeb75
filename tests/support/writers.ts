// Writes { positions, indices } as each format, the way exporters do.
import { writeFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { strToU8, zipSync } from 'fflate';
import { toStl } from './meshes.ts';

const rows = (flat, write) =>
  Array.from({ length: flat.length / 3 }, (_, i) => write([flat[3 * i], flat[3 * i + 1], flat[3 * i + 2]])).join('');

function plyHeader({ positions, indices }, encoding) {
  const vertex = `element vertex ${positions.length / 3}\nproperty float x\nproperty float y\nproperty float z\n`;
  return `ply\nformat ${encoding} 1.0\n${vertex}element face ${indices.length / 3}\nproperty list uchar int vertex_indices\nend_header\n`;
}

function binaryPly(data) {
  const faces = Buffer.alloc((13 * data.indices.length) / 3);
  for (let face = 0; 3 * face < data.indices.length; face++) {
    faces[13 * face] = 3;
    for (let k = 0; k < 3; k++) faces.writeInt32LE(data.indices[3 * face + k], 13 * face + 1 + 4 * k);
  }
  return Buffer.concat([
    Buffer.from(plyHeader(data, 'binary_little_endian')),
    Buffer.from(Float32Array.from(data.positions).buffer),
    faces,
  ]);
}

function threeMf({ positions, indices }) {
  const vertices = rows(positions, ([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>\n`);
  const triangles = rows(indices, ([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>\n`);
  const object = `<object id="1" type="model"><mesh><vertices>${vertices}</vertices><triangles>${triangles}</triangles></mesh></object>`;
  const model = `<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>${object}</resources><build><item objectid="1"/></build></model>`;
  const link =
    '<Relationship Target="/3D/3dmodel.model" Id="model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>';
  const links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${link}</Relationships>`;
  return zipSync({ '_rels/.rels': strToU8(links), '3D/3dmodel.model': strToU8(model) }, { level: 1 });
}

function glb({ positions, indices }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)))
    .setIndices(accessor('SCALAR', Uint32Array.from(indices)));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}

const spaced = (prefix) => (row) => `${prefix}${row.join(' ')}\n`;
const listed = ({ positions, indices }) => rows(positions, spaced('')) + rows(indices, spaced('3 '));

/** By the end of the file's name. */
const BINARY = { 'binary.stl': toStl, 'binary.ply': binaryPly, glb };
const TEXT = {
  'text.stl': ({ positions, indices }) => {
    const corner = (vertex) =>
      `vertex ${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}\n`;
    return `solid part\n${rows(indices, (face) => `facet normal 0 0 0\nouter loop\n${face.map(corner).join('')}endloop\nendfacet\n`)}endsolid part\n`;
  },
  'text.ply': (data) => plyHeader(data, 'ascii') + listed(data),
  obj: ({ positions, indices }) =>
    rows(positions, spaced('v ')) + rows(indices, ([a, b, c]) => `f ${a + 1} ${b + 1} ${c + 1}\n`),
  off: (data) => `OFF\n${data.positions.length / 3} ${data.indices.length / 3} 0\n${listed(data)}`,
  '3mf': threeMf,
};

export const FORMATS = [...Object.keys(BINARY), ...Object.keys(TEXT)];

/** Writes `<stem>.<format>` and returns that path. Binary formats round to float32, and text to significant `digits`. */
export async function exportMesh(data, stem, format, digits = 6) {
  const rounded = () => ({ ...data, positions: Array.from(data.positions, (x) => Number(x.toPrecision(digits))) });
  writeFileSync(`${stem}.${format}`, format in BINARY ? await BINARY[format](data) : TEXT[format](rounded()));
  return `${stem}.${format}`;
}
