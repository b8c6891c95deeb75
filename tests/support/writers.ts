// Writes { positions, indices } as each format, the way exporters do.
import { writeFileSync } from 'node:fs';
import { listed, meshXml, modelXml, to3mf, toGlb, toObj, toOff, toTextStl } from './formats.ts';
import { toStl } from './meshes.ts';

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

function threeMf(data) {
  const link =
    '<Relationship Target="/3D/3dmodel.model" Id="model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>';
  const links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${link}</Relationships>`;
  return to3mf(modelXml(`<object id="1" type="model">${meshXml(data)}</object>`), { '_rels/.rels': links }, 1);
}

/** By the end of the file's name. */
const BINARY = { 'binary.stl': toStl, 'binary.ply': binaryPly, glb: toGlb };
const TEXT = {
  'text.stl': toTextStl,
  'text.ply': (data) => plyHeader(data, 'ascii') + listed(data),
  obj: toObj,
  off: toOff,
  '3mf': threeMf,
};

export const FORMATS = [...Object.keys(BINARY), ...Object.keys(TEXT)];

/** Writes `<stem>.<format>` and returns that path. Binary formats round to float32, and text to significant `digits`. */
export async function exportMesh(data, stem, format, digits = 6) {
  const rounded = () => ({ ...data, positions: Array.from(data.positions, (x) => Number(x.toPrecision(digits))) });
  writeFileSync(`${stem}.${format}`, format in BINARY ? await BINARY[format](data) : TEXT[format](rounded()));
  return `${stem}.${format}`;
}
