import { box, toStl } from './meshes.ts';

export const cubeStl = (side) => toStl(box([0, 0, 0], [side, side, side]));

/** A cube that lacks its last face. */
export function openStl() {
  const { positions, indices } = box([0, 0, 0], [10, 10, 10]);
  return toStl({ positions, indices: indices.slice(0, -3) });
}

/** A closed torus of 2n² faces. */
export function torusStl(n) {
  const [positions, indices] = [[], []];
  const at = (i, j) => (i % n) * n + (j % n);
  for (let i = 0; i < n; i++)
    for (let j = 0; j < n; j++) {
      const [u, v] = [i, j].map((k) => (2 * Math.PI * k) / n);
      positions.push((30 + 10 * Math.cos(v)) * Math.cos(u), (30 + 10 * Math.cos(v)) * Math.sin(u), 10 * Math.sin(v));
      indices.push(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1));
    }
  return toStl({ positions, indices });
}
