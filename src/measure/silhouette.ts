// The shadows of two meshes along an axis, as exact polygons.
import { boxCenter } from '../geometry/box.ts';
import { boundsOf, diagonalOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf, isClosed, nextInFace, twinOf } from '../mesh/edges.ts';
import { faceNormals } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { type Figure, type Overlay, overlay } from '../solid/overlay.ts';

/** For each view axis, the axes of the picture's right and up. */
export const PICTURE_AXES = [
  [1, 2],
  [0, 2],
  [0, 1],
] as const;

/** Loops of vertices that wind round the shadow. Edges between faces that show the same side cancel, and are left out. */
function shadowLoops(mesh: Mesh, axis: number): number[][] {
  const { indices } = mesh;
  const { across } = edgesOf(mesh);
  const normals = faceNormals(mesh);
  // Right, up and the y axis are left-handed.
  const handedness = axis === 1 ? -1 : 1;
  const sideOf = (halfEdge: number): number => handedness * Math.sign(normals[3 * faceOf(halfEdge) + axis]);
  // The front of a closed surface hides all of its back.
  const hasHiddenBack = isClosed(mesh);
  const onward = new Map<number, number[]>();
  for (let halfEdge = 0; halfEdge < indices.length; halfEdge++) {
    const side = sideOf(halfEdge);
    if (side === 0 || (side < 0 && hasHiddenBack)) continue;
    const twin = twinOf(across, halfEdge);
    if (twin >= 0 && sideOf(twin) === (indices[twin] === indices[halfEdge] ? -side : side)) continue;
    const [from, to] = side > 0 ? [halfEdge, nextInFace(halfEdge)] : [nextInFace(halfEdge), halfEdge];
    if (!onward.get(indices[from])?.push(indices[to])) onward.set(indices[from], [indices[to]]);
  }
  const loops: number[][] = [];
  for (const ends of onward.values())
    while (ends.length > 0) {
      const loop: number[] = [];
      for (let vertex = ends.pop(); vertex !== undefined; vertex = onward.get(vertex)?.pop()) loop.push(vertex);
      loops.push(loop);
    }
  return loops;
}

/** Where two shadows overlap and where they do not, in the coordinates of `PICTURE_AXES`. */
export async function overlayShadows(a: Mesh, b: Mesh, axis: number): Promise<Overlay> {
  const [right, up] = PICTURE_AXES[axis];
  // The kernel gets numbers near 1, whatever the parts' size and place.
  const center = boxCenter(boundsOf(a));
  const size = Math.max(diagonalOf(a), diagonalOf(b)) || 1;
  const [loopsA, loopsB] = [a, b].map((mesh) => {
    const coordinate = (vertex: number, along: number): number =>
      (mesh.positions[3 * vertex + along] - center[along]) / size;
    return shadowLoops(mesh, axis).map((loop) =>
      loop.map((vertex): [number, number] => [coordinate(vertex, right), coordinate(vertex, up)]),
    );
  });
  const restore = ({ area, paths }: Figure): Figure => ({
    area: area * size * size,
    paths: paths.map((path) => path.map(([x, y]) => [x * size + center[right], y * size + center[up]])),
  });
  const { both, onlyA, onlyB } = await overlay(loopsA, loopsB);
  return { both: restore(both), onlyA: restore(onlyA), onlyB: restore(onlyB) };
}

export function perimeterOf({ paths }: Figure): number {
  let length = 0;
  for (const path of paths)
    for (const [i, [x, y]] of path.entries()) {
      const [nextX, nextY] = path[(i + 1) % path.length];
      length += Math.hypot(nextX - x, nextY - y);
    }
  return length;
}
