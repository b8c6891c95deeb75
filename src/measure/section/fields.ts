// The report of `inspect section`.
import { placeOf } from '../../geometry/box.ts';
import { add, addScaled, times, type Vec3 } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type FieldOptions, field } from '../../report/fields.ts';
import type { Finding } from '../../report/report.ts';
import { formatNumber, formatVector } from '../../report/text.ts';
import { type Loop, pointInSpace } from './loops.ts';
import { ratesOf, type Section, type Slice, spanAlong } from './measure.ts';

export interface Sectioned extends Section {
  surface: Mesh;
  slices: Slice[];
}

const FLAWS = {
  open: 'The surface is open where the plane cuts it, so the section bounds no area.',
  crossing: 'The plane cuts faces that cross each other, so the section bounds no one area.',
};

const asArea: FieldOptions<Sectioned> = {
  rate: ({ surface, cut }) => ratesOf(surface, cut).area,
  whyNull: ({ flaw }) => (flaw ? FLAWS[flaw] : 'The plane does not cut the part.'),
};

const sumOver = (loops: Loop[], measure: (loop: Loop) => number): number =>
  loops.reduce((sum, loop) => sum + measure(loop), 0);
const isHole = ({ depth }: Loop): boolean => depth % 2 === 1;

function centroidOf({ loops, netArea }: Section): Vec3 | null {
  if (!netArea) return null;
  const moments = loops.map((loop) => times(loop.centroid, isHole(loop) ? -loop.area : loop.area));
  return times(moments.reduce(add), 1 / netArea);
}

function extremeArea({ slices }: Sectioned, pick: (...areas: number[]) => number): number | null {
  const areas = slices.map(({ section }) => section.netArea);
  return areas.length > 0 && areas.every((area) => area !== null) ? pick(...areas) : null;
}

const ofProfile: FieldOptions<Sectioned> = {
  rate: ({ surface, slices }) => Math.max(...slices.map(({ section }) => ratesOf(surface, section.cut).area)),
  whyNull: ({ slices }) => (slices.length > 0 ? 'A slice bounds no area.' : 'Give slice_count, to measure a profile.'),
};

export const sectionFields = {
  units: field('text', "The file's units", ({ surface }: Sectioned) => surface.units),
  intersects: field('flag', 'The plane cuts the part', ({ loops }: Sectioned) => loops.length > 0),
  loop_count: field('count', 'Closed loops', ({ loops }: Sectioned) => sumOver(loops, ({ isClosed }) => +isClosed)),
  hole_count: field('count', 'Closed loops that are holes', ({ loops }: Sectioned) => loops.filter(isHole).length),
  open_chain_count: field('count', 'Chains that do not close', ({ loops }: Sectioned) =>
    sumOver(loops, ({ isClosed }) => +!isClosed),
  ),
  net_area: field('area', 'The area of material', ({ netArea }: Sectioned) => netArea, asArea),
  gross_area: field(
    'area',
    'The area inside the outermost loops, holes included',
    ({ loops, flaw }: Sectioned) => (flaw ? null : sumOver(loops, ({ area, depth }) => (depth === 0 ? area : 0))),
    asArea,
  ),
  total_perimeter: field(
    'length',
    'The length of all loops and chains',
    ({ loops }: Sectioned) => sumOver(loops, ({ perimeter }) => perimeter),
    {
      // Moving a loop's sides outward lengthens it by a full turn, and a jagged one by more.
      rate: ({ surface, cut, loops }) => 4 * Math.PI * ratesOf(surface, cut).point * loops.length,
    },
  ),
  centroid: field('position', 'The centre of the material', centroidOf, { whyNull: asArea.whyNull }),
  loops: field(
    {
      list: {
        perimeter: 'length',
        area: 'area',
        centroid: 'position',
        is_hole: 'flag',
        is_closed: 'flag',
        depth: 'count',
        point_count: 'count',
        bbox_min: 'position',
        bbox_max: 'position',
      },
    },
    'Closed loops, largest first, then open chains',
    ({ loops }: Sectioned) =>
      loops.map((loop) => ({
        perimeter: loop.perimeter,
        area: loop.isClosed ? loop.area : null,
        centroid: loop.centroid,
        is_hole: isHole(loop),
        is_closed: loop.isClosed,
        depth: loop.depth,
        parent: loop.parent,
        point_count: loop.path.length / 2,
        bbox_min: loop.box.min,
        bbox_max: loop.box.max,
      })),
  ),
  min_profile_area: field(
    'area',
    'The least net area among the slices',
    (of: Sectioned) => extremeArea(of, Math.min),
    ofProfile,
  ),
  max_profile_area: field(
    'area',
    'The greatest net area among the slices',
    (of: Sectioned) => extremeArea(of, Math.max),
    ofProfile,
  ),
  profile: field(
    { list: { offset: 'length', net_area: 'area', loop_count: 'count' } },
    'Slices along the normal',
    ({ slices }: Sectioned) =>
      slices.map(({ offset, section }) => ({
        offset,
        net_area: section.netArea,
        loop_count: sumOver(section.loops, ({ isClosed }) => +isClosed),
      })),
  ),
};

export function sectionFindings({ surface, cut, loops, flaw }: Sectioned): Finding[] {
  const repair = `Run meshcheck validate on ${surface.source.name} to see where, and repair that first.`;
  if (loops.length === 0) {
    const [low, high] = spanAlong(surface, cut).map((offset) =>
      formatVector(addScaled(cut.origin, cut.normal, offset)),
    );
    const hint = `Along this normal the part lies between the origins ${low} and ${high}.`;
    return [{ code: 'NO_SECTION', severity: 'info', message: 'The plane cuts no material', hint, count: 1 }];
  }
  if (flaw === 'crossing')
    return [
      {
        code: 'CROSSING_SECTION',
        severity: 'warning',
        message: FLAWS.crossing.slice(0, -1),
        hint: repair,
        count: 1,
        ...placeOf(loops[0].box),
      },
    ];
  return loops
    .filter(({ isClosed }) => !isClosed)
    .map(({ path, perimeter, box }) => {
      const [start, end] = [
        pointInSpace(cut, path[0], path[1]),
        pointInSpace(cut, path[path.length - 2], path[path.length - 1]),
      ];
      const message = `A chain ${formatNumber(perimeter)} long ends at ${formatVector(start)} and ${formatVector(end)}`;
      return { code: 'OPEN_SECTION', severity: 'warning', message, hint: repair, count: 1, ...placeOf(box, start) };
    });
}
