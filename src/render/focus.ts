// The part of a mesh that a user asks to see.

import { type Box, boxCenter } from '../geometry/box.ts';
import { dot, type Vec3 } from '../geometry/vector.ts';
import { requireSurface } from '../measure/select.ts';
import { boundsOf } from '../mesh/bounds.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Region } from '../mesh/region.ts';
import { boxOfSelection } from '../mesh/region.ts';
import { MeshcheckError } from '../report/errors.ts';
import { formatVector } from '../report/text.ts';
import { type Plane, rangeAlong } from './tile/camera.ts';

/** The plane of a cutaway, through the middle of the part unless it has an origin. It must pass through the part. */
export function checkCutaway(mesh: Mesh, normal?: Vec3, givenOrigin?: Vec3): Plane | undefined {
  if (!normal && !givenOrigin) return undefined;
  if (!normal)
    throw new MeshcheckError(
      'INVALID_ARGUMENT',
      '"cut_origin" needs "cut_normal".',
      'Give the side to cut away, such as 0,-1,0.',
    );
  const { min, max } = boundsOf(mesh);
  const origin = givenOrigin ?? boxCenter({ min, max });
  const [low, high] = rangeAlong(normal, mesh.positions);
  if (dot(origin, normal) > low && dot(origin, normal) <= high) return { origin, normal };
  throw new MeshcheckError(
    'INVALID_ARGUMENT',
    `The cut at ${formatVector(origin)} does not pass through ${mesh.source.name}.`,
    `Choose a "cut_origin" between ${formatVector(min)} and ${formatVector(max)}.`,
  );
}

/** The box round the surface that a region selects. */
export async function boxOfRegion(mesh: Mesh, region: Region): Promise<Box> {
  return boxOfSelection(await requireSurface(mesh, region));
}
