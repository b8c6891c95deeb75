import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions, sampleCount } from '../src/command/inputs.ts';
import { boxAround, padBox, placeOf } from '../src/geometry/box.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { type Displacement, measureDisplacement } from '../src/measure/changes/displacement.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { volumeOf } from '../src/measure/volume.ts';
import { surfaceArea } from '../src/mesh/faces.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { changeScene } from '../src/render/change-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { defaultConfidence, type FieldOptions, type Fields, field, type Kind } from '../src/report/fields.ts';
import { formatNumber, formatVector } from '../src/report/text.ts';

type Subject = Displacement & { a: Mesh; b: Mesh };

const knownAs = (key: keyof Displacement['confidence'], kind: Kind, factor = 1): FieldOptions<Subject> => ({
  confidence({ confidence }, scale) {
    const known = confidence[key] ?? defaultConfidence(kind, scale);
    return { ...known, error_abs: factor * known.error_abs };
  },
  whyNull: () => 'Nothing moved.',
});

function volumeDelta({ a, b }: Subject): number | null {
  const [before, after] = [a, b].map(volumeOf);
  return before === null || after === null ? null : after - before;
}

const fields = {
  same_topology: field('flag', 'The same faces, so each vertex is followed', ({ byVertex }) => byVertex !== null),
  max_displacement: field('length', 'The largest move', ({ peak }) => Math.abs(peak), knownAs('peak', 'length')),
  mean_displacement: field('length', 'The mean move', ({ mean }) => mean, knownAs('mean', 'length')),
  signed_peak: field('length', 'The largest move, positive outward', ({ peak }) => peak, knownAs('peak', 'length')),
  peak_point: field('position', 'Where the surfaces are farthest apart', ({ peakPoint }) => peakPoint),
  outward_fraction: field(
    'ratio',
    'Of what moved, the share that moved out',
    ({ outwardFraction }) => outwardFraction,
    knownAs('outwardFraction', 'ratio'),
  ),
  direction_consistency: field(
    'ratio',
    '1 if all moved one way, 0 if half moved each way',
    ({ outwardFraction }) => (outwardFraction === null ? null : Math.abs(2 * outwardFraction - 1)),
    knownAs('outwardFraction', 'ratio', 2),
  ),
  volume_delta: field('volume', "B's volume less A's", volumeDelta, { whyNull: () => 'One mesh is not a solid.' }),
  area_delta: field('area', "B's area less A's", ({ a, b }) => surfaceArea(b) - surfaceArea(a)),
} satisfies Fields<Subject>;

export default defineCommand({
  input: {
    file_a: meshFile('The mesh before'),
    file_b: meshFile('The mesh after'),
    sample_count: sampleCount('Samples behind the mean'),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_a', 'file_b'],
  positionalLabels: ['A', 'B'],
  example: 'compare displacement smooth.stl sculpted.stl -o moved.png',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const [a, b] = await context.loadAll([input.file_a, input.file_b], input);
    context.progress('Measuring');
    const displacement = measureDisplacement(a, b, input.sample_count);
    const { peak, peakPoint, byVertex } = displacement;
    const report = await buildReport(
      fields,
      { ...displacement, a, b },
      {
        scale: scaleOf(a, b),
        expectations: input.expectations,
        findings: [...[a, b].flatMap(({ source }) => source.findings), ...unitMismatchFindings(a, b)],
        headline: () =>
          peakPoint
            ? `${b.source.name} moved by up to ${formatNumber(Math.abs(peak))} ${peak > 0 ? 'outward' : 'inward'}, at ${formatVector(peakPoint)}`
            : `${b.source.name} has not moved from ${a.source.name}`,
      },
    );
    const reach = Math.abs(peak);
    const focus = peakPoint ? placeOf(padBox(boxAround(peakPoint), 2 * reach)) : undefined;
    return { report, draw: () => drawScene(changeScene(a, b, { reach, focus, byVertex }), report) };
  },

  view: (report) => [{ rows: (Object.keys(fields) as (keyof typeof fields)[]).map((name) => [name, report[name]]) }],
});
