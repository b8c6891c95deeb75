import { addScaled, cross, dot, times, toDegrees, toRadians, type Vec3 } from '../geometry/vector.ts';
import type { UpAxis } from '../mesh/units.ts';
import { MeshcheckError } from '../report/errors.ts';

/** Where a camera stands. Azimuth turns from the front towards the right, and elevation up; both are in degrees. */
export interface View {
  name: string;
  azimuth: number;
  elevation: number;
  /** Unit vectors: the picture's right and up, and the way from the part to the camera. */
  right: Vec3;
  up: Vec3;
  toward: Vec3;
}

const ANGLES = new Map<string, [azimuth: number, elevation: number]>([
  ['iso', [45, 30]],
  ['iso_back', [225, 30]],
  ['iso_below', [225, -30]],
  ['front', [0, 0]],
  ['back', [180, 0]],
  ['right', [90, 0]],
  ['left', [270, 0]],
  ['top', [0, 90]],
  ['bottom', [0, -90]],
]);

export const VIEW_NAMES = [...ANGLES.keys()];
export const DEFAULT_VIEWS = ['iso', 'front', 'top', 'right'];

/** The directions of a part's right side, front and top. */
// biome-ignore format: a table
const SIDES: Record<UpAxis, [Vec3, Vec3, Vec3]> = {
  x: [[0, 1, 0], [0, 0, -1], [1, 0, 0]],
  y: [[1, 0, 0], [0, 0, 1], [0, 1, 0]],
  z: [[1, 0, 0], [0, -1, 0], [0, 0, 1]],
};

/** a turned towards b, exactly at right angles. */
function turned(a: Vec3, b: Vec3, degrees: number): Vec3 {
  const snap = (x: number): number => (Math.abs(x) < 1e-12 ? 0 : x);
  return addScaled(times(a, snap(Math.cos(toRadians(degrees)))), b, snap(Math.sin(toRadians(degrees))));
}

export function viewAt(name: string, azimuth: number, elevation: number, upAxis: UpAxis): View {
  const [side, front, top] = SIDES[upAxis];
  const right = turned(side, front, -azimuth);
  const toward = turned(turned(front, side, azimuth), top, elevation);
  return { name, azimuth, elevation, right, up: cross(toward, right), toward };
}

/** The upright view from the side that a unit vector points to. */
export function viewFrom(name: string, toward: Vec3, upAxis: UpAxis): View {
  const [side, front, top] = SIDES[upAxis].map((axis) => dot(axis, toward));
  const level = Math.hypot(side, front);
  return viewAt(name, level < 1e-9 ? 0 : toDegrees(Math.atan2(side, front)), toDegrees(Math.atan2(top, level)), upAxis);
}

/** A view by its name, or as `AZIMUTH:ELEVATION`. */
export function viewNamed(text: string, upAxis: UpAxis): View {
  const name = text.trim().toLowerCase();
  const angles = ANGLES.get(name.replace('-', '_'));
  if (angles) return viewAt(name.replace('-', '_'), ...angles, upAxis);
  const [, azimuth, elevation] = /^([+-]?\d{1,3}(?:\.\d+)?):([+-]?\d{1,2}(?:\.\d+)?)$/.exec(name)?.map(Number) ?? [];
  if (Math.abs(elevation) <= 90) return viewAt(`az${azimuth}_el${elevation}`, azimuth, elevation, upAxis);
  throw new MeshcheckError(
    'INVALID_VIEW',
    `There is no view ${JSON.stringify(text)}.`,
    `Use ${VIEW_NAMES.join(', ')}, or AZIMUTH:ELEVATION in degrees, such as 30:20, with an elevation from -90 to 90.`,
  );
}

export function titleOf({ name, azimuth, elevation }: View): string {
  if (name.startsWith('az')) return `Azimuth ${azimuth}°, elevation ${elevation}°`;
  return name.replace('_', ' ');
}

/** Views from all round that are square to no axis, the most familiar first. */
export function slantedViews(name: string, upAxis: UpAxis): View[] {
  return [28, 55, -28, -55].flatMap((elevation) =>
    [30, 330, 60, 300, 120, 240, 150, 210].map((azimuth) => viewAt(name, azimuth, elevation, upAxis)),
  );
}

/** Two views of a cut with this unit normal: at a slant, and straight on. */
export function viewsOfCut(normal: Vec3, upAxis: UpAxis): View[] {
  const views = slantedViews('cutaway', upAxis);
  const slanted = views.find(({ toward }) => Math.abs(dot(toward, normal) - 0.8) < 0.1) ?? views[0];
  return [slanted, viewFrom('cut_face', normal, upAxis)];
}
