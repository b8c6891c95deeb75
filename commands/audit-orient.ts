import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { requireMaterial } from '../src/measure/volume.ts';
import { withJointsParted } from '../src/print/joints.ts';
import { type Orientation, orientationOf, rankStances, type Stance } from '../src/print/orient.ts';
import { printedMaterial } from '../src/print/pieces.ts';
import { dropped, inPrinterFrame } from '../src/print/plate.ts';
import { printerName, printerSettings, resolveLimits } from '../src/print/printer.ts';
import { RULES } from '../src/print/rules.ts';
import { drawScene, type Layer } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { field } from '../src/report/fields.ts';
import { brief, formatVector } from '../src/report/text.ts';

interface Ranking {
  best: Orientation[];
  current: Orientation;
}

const MEMBERS = {
  up: 'direction',
  support_area_mm2: 'area',
  bed_contact_area_mm2: 'area',
  height_mm: 'length',
  stable: 'flag',
  build_volume_fit: 'flag',
} as const;

const fields = {
  orientations: field({ list: MEMBERS }, 'The best ways to stand it, the best first', ({ best }: Ranking) => best),
  current: field({ group: MEMBERS }, 'The way that it stands now', ({ current }: Ranking) => current),
};

const MOST_DRAWN = 3;

function layerOf({ turned, support }: Stance, rank: number): Layer {
  const [overhangs, contacts] = [support.overhangs, support.footings].map((list) =>
    list.flatMap(({ faces }) => [...faces]),
  );
  const marks = [
    { label: 'needs support', color: RULES.OVERHANG.color, faces: overhangs },
    { label: 'on the plate', color: RULES.SMALL_BED_CONTACT.color, faces: contacts },
  ];
  return {
    mesh: dropped(turned),
    label: `${rank + 1}: support ${brief(support.overhangArea)} mm²`,
    marks: marks.filter(({ faces }) => faces.length > 0),
  };
}

const { build_volume_mm, max_overhang_deg, max_bridge_mm } = printerSettings;

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    count: z.int().min(1).max(20).default(3).meta({ description: 'How many to list' }),
    printer: printerName,
    build_volume_mm,
    max_overhang_deg,
    max_bridge_mm,
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'audit orient bracket.stl',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const limits = await resolveLimits(input, context.inputPath);
    const loaded = await context.load(input.file_path, input);
    const mesh = withJointsParted(inPrinterFrame(loaded));
    const material = (await printedMaterial(mesh)) ?? (await requireMaterial(mesh, 'underside'));
    context.progress('Trying orientations');
    const { best, current } = await rankStances(material, limits, input.count);
    const ranking = {
      best: best.map((stance) => orientationOf(stance, loaded.up)),
      current: orientationOf(current, loaded.up),
    };
    const report = await buildReport(fields, ranking, {
      scale: scaleOf(material),
      expectations: input.expectations,
      findings: loaded.source.findings,
      headline({ orientations: [{ up, support_area_mm2 }] }) {
        const way = best[0] === current ? 'as it stands' : `with ${formatVector(up)} up`;
        const saved = current.support.overhangArea - support_area_mm2;
        const gain = saved > 0 ? `, ${brief(saved)} less than now` : '';
        return `${loaded.source.name} prints best ${way}: ${brief(support_area_mm2)} mm² needs support${gain}`;
      },
    });
    const draw = () =>
      drawScene({ layers: best.slice(0, MOST_DRAWN).map(layerOf), isSideBySide: true, colorMode: 'plain' }, report);
    return { report, draw };
  },

  view({ orientations, current }) {
    const row = (label: string | number, each: Orientation): unknown[] => [
      label,
      each.up,
      each.rotation.euler_deg,
      each.support_area_mm2,
      each.bed_contact_area_mm2,
      each.height_mm,
      each.stable,
      ...(each.build_volume_fit === null ? [] : [each.build_volume_fit]),
    ];
    const columns = ['', 'up', 'rotate X, Y, Z', 'support mm²', 'contact mm²', 'height mm', 'stable'];
    return [
      {
        columns: current.build_volume_fit === null ? columns : [...columns, 'fits'],
        table: [...orientations.map((each, i) => row(i + 1, each)), row('now', current)],
      },
    ];
  },
});
