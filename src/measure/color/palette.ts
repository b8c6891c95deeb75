// The colours on a surface, in groups.

import { missingSideFile } from '../../formats/paint.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { hexOf } from '../../mesh/appearance.ts';
import { faceAreas, surfaceArea } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Finding } from '../../report/report.ts';
import { mixOf } from './blends.ts';
import { borderFlags, type Cells, cellsOf, patchLabels } from './cells.ts';
import { areasByLabel, type Borders, bordersOf, type Extent, extentsOf, forEachCell } from './extents.ts';
import { labOf, nearestLab } from './lab.ts';
import { nameOf } from './names.ts';
import { textureImages } from './textures.ts';

export interface PaletteColor extends Extent {
  name: string;
  hex: string;
  patch_count: number;
}

export interface Palette {
  /** Largest first. */
  colors: PaletteColor[];
  /** Those that are not listed too. */
  colorCount: number;
  otherShare: number;
  uncoloredShare: number;
  blendedFaceCount: number;
  blendedShare: number;
  borders: Borders;
}

const NO_BORDERS: Borders = { resolution: null, unsureArea: 0, unsureSize: 0 };
const NO_PALETTE: Palette = {
  colors: [],
  colorCount: 0,
  otherShare: 0,
  uncoloredShare: 1,
  blendedFaceCount: 0,
  blendedShare: 0,
  borders: NO_BORDERS,
};

/** Past this many colours, as in a photograph, those alike in their first five bits a channel go together. */
const MOST_SEPARATE_COLORS = 4096;
const FIRST_FIVE_BITS = 0xf8f8f8;
const MOST_GROUPS = 1024;
const LEAST_SHARE_ON_BORDER = 0.75;
/** Only the largest colours absorb a mix, and only if they have this many times its area. */
const [MOST_ABSORBERS, ABSORBER_SIZE] = [12, 10];

/**
 * For each cell, the colour that leads its group. The colours with most area lead, so a group is known by a colour
 * that is really there, and a gradient cannot chain two far colours together.
 */
function groupColors(cells: Cells, tolerance: number): Int32Array {
  const areas = areasByLabel(cells, cells.colors);
  const mask = areas.size > MOST_SEPARATE_COLORS ? FIRST_FIVE_BITS : 0xffffff;
  const leaders: number[] = [];
  const leaderLabs: Vec3[] = [];
  const leaderOf = new Map<number, number>();
  for (const color of areas.keys()) {
    if (leaderOf.has(color & mask)) continue;
    const lab = labOf(color);
    const [nearest, deltaE] = nearestLab(lab, leaderLabs);
    const isNew = deltaE > tolerance && leaders.length < MOST_GROUPS;
    leaderOf.set(color & mask, isNew ? color : leaders[nearest]);
    if (!isNew) continue;
    leaders.push(color);
    leaderLabs.push(lab);
  }
  return cells.colors.map((color) => (color < 0 ? -1 : (leaderOf.get(color & mask) ?? -1)));
}

/**
 * A drawn image is antialiased, which puts a thin line of mixed pixels along each border. A group of that kind goes to
 * the nearer of the two colours that it lies between.
 */
function absorbAntialiasing(cells: Cells, groups: Int32Array): Int32Array {
  const { appearance } = cells.mesh;
  if (!appearance?.textures.length) return groups;
  const isOnBorder = borderFlags(cells, groups);
  const borderAreas = new Map<number, number>();
  forEachCell(cells, (cell, area, face) => {
    if (isOnBorder[cell] && appearance.faceTextures[face] >= 0)
      borderAreas.set(groups[cell], (borderAreas.get(groups[cell]) ?? 0) + area);
  });
  const areas = [...areasByLabel(cells, groups)];
  const absorbers = new Map<number, number>();
  for (const [color, area] of areas) {
    if ((borderAreas.get(color) ?? 0) < LEAST_SHARE_ON_BORDER * area) continue;
    const larger = areas
      .slice(0, MOST_ABSORBERS)
      .filter(([other, size]) => size > ABSORBER_SIZE * area && !absorbers.has(other));
    for (const [[a], [b]] of larger.flatMap((first, i) => larger.slice(0, i).map((second) => [first, second]))) {
      const along = absorbers.has(color) ? null : mixOf(color, a, b);
      if (along !== null) absorbers.set(color, along < 0.5 ? a : b);
    }
  }
  return groups.map((group) => absorbers.get(group) ?? group);
}

/** Colours within `tolerance` ΔE of a group's leader are one. The largest `maxColors` groups are described. */
export async function paletteOf(mesh: Mesh, tolerance: number, maxColors: number): Promise<Palette> {
  const cells = await cellsOf(mesh);
  if (!cells) return NO_PALETTE;
  const groups = absorbAntialiasing(cells, groupColors(cells, tolerance));
  const areas = areasByLabel(cells, groups);
  const patchCounts = new Map<number, number>();
  for (const patch of areasByLabel(cells, patchLabels(cells, groups)).keys())
    patchCounts.set(groups[patch], (patchCounts.get(groups[patch]) ?? 0) + 1);
  const listed = [...areas.keys()].slice(0, maxColors);
  const colors = extentsOf(cells, groups, listed).map((extent, i) => ({
    name: nameOf(listed[i]),
    hex: hexOf(listed[i]),
    patch_count: patchCounts.get(listed[i]) ?? 0,
    ...extent,
  }));
  const shareOf = (parts: number[]): number => parts.reduce((sum, area) => sum + area, 0) / (surfaceArea(mesh) || 1);
  return {
    colors,
    colorCount: areas.size,
    otherShare: shareOf([...areas.values()].slice(maxColors)),
    uncoloredShare: groups.includes(-1) ? Math.max(0, 1 - shareOf([...areas.values()])) : 0,
    blendedFaceCount: cells.blendedFaces.length,
    blendedShare: shareOf(Array.from(cells.blendedFaces, (face) => faceAreas(mesh)[face])),
    borders: bordersOf(cells, groups),
  };
}

/** The materials and textures whose colours could not be read. */
export async function colorFindings(mesh: Mesh): Promise<Finding[]> {
  const images = await textureImages(mesh);
  const unreadable = new Set(mesh.appearance?.textures.filter((_, i) => !images[i]).map(({ name }) => name));
  const missing = mesh.source.findings.filter(({ code }) => code === 'MISSING_MTL' || code === 'MISSING_TEXTURE');
  return [...missing, ...[...unreadable].map((name) => missingSideFile('texture', name))];
}
