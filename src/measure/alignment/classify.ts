// The simplest kind of map, and the smallest such map, under which one surface is the other.
import { NearestSearch } from '../../geometry/nearest.ts';
import {
  columnOf,
  compose,
  determinant,
  fromColumns,
  IDENTITY,
  invert,
  scaling,
  type Transform,
  transformPoint,
  transformPoints,
  translation,
} from '../../geometry/transform.ts';
import { norm, subtract, times, type Vec3 } from '../../geometry/vector.ts';
import { boundsOf, diagonalOf, epsilonOf } from '../../mesh/bounds.ts';
import { transformMesh } from '../../mesh/copies.ts';
import { isClosed } from '../../mesh/edges.ts';
import { faceTree, surfaceArea } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { agreementOf, type Interval } from '../distance/hausdorff.ts';
import { massOf } from '../mass.ts';
import { missOf, probePoints, smallestFirst } from './probes.ts';
import type { Freedom } from './refine.ts';
import { affineForm, similarityForm, surfaceSpread } from './standard-form.ts';
import { swing, type Turns, turnsBetween } from './turns.ts';

export type Classification =
  'identical' | 'translation' | 'rotation' | 'rigid' | 'similarity' | 'mirrored' | 'affine' | 'deformed';

export interface Match {
  classification: Classification;
  /** Takes A onto B; null if they are deformed. */
  transform: Transform | null;
}

/** A guess made from moments and corners may be off by this many tolerances. */
const SLACK = 4;
/** No more guesses of one kind than this are fitted and proved. */
const MOST_PROOFS = 24;
const LEAST_SQUARES = [Infinity, Infinity, Infinity];

/** Puts guesses to ever harder tests, and remembers the points that refuted the earlier ones. */
class Trial {
  /** The user's tolerance and rounding, at B's size. */
  readonly allowance: number;
  private readonly a: Mesh;
  private readonly b: Mesh;
  private readonly tolerance: number;
  private readonly onA: NearestSearch;
  private readonly onB: NearestSearch;
  private readonly probes: Vec3[];
  private readonly counterExamples: { point: Vec3; mesh: Mesh }[] = [];

  constructor(a: Mesh, b: Mesh, tolerance: number, { witness }: Interval) {
    this.a = a;
    this.b = b;
    this.tolerance = tolerance;
    this.allowance = tolerance + (epsilonOf(a) * diagonalOf(b)) / diagonalOf(a) + epsilonOf(b);
    this.onA = new NearestSearch(faceTree(a));
    this.onB = new NearestSearch(faceTree(b));
    this.probes = probePoints(a, 24);
    if (witness) this.counterExamples.push({ point: witness.point, mesh: witness.side.source });
  }

  /** The first of the guesses that, once fitted, makes the surfaces agree. `prepare` gives the start of the fit. */
  async firstProved(guesses: Transform[], freedom: Freedom, prepare = (m: Transform) => m): Promise<Transform | null> {
    const { a, b, allowance } = this;
    let proofs = 0;
    for (const guess of guesses) {
      if (this.isRefuted(guess, (proofs === 0 ? SLACK : 2) * allowance)) continue;
      if (this.probes.some((point) => missOf(point, guess, this.onB, 2 * SLACK * allowance) === Infinity)) continue;
      if (proofs++ === MOST_PROOFS) break;
      const { refine } = await import('./refine.ts');
      const fit = refine(prepare(guess), probePoints(a, 400), b, freedom, LEAST_SQUARES);
      if (!this.isRefuted(fit, 1.5 * allowance) && this.isProved(fit)) return fit;
    }
    return null;
  }

  private isRefuted(transform: Transform, limit: number): boolean {
    const back = invert(transform);
    const stretchBack = Math.max(...[0, 1, 2].map((column) => norm(columnOf(back, column))));
    return this.counterExamples.some(({ point, mesh }) =>
      mesh === this.a
        ? missOf(point, transform, this.onB, limit) === Infinity
        : missOf(point, back, this.onA, limit * stretchBack) === Infinity,
    );
  }

  private isProved(transform: Transform): boolean {
    const moved = transformMesh(this.a, transform);
    const { agrees, counterExample } = agreementOf(moved, this.b, this.tolerance + epsilonOf(moved, this.b));
    if (counterExample?.mesh === this.b) this.counterExamples.push(counterExample);
    else if (counterExample) {
      const point = transformPoint(invert(transform), counterExample.point);
      this.counterExamples.push({ point, mesh: this.a });
    }
    return agrees;
  }
}

function turnsBetweenForms(a: Mesh, formA: Transform, b: Mesh, formB: Transform, allowance: number): Turns {
  const inForm = ({ positions }: Mesh, form: Transform): Float64Array =>
    transformPoints(form, positions, new Float64Array(positions.length));
  const stretch = Math.max(...[0, 1, 2].map((column) => norm(columnOf(formB, column))));
  return turnsBetween(inForm(a, formA), inForm(b, formB), SLACK * allowance * stretch);
}

/** The least turns that lay a principal axis on its partner: the smallest motion, where any spin about it will do. */
async function swingsOf(a: Mesh, b: Mesh): Promise<Transform[]> {
  const { principalAxes } = await import('../../geometry/eigen.ts');
  const [from, to] = [a, b].map((mesh) => principalAxes(surfaceSpread(mesh).covariance).axes);
  return [0, 2].flatMap((axis) => [1, -1].map((sign) => swing(from[axis], times(to[axis], sign))));
}

/** Stretches A's box onto B's: the usual affine map, which needs no moments. */
function boxOntoBox(a: Mesh, b: Mesh): Transform {
  const [from, to] = [a, b].map((mesh) => {
    const { min, max } = boundsOf(mesh);
    const [x, y, z] = subtract(max, min).map((extent) => (extent > epsilonOf(mesh) ? extent : 1));
    return fromColumns([x, 0, 0], [0, y, 0], [0, 0, z], min);
  });
  return compose(to, invert(from));
}

/** Whether the measures that no rigid motion changes are the same, but for what moving by `slack` could do. */
function weighAlike(a: Mesh, b: Mesh, slack: number): boolean {
  const volumeGap = isClosed(a) && isClosed(b) ? Math.abs(massOf(a).signedVolume - massOf(b).signedVolume) : 0;
  return Math.abs(surfaceSpread(a).radius - surfaceSpread(b).radius) <= slack && volumeGap <= slack * surfaceArea(b);
}

/** Yields, simplest first, each class with its proved map or null. Nothing is computed before it is needed. */
async function* attempts(a: Mesh, b: Mesh, tolerance: number, trial: Trial): AsyncGenerator<Match> {
  const [from, to] = [a, b].map(surfaceSpread);
  const slack = SLACK * trial.allowance;
  const attempt = async (
    classification: Classification,
    ...test: Parameters<Trial['firstProved']>
  ): Promise<Match> => ({ classification, transform: await trial.firstProved(...test) });
  const placed = (turns: Transform[], scale: number): Transform[] =>
    smallestFirst(turns).map((turn) =>
      compose(compose(translation(to.center), scaling(scale)), compose(turn, translation(times(from.center, -1)))),
    );
  const isSameSize = Math.abs(to.radius - from.radius) <= slack;
  const shifts = [...placed([IDENTITY], 1), translation(subtract(boundsOf(b).min, boundsOf(a).min))];
  yield attempt('translation', shifts, 'translation');

  const { proper, mirrored, isComplete } = turnsBetweenForms(
    a,
    similarityForm(a),
    b,
    similarityForm(b),
    trial.allowance,
  );
  const turns = proper.length > 0 ? [IDENTITY, ...(await swingsOf(a, b)), ...proper] : [];
  const motions = isSameSize ? placed(turns, 1) : [];
  const aboutOrigin = (motion: Transform): Transform => [...motion.slice(0, 12), 0, 0, 0, 1];
  const keepsOrigin = (motion: Transform): boolean =>
    norm(columnOf(motion, 3)) <= slack * (1 + norm(from.center) / from.radius);
  yield attempt('rotation', motions.filter(keepsOrigin), 'rotation', aboutOrigin);
  yield attempt('rigid', motions, 'rigid');
  // Surfaces that agree only within a tolerance need not have the same corners.
  if (
    Math.abs(to.radius / from.radius - 1) < 0.05 &&
    (tolerance > epsilonOf(a, b) || (!isComplete && weighAlike(a, b, slack)))
  ) {
    const { bestRigidFit } = await import('./align.ts');
    const fit = [bestRigidFit(a, b, trial.allowance)];
    yield attempt('rotation', fit.filter(keepsOrigin), 'rotation', aboutOrigin);
    yield attempt('rigid', fit, 'rigid');
  }
  yield attempt('similarity', placed(turns, to.radius / from.radius), 'similarity');
  if (isSameSize) yield attempt('mirrored', placed(mirrored, 1), 'rigid');
  yield attempt('mirrored', placed(mirrored, to.radius / from.radius), 'similarity');

  const [formA, formB] = [a, b].map(affineForm);
  const maps = [boxOntoBox(a, b)];
  if (formA && formB) {
    const { proper, mirrored } = turnsBetweenForms(a, formA, b, formB, trial.allowance);
    maps.push(...[...proper, ...mirrored].map((turn) => compose(invert(formB), compose(turn, formA))));
  }
  for (const sign of [1, -1])
    yield attempt('affine', smallestFirst(maps.filter((map) => sign * determinant(map) > 0)), 'affine');
}

/** A class is given only if, under its map, the surfaces agree everywhere, facing included. */
export async function classify(a: Mesh, b: Mesh, inPlace: Interval, tolerance = 0): Promise<Match> {
  const allowed = tolerance + epsilonOf(a, b);
  if (inPlace.lower <= allowed && agreementOf(a, b, allowed, inPlace).agrees)
    return { classification: 'identical', transform: IDENTITY };
  if (surfaceSpread(a).radius > 0 && surfaceSpread(b).radius > 0)
    for await (const match of attempts(a, b, tolerance, new Trial(a, b, tolerance, inPlace)))
      if (match.transform) return match;
  return { classification: 'deformed', transform: null };
}
