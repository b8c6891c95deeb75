// What holds a solid up while it prints, and the warnings where nothing does.

import { groupAt } from '../geometry/arrays.ts';
import { vectorAt } from '../geometry/vector.ts';
import { shellKinds, shellMeasures } from '../measure/shell-kinds.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { placeOfFaces, placeOfVertices } from '../mesh/patches.ts';
import { shellFaces } from '../mesh/shells.ts';
import { brief } from '../report/text.ts';
import { type Footing, footingOf, LEAST_TILT_DEGREES } from './footing.ts';
import { type Island, islandsOf } from './islands.ts';
import { type Overhang, overhangsOf } from './overhangs.ts';
import type { Limits } from './printer.ts';
import { type Flaw, flaw } from './rules.ts';
import { undersideOf } from './underside.ts';

export interface Support {
  overhangs: Overhang[];
  overhangArea: number;
  overhangAreaError: number;
  /** One for each piece that reaches the plate. */
  footings: Footing[];
  contactArea: number;
}

export const sumOf = <T>(items: T[], value: (item: T) => number): number =>
  items.reduce((sum, item) => sum + value(item), 0);

/** `pieces` holds the faces of each loose piece of the material. */
export function supportOf(material: Mesh, pieces: Uint32Array[], limits: Limits): Support {
  const kinds = undersideOf(material, limits);
  const overhangs = overhangsOf(material, kinds, limits);
  const footings = pieces.flatMap((piece) => footingOf(material, piece, kinds, limits.layer) ?? []);
  return {
    overhangs,
    overhangArea: sumOf(overhangs, ({ area }) => area),
    overhangAreaError: sumOf(overhangs, ({ areaError }) => areaError),
    footings,
    contactArea: sumOf(footings, ({ area }) => area),
  };
}

function overhangFlaw(mesh: Mesh, { faces, areaError: _, degrees, ...place }: Overhang, limit: number): Flaw {
  const message = `${brief(place.area)} mm² leans up to ${Math.round(degrees)}° from vertical; the limit is ${limit}°`;
  return flaw('OVERHANG', { message, measured: degrees, limit, count: faces.length, ...place }, { mesh, faces });
}

function islandFlaw(material: Mesh, { vertices, height }: Island): Flaw {
  const message = `A layer starts in mid-air, ${brief(height)} mm above the base`;
  const place = placeOfVertices(material, vertices);
  const lowest = vectorAt(material.positions, vertices[0]);
  return flaw('ISLAND', { message, measured: height, limit: 0, ...place }, { points: [lowest] });
}

export function footingFlaws(
  mesh: Mesh,
  { faces, area, neededArea, tiltDegrees, centerOfMass, place }: Footing,
): Flaw[] {
  const flaws: Flaw[] = [];
  if (area < neededArea) {
    const message = `Only ${brief(area)} mm² lies on the plate; a piece of this size needs ${brief(neededArea)} mm²`;
    const observed = { message, measured: area, limit: neededArea, area, ...place };
    flaws.push(flaw('SMALL_BED_CONTACT', observed, { mesh, faces, points: [place.center] }));
  }
  if (tiltDegrees < LEAST_TILT_DEGREES) {
    const message =
      tiltDegrees > 0
        ? `A tilt of ${brief(tiltDegrees)}° topples it; the limit is ${LEAST_TILT_DEGREES}°`
        : 'Its centre of mass is not over its base, so it cannot stand by itself';
    const plumbLine = [...centerOfMass, centerOfMass[0], centerOfMass[1], place.bbox_min[2]];
    const observed = { message, measured: tiltDegrees, limit: LEAST_TILT_DEGREES, ...place };
    flaws.push(flaw('TIPPING_RISK', observed, { points: [centerOfMass], segments: plumbLine }));
  }
  return flaws;
}

function voidFlaws(material: Mesh): Flaw[] {
  return shellKinds(material).flatMap((kind, shell) => {
    if (kind !== 'void') return [];
    const faces = groupAt(shellFaces(material), shell);
    const volume = -shellMeasures(material).signedVolumes[shell];
    const message = `A sealed cavity of ${brief(volume)} mm³`;
    return flaw(
      'TRAPPED_VOID',
      { message, measured: volume, limit: 0, ...placeOfFaces(material, faces) },
      { mesh: material, faces },
    );
  });
}

export function supportFlaws(material: Mesh, { overhangs, footings }: Support, limits: Limits): Flaw[] {
  return [
    ...voidFlaws(material),
    ...overhangs.map((overhang) => overhangFlaw(material, overhang, limits.overhangDegrees)),
    ...islandsOf(material, limits.layer).map((island) => islandFlaw(material, island)),
    ...footings.flatMap((footing) => footingFlaws(material, footing)),
  ];
}
