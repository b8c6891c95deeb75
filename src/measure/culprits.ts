// Where a part is not as asserted, for failed checks that are about its design and not about defects of its mesh.

import { groupAt } from '../geometry/arrays.ts';
import { boxAround, emptyBox, growBox, placeOf } from '../geometry/box.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { boundsOf, epsilonOf } from '../mesh/bounds.ts';
import { trianglesOf } from '../mesh/copies.ts';
import { type Mesh, vertexCount } from '../mesh/mesh.ts';
import { shellFaces } from '../mesh/shells.ts';
import type { Range } from '../report/checks.ts';
import type { Check, Finding, Place } from '../report/report.ts';
import { formatNumber, formatValue, plural } from '../report/text.ts';
import type { Body } from './bodies.ts';
import { featuredMesh } from './features/fields.ts';
import { meshFields } from './mesh-fields.ts';

export interface Culprit {
  finding: Finding;
  /** Its surface, nine numbers to a triangle, if it is more than a point. */
  triangles?: number[];
}

const MOST_CULPRITS = 10;

function culprit(code: string, message: string, hint: string, place: Place, triangles?: number[]): Culprit {
  return { finding: { code, severity: 'error', message, hint, count: 1, ...place }, triangles };
}

async function thinnestWall(mesh: Mesh): Promise<Culprit[]> {
  const [{ leastThickness }, { wallSolid }] = await Promise.all([
    import('./thickness/least.ts'),
    import('./wall-solid.ts'),
  ]);
  const least = leastThickness(await wallSolid(mesh));
  if (!least) return [];
  const message = `The thinnest wall is ${formatNumber(least.thickness)}`;
  const hint = 'meshcheck inspect thickness shows every thin patch.';
  return [culprit('THIN_WALL', message, hint, placeOf(boxAround(least.points.flat())))];
}

function exception({ actual }: Check, code: string, message: string): Culprit[] {
  const [point] = Object.values(actual as Record<string, Vec3>);
  const hint = 'meshcheck inspect section through this point shows what is there.';
  return [culprit(code, message, hint, placeOf(boxAround(point)))];
}

/** The items that a failed pattern names or, where only their number was asserted, all of them. */
async function features(mesh: Mesh, { found }: Check, kind: 'holes' | 'bosses' | 'fillets'): Promise<Culprit[]> {
  const [{ featuresOf }, { facesOfFacets, facetsOf }, solid] = await Promise.all([
    import('./features/features.ts'),
    import('./fit/facets.ts'),
    featuredMesh(mesh),
  ]);
  const { items, members } = featuresOf(solid)[kind];
  const noun = { holes: 'hole', bosses: 'boss', fillets: 'fillet' }[kind];
  const hint = `meshcheck inspect features lists every ${noun}.`;
  return (found ?? items.map((_, index) => ({ index }))).slice(0, MOST_CULPRITS).map(({ index, ...traits }) => {
    const item = items[index];
    const size = 'radius' in item ? { radius: item.radius } : { diameter: item.diameter };
    const triangles = trianglesOf(solid, facesOfFacets(facetsOf(solid), members[index]));
    const message = `A ${noun} with ${formatValue({ ...size, ...traits })}`;
    return culprit('FEATURE_MISMATCH', message, hint, placeOf(boxAround(triangles), item.center), triangles);
  });
}

function bodies(mesh: Mesh, chosen: Body[]): Culprit[] {
  return chosen.slice(0, MOST_CULPRITS).map(({ id, kind, face_count, volume, bbox_min, bbox_max }) => {
    const size = `${plural(face_count, 'face')}${volume === null ? '' : ` and volume ${formatNumber(Math.abs(volume))}`}`;
    const hint = 'Join or remove a body that is not meant. meshcheck inspect lists them all.';
    const place = placeOf({ min: bbox_min, max: bbox_max });
    const message = `A ${kind === 'void' ? 'sealed cavity' : 'body'} of ${size}`;
    return culprit('BODY_MISMATCH', message, hint, place, trianglesOf(mesh, groupAt(shellFaces(mesh), id)));
  });
}

/** Where there are too many bodies, the smallest are the likeliest strays. */
function surplus(all: Body[], { expected }: Check): Body[] {
  const allowed = typeof expected === 'number' ? expected : ((expected as { max?: number }).max ?? Infinity);
  return all.slice(allowed);
}

/** The sides of the bounding box along each axis that is off, each at the vertices that reach it. */
function extremes(mesh: Mesh, check: Check, ends: ('min' | 'max')[]): Culprit[] {
  const { expected, actual, tolerance } = check as Check & { expected: Vec3 | Range; actual: Vec3 };
  const { min = -Infinity, max = Infinity } = Array.isArray(expected) ? { min: expected, max: expected } : expected;
  const on = (value: number | number[] = 0, axis = 0): number => (typeof value === 'number' ? value : value[axis]);
  const isOff = (axis: number): boolean =>
    Math.max(on(min, axis) - actual[axis], actual[axis] - on(max, axis)) > on(tolerance, axis);
  const epsilon = epsilonOf(mesh);
  return [0, 1, 2].filter(isOff).flatMap((axis) =>
    ends.map((end) => {
      const [reach, box] = [boundsOf(mesh)[end][axis], emptyBox()];
      for (let vertex = 0; vertex < vertexCount(mesh); vertex++)
        if (Math.abs(mesh.positions[3 * vertex + axis] - reach) <= epsilon) growBox(box, mesh.positions, vertex);
      const message = `The part ${end === 'min' ? 'starts' : 'ends'} at ${'xyz'[axis]} = ${formatNumber(reach)}`;
      return culprit('SIZE_MISMATCH', message, 'Check that dimension, the units and the pose.', placeOf(box));
    }),
  );
}

const largestFirst = async (mesh: Mesh, ...kinds: Body['kind'][]): Promise<Body[]> =>
  (await meshFields.bodies.value(mesh)).filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));

const BY_CHECK: Partial<Record<string, (mesh: Mesh, check: Check) => Culprit[] | Promise<Culprit[]>>> = {
  min_thickness: thinnestWall,
  solid_at: (_, check) => exception(check, 'MISSING_MATERIAL', 'No material where it is asserted'),
  empty_at: (_, check) => exception(check, 'EXTRA_MATERIAL', 'Material where none is allowed'),
  holes: (mesh, check) => features(mesh, check, 'holes'),
  hole_count: (mesh, check) => features(mesh, check, 'holes'),
  bosses: (mesh, check) => features(mesh, check, 'bosses'),
  boss_count: (mesh, check) => features(mesh, check, 'bosses'),
  fillets: (mesh, check) => features(mesh, check, 'fillets'),
  fillet_count: (mesh, check) => features(mesh, check, 'fillets'),
  body_count: async (mesh, check) => bodies(mesh, surplus(await largestFirst(mesh), check)),
  solid_count: async (mesh, check) => bodies(mesh, surplus(await largestFirst(mesh, 'solid'), check)),
  void_count: async (mesh, check) => bodies(mesh, surplus(await largestFirst(mesh, 'void'), check)),
  async bodies(mesh, { found = [] }) {
    const all = await largestFirst(mesh);
    return bodies(
      mesh,
      found.map(({ index }) => all[index]),
    );
  },
  bbox_min: (mesh, check) => extremes(mesh, check, ['min']),
  bbox_max: (mesh, check) => extremes(mesh, check, ['max']),
  bbox_extents: (mesh, check) => extremes(mesh, check, ['max', 'min']),
};

/** Each place once, however many of the failed checks point to it. */
export async function culpritsOf(mesh: Mesh, failed: Check[]): Promise<Culprit[]> {
  const measured = failed.filter(({ actual }) => actual !== null);
  const all = (await Promise.all(measured.map((check) => BY_CHECK[check.name]?.(mesh, check) ?? []))).flat();
  const keyOf = ({ finding: { code, bbox_min, bbox_max } }: Culprit): string => `${code} ${bbox_min} ${bbox_max}`;
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}
