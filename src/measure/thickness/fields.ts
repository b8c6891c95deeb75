// The report of `inspect thickness`.
import { midpoint } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { exact, type Field, field } from '../../report/fields.ts';
import type { Confidence } from '../../report/report.ts';
import { LEAST_THICKNESS } from './assertable.ts';
import type { KnifeEdge } from './knife-edges.ts';
import type { ThinPatch } from './patches.ts';
import type { Reading } from './reading.ts';
import type { Estimate, Spread } from './spread.ts';

export interface Walls {
  solid: Mesh;
  least: Reading | null;
  spread: Spread;
  /** The thickest wall, if it was searched for. */
  greatest: Estimate | null;
  /** What counts as thin; null if there is no wall to go by. */
  limit: number | null;
  patches: ThinPatch[];
  knifeEdges: KnifeEdge[];
}

const whyNull = (): string => 'None of this surface has a face opposite it, so it is no wall.';

type Statistic = Exclude<keyof Spread, 'sampleCount'>;

function sampling(spread: Spread, name: Statistic): Confidence {
  return { tier: 'sampled', error_abs: spread[name]?.error ?? 0, basis: `${spread.sampleCount} samples` };
}

function sampled(name: Statistic, description: string): Field<Walls, number | null> {
  return field(
    name === 'wallShare' ? 'ratio' : 'length',
    description,
    ({ spread }: Walls) => spread[name]?.value ?? null,
    { whyNull, confidence: ({ spread }) => sampling(spread, name) },
  );
}

export const thicknessFields = {
  units: field('text', "The file's units", ({ solid }: Walls) => solid.units),
  min_thickness: field(
    'length',
    'The thinnest wall; a bare number is a floor',
    ({ least }: Walls) => least?.thickness ?? null,
    {
      ...LEAST_THICKNESS,
      whyNull,
    },
  ),
  p5_thickness: sampled('p5', '5% of the wall area is thinner'),
  median_thickness: sampled('median', 'Half of the wall area is thinner'),
  mean_thickness: sampled('mean', 'The mean over the wall area'),
  max_thickness: field(
    'length',
    'The thickest wall: searched for if asserted, or else the thickest sample',
    ({ greatest, spread }: Walls) => (greatest ?? spread.max)?.value ?? null,
    {
      whyNull,
      confidence: ({ greatest, spread }) =>
        greatest ? { ...exact(greatest.error), basis: 'a search of every face' } : sampling(spread, 'max'),
    },
  ),
  wall_fraction: sampled('wallShare', 'The share of the surface that has a face opposite'),
  thinnest_point: field(
    'position',
    'The middle of the thinnest wall',
    ({ least }: Walls) => least && midpoint(...least.points),
    { whyNull },
  ),
  thinnest_ends: field(
    'detail',
    'The two surface points that it is measured between',
    ({ least }: Walls) => least?.points ?? null,
  ),
  thinnest_kind: field('text', 'wall, neck, ridge or body', ({ least }: Walls) => least?.kind ?? null),
  thin_limit: field('detail', 'What counts as thin', ({ limit }: Walls) => limit),
  thin_patch_count: field('count', 'Places under the thin limit', ({ patches }: Walls) => patches.length),
  thin_patches: field(
    { list: { min_thickness: 'length', area: 'area', center: 'position', bbox_min: 'position', bbox_max: 'position' } },
    'Each place under the thin limit, thinnest first',
    ({ patches }: Walls) =>
      patches.map(({ least, area, center, bbox_min, bbox_max }) => ({
        min_thickness: least.thickness,
        kind: least.kind,
        area,
        center,
        bbox_min,
        bbox_max,
      })),
  ),
  knife_edge_count: field('count', 'Edges and points of 30° or less', ({ knifeEdges }: Walls) => knifeEdges.length),
};
