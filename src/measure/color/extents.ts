// Where sets of cells lie.
import { type Box, boxCenter, emptyBox, growBox } from '../../geometry/box.ts';
import { subtract, times, type Vec3 } from '../../geometry/vector.ts';
import { boundsOf } from '../../mesh/bounds.ts';
import { faceAreas, surfaceArea } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Confidence } from '../../report/report.ts';
import { borderFlags, type Cells, writeCellCorners } from './cells.ts';

export interface Extent {
  area: number;
  area_share: number;
  bbox_min: Vec3;
  bbox_max: Vec3;
  centroid: Vec3;
  location: string;
}

/** A centroid this far from the middle, as a share of the part's size, is to one side. */
const OFF_CENTER = 0.1;
/** A box that spans this share of the part's reaches across it. */
const ACROSS = 0.8;

/** A place in words, such as "+X side". */
function describeLocation(mesh: Mesh, box: Box, centroid: Vec3): string {
  const whole = boundsOf(mesh);
  const size = subtract(whole.max, whole.min);
  const offsets = subtract(centroid, boxCenter(whole)).map((offset, axis) =>
    size[axis] > 0 ? offset / size[axis] : 0,
  );
  const isAcross = (axis: number): boolean => box.max[axis] - box.min[axis] >= ACROSS * size[axis];
  const sides = [0, 1, 2]
    .filter((axis) => Math.abs(offsets[axis]) >= OFF_CENTER && !isAcross(axis))
    .map((axis) => `${offsets[axis] > 0 ? '+' : '-'}${'XYZ'[axis]}`);
  if (sides.length > 0) return `${sides.join(' ')} ${sides.length === 3 ? 'corner' : 'side'}`;
  const narrow = [0, 1, 2].filter((axis) => !isAcross(axis)).map((axis) => 'XYZ'[axis]);
  return narrow.length === 0 ? 'across the whole part' : `middle in ${narrow.join(' and ')}`;
}

/** Calls back with each cell and its area. */
export function forEachCell({ mesh, starts }: Cells, visit: (cell: number, area: number, face: number) => void): void {
  const areas = faceAreas(mesh);
  for (let face = 0; face < areas.length; face++) {
    const area = areas[face] / (starts[face + 1] - starts[face]);
    for (let cell = starts[face]; cell < starts[face + 1]; cell++) visit(cell, area, face);
  }
}

/** The area under each label of 0 or more, largest first. Labels with none are left out. */
export function areasByLabel(cells: Cells, labels: Int32Array): Map<number, number> {
  const areas = new Map<number, number>();
  forEachCell(cells, (cell, area) => {
    if (labels[cell] >= 0 && area > 0) areas.set(labels[cell], (areas.get(labels[cell]) ?? 0) + area);
  });
  return new Map([...areas].sort((a, b) => b[1] - a[1]));
}

/** The extent of the cells under each of the wanted labels. */
export function extentsOf(cells: Cells, labels: Int32Array, wanted: number[]): Extent[] {
  const sums = new Map(wanted.map((label) => [label, { area: 0, box: emptyBox(), moment: [0, 0, 0] as Vec3 }]));
  const corners = new Float64Array(9);
  forEachCell(cells, (cell, area, face) => {
    const sum = sums.get(labels[cell]);
    if (!sum) return;
    writeCellCorners(cells, face, cell, corners);
    sum.area += area;
    for (let k = 0; k < 3; k++) {
      growBox(sum.box, corners, k);
      sum.moment[k] += (area * (corners[k] + corners[3 + k] + corners[6 + k])) / 3;
    }
  });
  return [...sums.values()].map(({ area, box, moment }) => {
    const centroid = times(moment, 1 / area);
    const location = describeLocation(cells.mesh, box, centroid);
    return {
      area,
      area_share: area / surfaceArea(cells.mesh),
      bbox_min: box.min,
      bbox_max: box.max,
      centroid,
      location,
    };
  });
}

export interface Borders {
  /** The mean size of the triangles on a border: a whole face, or a sample of a texture. Null with no border. */
  resolution: number | null;
  /** The area and the greatest size of the border cells whose colour was sampled or blended. */
  unsureArea: number;
  unsureSize: number;
}

/** Where cells of different labels meet. */
export function bordersOf(cells: Cells, labels: Int32Array): Borders {
  const isOnBorder = borderFlags(cells, labels);
  const blended = new Set(cells.blendedFaces);
  const corners = new Float64Array(9);
  const side = (a: number, b: number): number =>
    Math.hypot(corners[a] - corners[b], corners[a + 1] - corners[b + 1], corners[a + 2] - corners[b + 2]);
  let [borderArea, sizeSum, unsureArea, unsureSize] = [0, 0, 0, 0];
  forEachCell(cells, (cell, area, face) => {
    if (!isOnBorder[cell]) return;
    writeCellCorners(cells, face, cell, corners);
    // A border may be anywhere in a blended face.
    const spread = blended.has(face) ? cells.divisions[face] : 1;
    const size = spread * Math.max(side(0, 3), side(3, 6), side(6, 0));
    borderArea += area;
    sizeSum += area * size;
    if (cells.divisions[face] === 1) return;
    unsureArea += area * spread;
    unsureSize = Math.max(unsureSize, size);
  });
  return { resolution: borderArea > 0 ? sizeSum / borderArea : null, unsureArea, unsureSize };
}

/** `error` is what sampling or blending leaves open, and `rounding` the confidence without any. */
export function borderConfidence(error: number, rounding: Confidence): Confidence {
  if (error === 0) return rounding;
  return { tier: 'estimated', error_abs: error + rounding.error_abs, basis: 'textured or blended borders' };
}
