import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { boxAround, placeOf } from '../src/geometry/box.ts';
import { fansOf } from '../src/geometry/polygon.ts';
import { type Fit, fitSelection } from '../src/measure/fit/fit.ts';
import type { ShapeKind } from '../src/measure/fit/shapes.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { requireSurface } from '../src/measure/select.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { boxOfSelection, regionSchema, type Selection } from '../src/mesh/region.ts';
import { drawScene, type Mark, type Scene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { type Field, field, type Kind } from '../src/report/fields.ts';
import type { Finding } from '../src/report/report.ts';
import { formatNumber, formatPercent, formatVector } from '../src/report/text.ts';

interface Subject {
  kind: ShapeKind;
  fit: Fit | null;
}

const KINDS: ShapeKind[] = ['plane', 'sphere', 'cylinder'];

/** A value that only some kinds of shape have. `errorOf` bounds it, where the file's precision alone does not. */
function fitted<Value>(
  shape: Kind,
  description: string,
  kinds: ShapeKind[],
  value: (fit: Fit) => Value,
  errorOf?: (fit: Fit) => number,
): Field<Subject, Value | null> {
  return field(shape, description, ({ kind, fit }: Subject) => (fit && kinds.includes(kind) ? value(fit) : null), {
    whyNull: ({ kind, fit }) => (fit ? `A ${kind} has no such value.` : `No ${kind} fits the region.`),
    confidence:
      errorOf &&
      (({ fit }) => ({
        tier: fit?.isExact ? 'exact' : 'estimated',
        error_abs: fit ? errorOf(fit) : 0,
        basis: "least squares on the facets' corners",
      })),
  });
}

const ROUND: ShapeKind[] = ['sphere', 'cylinder'];
const shift = ({ error }: Fit): number => error;
const tilt = ({ error, reach }: Fit): number => error / reach;

const fields = {
  kind: field('text', 'The shape that was asked for', ({ kind }: Subject) => kind),
  fits: field('flag', 'Some of the region is of that shape', ({ fit }: Subject) => fit !== null),
  radius: fitted('length', "Through the facets' corners", ROUND, ({ radius }) => radius, shift),
  diameter: fitted(
    'length',
    'Twice the radius',
    ROUND,
    ({ radius }) => 2 * radius,
    (fit) => 2 * shift(fit),
  ),
  center: fitted('position', "The sphere's centre", ['sphere'], ({ point }) => point, shift),
  point: fitted(
    'position',
    'On the plane or the axis, at the middle of the surface used',
    ['plane', 'cylinder'],
    ({ point }) => point,
    shift,
  ),
  normal: fitted('direction', "The plane's outward normal", ['plane'], ({ axis }) => axis, tilt),
  axis: fitted('axis', "The cylinder's axis", ['cylinder'], ({ axis }) => axis, tilt),
  concave: fitted('flag', 'It is a bore or a socket, not a shaft or a ball', ROUND, ({ isConcave }) => isConcave),
  residual_rms: fitted('length', 'RMS distance of the corners from the shape', KINDS, (fit) => fit.residualRms),
  residual_max: fitted('length', 'Greatest distance of a corner from the shape', KINDS, (fit) => fit.residualMax),
  area_used: fitted('area', 'The area in the region that lies on the shape', KINDS, ({ area }) => area),
  share_used: fitted('ratio', "Its share of the region's area", KINDS, ({ share }) => share),
};

function describe({ kind, point, axis, radius, share, residualRms }: Fit): string {
  const shapes = {
    plane: `plane through ${formatVector(point)} facing ${formatVector(axis)}`,
    sphere: `sphere of radius ${formatNumber(radius)} at ${formatVector(point)}`,
    cylinder: `cylinder of radius ${formatNumber(radius)} along ${formatVector(axis)}`,
  };
  return `${shapes[kind]}, on ${formatPercent(share)} of the region, residual ${residualRms.toPrecision(2)}`;
}

function noFit(selection: Selection, kind: ShapeKind): Finding {
  return {
    code: 'NO_FIT',
    severity: 'error',
    message: `No part of the region is a ${kind}`,
    hint: 'Try another kind or region. meshcheck inspect features finds holes, bosses and fillets without one.',
    count: selection.faces.length,
    ...placeOf(boxOfSelection(selection)),
  };
}

function sceneOf(mesh: Mesh, selection: Selection, fit: Fit | null): Scene {
  const trianglesOf = (faces: number[]): Float64Array => fansOf(faces.flatMap(selection.partsOf));
  const used = new Set(fit?.faces);
  const unused = trianglesOf([...selection.faces].filter((face) => !used.has(face)));
  const marks: Mark[] = [];
  if (fit) marks.push({ label: `on the ${fit.kind}`, color: 'green', triangles: trianglesOf(fit.faces) });
  if (unused.length > 0)
    marks.push({ label: 'in the region, not used', color: fit ? 'yellow' : 'red', triangles: unused });
  return { layers: [{ mesh, marks }], closeUp: { box: boxAround(marks[0].triangles ?? []) }, colorMode: 'plain' };
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    region: regionSchema,
    kind: z.enum(['plane', 'sphere', 'cylinder']).meta({ description: 'The shape to fit' }),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: `inspect fit bracket.stl --kind cylinder --region '{"kind": "sphere", "center": [45, 10, 2], "radius": 6}'`,
  fields,
  picture: 'on_request',

  async run({ file_path, region, kind, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Fitting');
    const selection = await requireSurface(mesh, region);
    const fit = fitSelection(mesh, selection, kind);
    // Unless the expectations say whether it should fit, finding nothing is a failure.
    const fails = !fit && expectations?.expected.fits === undefined;
    const report = await buildReport(
      fields,
      { kind, fit },
      {
        scale: scaleOf(mesh),
        expectations,
        checks: fails ? [checkEqual('fits', true, false)] : [],
        findings: [...mesh.source.findings, ...(fails ? [noFit(selection, kind)] : [])],
        headline: () => `${mesh.source.name}: ${fit ? describe(fit) : `no ${kind} fits the region`}`,
      },
    );
    return { report, draw: () => drawScene(sceneOf(mesh, selection, fit), report) };
  },

  view(report) {
    const names = (Object.keys(fields) as (keyof typeof fields)[]).filter((name) => report[name] !== null);
    return report.fits ? [{ rows: names.filter((name) => name !== 'fits').map((name) => [name, report[name]]) }] : [];
  },
});
