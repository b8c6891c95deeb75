import type { Finding } from '../../report/report.ts';
import { formatNumber } from '../../report/text.ts';
import type { KnifeEdge } from './knife-edges.ts';
import type { ThinPatch } from './patches.ts';

const NAMES = { wall: 'A wall', neck: 'The neck at a groove or pit', ridge: 'A ridge', body: 'A whole body' };

export function thinWallFinding({ least, faces, area, center, bbox_min, bbox_max }: ThinPatch, limit: number): Finding {
  return {
    code: 'THIN_WALL',
    severity: 'error',
    message: `${NAMES[least.kind]} is ${formatNumber(least.thickness)} thick, under ${formatNumber(limit)}`,
    hint: 'Add material there, or make the cut that thins it shallower.',
    count: faces.length,
    ...{ area, center, bbox_min, bbox_max },
  };
}

export function knifeEdgeFinding({ degrees, length, halfEdges, center, bbox_min, bbox_max }: KnifeEdge): Finding {
  const angle = `${Number(degrees.toPrecision(3))}°`;
  return {
    code: 'KNIFE_EDGE',
    severity: 'warning',
    message: `${length > 0 ? `An edge of ${angle}, ${formatNumber(length)} long,` : `A point of ${angle}`} tapers to nothing`,
    hint: 'Its taper is not counted as a wall. If it must be made whole, blunt it or widen its angle.',
    count: halfEdges.length,
    ...{ center, bbox_min, bbox_max },
  };
}

export const NO_WALL: Finding = {
  code: 'NO_WALL',
  severity: 'info',
  message: 'No sample has a face within 30° of opposite, so there are no percentiles',
  hint: 'min_thickness still covers necks, ridges and the width of each body.',
  count: 1,
};
