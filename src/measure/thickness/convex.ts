// Convex bodies, which need no search for what their shape rules out. A plate of many small parts is mostly such.
import { boxCenter, boxDiagonal } from '../../geometry/box.ts';
import { toRadians } from '../../geometry/vector.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { shellRoom } from '../../mesh/shell-room.ts';
import { shellBoxes, shellsOf } from '../../mesh/shells.ts';
import { shellKinds } from '../shell-kinds.ts';
import { surfaceOf } from '../surface.ts';
import { turnBetween } from './creases.ts';
import { type Side, WALL_DEGREES } from './reading.ts';

/** What all the concave edges of a convex shell may turn by together, for rounding. */
const MOST_HOLLOW_DEGREES = 1;
/** The planes of two opposite faces close in by no more than this over a unit of length. */
const MOST_TAPER = 2 * Math.sin(toRadians(WALL_DEGREES / 2));

/** A sliver could hide a fold, so a shell that has any is not taken to be convex. */
const convexShells = derived((mesh): boolean[] => {
  const { across } = edgesOf(mesh);
  const { normals, isSliver } = surfaceOf(mesh);
  const { labels, count } = shellsOf(mesh);
  const hollowTurns = new Float64Array(count);
  for (let halfEdge = 0; halfEdge < across.length; halfEdge++) {
    const shell = labels[faceOf(halfEdge)];
    if (isSliver[faceOf(halfEdge)]) hollowTurns[shell] = Infinity;
    else if (across[halfEdge] > halfEdge && hollowTurns[shell] < MOST_HOLLOW_DEGREES)
      hollowTurns[shell] -= Math.min(turnBetween(mesh, normals, halfEdge, across[halfEdge]), 0);
  }
  return Array.from(hollowTurns, (degrees) => degrees < MOST_HOLLOW_DEGREES);
});

/** No wall of a convex shell is thinner than this: the ball in its middle, less the taper out to its corners. */
function wallFloors(mesh: Mesh): number[] {
  const { positions, indices } = mesh;
  const { normals } = surfaceOf(mesh);
  const { labels } = shellsOf(mesh);
  const boxes = shellBoxes(mesh);
  const centers = boxes.map(boxCenter);
  const radii = new Float64Array(boxes.length).fill(Infinity);
  for (let face = 0; face < labels.length; face++) {
    const shell = labels[face];
    if (shell < 0) continue;
    let height = 0;
    for (let axis = 0; axis < 3; axis++)
      height += normals[3 * face + axis] * (positions[3 * indices[3 * face] + axis] - centers[shell][axis]);
    if (height < radii[shell]) radii[shell] = height;
  }
  return boxes.map((box, shell) => 2 * radii[shell] - (MOST_TAPER * boxDiagonal(box)) / 2);
}

/** For each shell, whether it is sure to have no reading under `far`, through its own material or the air round it. */
export function clearShells(mesh: Mesh, side: Side, far: number): boolean[] {
  const convex = convexShells(mesh);
  if (!convex.includes(true)) return convex;
  const room = shellRoom(mesh);
  if (side < 0) return convex.map((isConvex, shell) => isConvex && room[shell] >= far);
  const floors = wallFloors(mesh);
  const hasCavities = shellKinds(mesh).includes('void');
  return convex.map((isConvex, shell) => isConvex && floors[shell] >= far && (!hasCavities || room[shell] > 0));
}
