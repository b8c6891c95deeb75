import { boxAround } from '../geometry/box.ts';
import { float32Step, largestCoordinate } from '../mesh/bounds.ts';
import type { Reader } from './reader.ts';

export const readStl: Reader = (bytes, { name }) => {
  const count = bytes.length < 84 ? -1 : bytes.readUInt32LE(80);
  let positions: Float32Array | Float64Array;
  let step: number;
  if (84 + 50 * count === bytes.length) {
    positions = new Float32Array(9 * count);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let face = 0; face < count; face++)
      for (let k = 0; k < 9; k++) positions[9 * face + k] = view.getFloat32(96 + 50 * face + 4 * k, true);
    step = float32Step(largestCoordinate(boxAround(positions)));
  } else {
    const matches = [...bytes.toString().matchAll(/vertex\s+(\S+)\s+(\S+)\s+(\S+)/gi)];
    positions = Float64Array.from(matches.flatMap((match) => match.slice(1).map(Number)));
    step = 10 ** (Math.floor(Math.log10(largestCoordinate(boxAround(positions)))) - 5);
  }
  const objects = [{ name, firstFace: 0, faceCount: positions.length / 9 }];
  return { positions, indices: null, step, units: null, up: 'z', objects, appearance: null, findings: [] };
};
