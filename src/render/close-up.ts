// Finds a camera from which a small part of a scene really shows.
import { type Box, boxCenter, boxDiagonal, padBox } from '../geometry/box.ts';
import { clipPolygon } from '../geometry/polygon.ts';
import { type Hit, RaySearch } from '../geometry/rays.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  midpoint,
  normalize,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../geometry/vector.ts';
import { diagonalOf, epsilonOf } from '../mesh/bounds.ts';
import { faceTree } from '../mesh/faces.ts';
import { faceCorners, type Mesh } from '../mesh/mesh.ts';
import type { Scene } from './scene.ts';
import { type Framing, frame, type Plane } from './tile/camera.ts';
import type { Overlay } from './tile/marks.ts';
import { slantedViews, type View, viewAt, viewFrom } from './views.ts';

const MOST_TARGETS = 48;
/** When the best view sees less than this share of each kind of target, what hides them is cut away. */
const ENOUGH_SEEN = 0.3;

/** A point that should show, and the normal of its face if it has one. */
interface Target {
  point: Vec3;
  normal?: Vec3;
}

const evenlyFrom = <Item>(items: Item[]): Item[] =>
  items.filter((_, i) => i % Math.ceil(items.length / MOST_TARGETS) === 0);

/** Whether the box round the points at three offsets meets another. */
function reaches({ min, max }: Box, points: ArrayLike<number>, a: number, b: number, c: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (Math.max(points[a + axis], points[b + axis], points[c + axis]) < min[axis]) return false;
    if (Math.min(points[a + axis], points[b + axis], points[c + axis]) > max[axis]) return false;
  }
  return true;
}

/** Points spread over the part of a triangle that is in a box. */
function targetsOn(corners: Vec3[], box: Box): Target[] {
  let inside = corners;
  for (let axis = 0; axis < 3; axis++) {
    const inward: Vec3 = [0, 0, 0];
    inward[axis] = 1;
    inside = clipPolygon(clipPolygon(inside, box.min, inward), box.max, times(inward, -1));
  }
  if (inside.length === 0) return [];
  const center = times(inside.reduce(add), 1 / inside.length);
  const normal = normalize(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
  return inside.map((corner) => ({ point: midpoint(corner, center), normal }));
}

function spotTargets(spots: Vec3[], box: Box): Target[] {
  return spots.filter((point) => reaches(box, point, 0, 0, 0)).map((point) => ({ point }));
}

function middlesOf(segments: ArrayLike<number>): Vec3[] {
  return Array.from({ length: segments.length / 6 }, (_, i) =>
    midpoint(vectorAt(segments, 2 * i), vectorAt(segments, 2 * i + 1)),
  );
}

function areaTargets({ triangles }: Overlay, box: Box): Target[] {
  const near: number[] = [];
  for (let a = 0; a < triangles.length; a += 9) if (reaches(box, triangles, a, a + 3, a + 6)) near.push(a / 3);
  return evenlyFrom(near).flatMap((first) =>
    targetsOn(
      [0, 1, 2].map((k) => vectorAt(triangles, first + k)),
      box,
    ),
  );
}

function surfaceTargets(mesh: Mesh, box: Box): Target[] {
  const { positions, indices } = mesh;
  const near: number[] = [];
  for (let a = 0; a < indices.length; a += 3)
    if (reaches(box, positions, 3 * indices[a], 3 * indices[a + 1], 3 * indices[a + 2])) near.push(a / 3);
  return evenlyFrom(near).flatMap((face) => targetsOn(faceCorners(mesh, face), box));
}

/** What the box holds, the most exact first: marked lines, then marked areas and points or else bare surface. */
function targetsIn(box: Box, meshes: Mesh[], overlays: Overlay[]): Target[][] {
  const lines = overlays.flatMap(({ segments = [] }) => spotTargets(middlesOf(segments), box));
  const marked = overlays.flatMap((overlay) => [
    ...areaTargets(overlay, box),
    ...spotTargets(overlay.points ?? [], box),
  ]);
  const rest = marked.length + lines.length > 0 ? marked : meshes.flatMap((mesh) => surfaceTargets(mesh, box));
  const groups = [lines, rest].filter(({ length }) => length > 0).map(evenlyFrom);
  return groups.length > 0 ? groups : [[{ point: boxCenter(box) }]];
}

/** Slanted views first, since they show depth. */
function candidateViews({ up }: Mesh, facing?: Vec3): View[] {
  if (!facing)
    return [...slantedViews('close-up', up), ...[85, -85].map((elevation) => viewAt('close-up', 0, elevation, up))];
  const straight = viewFrom('close-up', normalize(facing), up);
  const tilted = (amount: number): View[] =>
    [
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ].map(([x, y]) => {
      const toward = addScaled(addScaled(straight.toward, straight.right, amount * x), straight.up, amount * y);
      return viewFrom('close-up', normalize(toward), up);
    });
  return [...tilted(0.35), straight, ...tilted(0.9)];
}

/** The framing of a box from one side, with enough round it to recognise the place. */
export function frameBox(view: View, box: Box, meshes: Mesh[]): Framing {
  const whole = frame(
    view,
    meshes.map(({ positions }) => positions),
  );
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? box.max : box.min)[axis]),
  );
  const tight = frame(view, [corners]);
  const diagonal = Math.max(...meshes.map(diagonalOf));
  const size = boxDiagonal(box);
  const margin = size > 1e-4 * diagonal ? Math.max(0.5 * size, Math.min(16 * size, 0.08 * diagonal)) : 0.15 * diagonal;
  // The frame slides and shrinks to stay within the whole part, so that it wastes no room on emptiness.
  let { center } = tight;
  const [width, height] = (['width', 'height'] as const).map((side) => {
    const axis = side === 'width' ? view.right : view.up;
    const extent = Math.min(tight[side] + margin, Math.max(whole[side], tight[side]));
    const offset = dot(subtract(center, whole.center), axis);
    const excess = Math.min(Math.abs(offset) + (extent - whole[side]) / 2, (extent - tight[side]) / 2);
    center = addScaled(center, axis, -Math.sign(offset) * Math.max(excess, 0));
    return extent;
  });
  return { view, center, width, height, depth: Math.max(whole.depth, size) };
}

/** A view, perhaps with a cut, and how well the targets show in it. */
interface Candidate {
  view: View;
  cut?: Plane;
  seen: Target[];
}

/** Earlier candidates win unless a later one is clearly better. Faces count for less when seen at a glance. */
function bestOf(candidates: Candidate[]): Candidate {
  const scoreOf = ({ view, seen }: Candidate): number =>
    seen.reduce((sum, { normal }) => sum + (normal ? 0.2 + Math.min(Math.abs(dot(normal, view.toward)), 0.8) : 1), 0);
  return candidates.reduce((best, each) => (scoreOf(each) > 1.15 * scoreOf(best) ? each : best));
}

/**
 * Two cuts square to the axis nearest the camera: through the targets, and in the air before them. A target shows if
 * it faces air and whatever hid it is gone. One buried in material shows only through the cut face.
 */
function cutsFor(view: View, targets: Target[], obstacles: (Hit | undefined)[], slack: number): Candidate[] {
  const largest = Math.max(...view.toward.map(Math.abs));
  const axis = view.toward.findIndex((part) => Math.abs(part) === largest);
  const normal = view.toward.map((part, i) => (i === axis ? Math.sign(part) : 0)) as Vec3;
  const heights = targets.map(({ point }) => dot(point, normal));
  const ceilings = obstacles.map((hit, i) => heights[i] + largest * (hit?.distance ?? Infinity));
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const clear = Math.min(...ceilings.filter((ceiling) => ceiling > highest));
  return [(lowest + highest) / 2, (highest + clear) / 2].filter(Number.isFinite).map((height) => ({
    view,
    cut: { origin: times(normal, height + slack), normal },
    seen: targets.filter((_, i) => heights[i] <= height && ceilings[i] > height && !obstacles[i]?.isLeaving),
  }));
}

export function planCloseUp(
  { box, facing }: NonNullable<Scene['closeUp']>,
  meshes: Mesh[],
  overlays: Overlay[],
  cutaway?: Plane,
): { view: View; cut?: Plane } {
  const slack = 4 * epsilonOf(...meshes);
  const groups = targetsIn(padBox(box, slack), meshes, overlays);
  const targets = groups.flat();
  const views = candidateViews(meshes[0], facing ?? cutaway?.normal);
  if (cutaway) return { view: views[0], cut: cutaway };
  const searches = meshes.map((mesh) => new RaySearch(faceTree(mesh)));
  const obstacles = views.map(({ toward }) =>
    targets.map(({ point }) =>
      searches
        .flatMap((search) => search.firstHit(point, toward, slack) ?? [])
        .sort((a, b) => a.distance - b.distance)
        .at(0),
    ),
  );
  const open = bestOf(views.map((view, v) => ({ view, seen: targets.filter((_, i) => !obstacles[v][i]) })));
  const isSeen = (group: Target[]): boolean =>
    group.filter((each) => open.seen.includes(each)).length >= ENOUGH_SEEN * group.length;
  if (groups.some(isSeen)) return open;
  return bestOf(views.flatMap((view, v) => cutsFor(view, targets, obstacles[v], slack)));
}
