// The report of `validate generative`.
import { indicesOf } from '../../geometry/arrays.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { facePatches, placeOfFaces } from '../../mesh/patches.ts';
import { type Field, type FieldOptions, field, type Kind } from '../../report/fields.ts';
import type { Finding } from '../../report/report.ts';
import { formatNumber } from '../../report/text.ts';
import { massOf } from '../mass.ts';
import { hasSoundBodies, volumeObstacle } from '../volume.ts';
import { wallSolid } from '../wall-solid.ts';
import { Deviation } from './deviation.ts';
import { asExtrusion, type Extrusion } from './extrusion.ts';
import { asRevolution, type Revolution } from './revolution.ts';

export type Operation = 'extrude' | 'revolve';

type Sweep = Partial<Extrusion & Revolution> &
  Pick<Extrusion, 'profileArea' | 'distanceFrom'> & { solid: Mesh; deviation: Deviation };

export interface Generated {
  mesh: Mesh;
  operation: Operation;
  /** Null if the mesh is not a solid. */
  sweep: Sweep | null;
}

export async function measureGenerated(mesh: Mesh, operation: Operation, axis: Vec3): Promise<Generated> {
  if (!hasSoundBodies(mesh)) return { mesh, operation, sweep: null };
  const solid = await wallSolid(mesh);
  const shape = operation === 'extrude' ? asExtrusion(solid, axis) : asRevolution(solid, axis);
  return { mesh, operation, sweep: { ...shape, solid, deviation: new Deviation(solid, shape.distanceFrom) } };
}

function ofSweep<Value>(
  kind: Kind,
  description: string,
  read: (sweep: Sweep) => Value | undefined,
  options: FieldOptions<Generated> = {},
): Field<Generated, Value | null> {
  return field(kind, description, ({ sweep }: Generated) => (sweep && read(sweep)) ?? null, {
    whyNull: ({ mesh, sweep, operation }) =>
      sweep ? `It is not measured for ${operation}.` : `The mesh is not a solid: ${volumeObstacle(mesh)}.`,
    ...options,
  });
}

export const generativeFields = {
  units: field('text', "The file's units", ({ mesh }: Generated) => mesh.units),
  volume: ofSweep('volume', 'The volume of material', ({ solid }) => massOf(solid).signedVolume),
  profile_area: ofSweep('area', "The profile's mean area", ({ profileArea }) => profileArea),
  height: ofSweep('length', "An extrusion's length along the axis", ({ height }) => height),
  area_variation: ofSweep(
    'ratio',
    "The most that an extrusion's slice differs from their mean area, as a share",
    ({ areaVariation }) => areaVariation,
  ),
  profile_centroid_radius: ofSweep(
    'length',
    "From a revolve's axis to its profile's centroid",
    ({ centroidRadius }) => centroidRadius,
  ),
  axis_point: ofSweep('position', "A point on a revolve's axis", ({ origin }) => origin),
  profile_deviation: ofSweep(
    'length',
    'How far the surface strays from one profile, beyond faceting',
    ({ deviation }) => deviation.farthest.distance,
    // The profile is cut from the same rounded surface, so both may have moved.
    { limit: 'ceiling', rate: () => 2 },
  ),
};

/** Where the surface is farther than `limit` from the shape that its profile makes. */
export function profileFindings({ sweep, operation }: Generated, limit: number): Finding[] {
  if (!sweep) return [];
  const { deviation } = sweep;
  const { distance: greatest, point } = deviation.farthest;
  // A large fault shifts the axis or the profile a little, and the findings should still point at the fault.
  const least = Math.max(limit, greatest / 3);
  const patches = facePatches(sweep.solid, indicesOf(deviation.flagsOver(least)));
  const worsts = deviation.farthestOn(patches).map(({ distance }) => distance);
  const farthest = patches[worsts.indexOf(greatest)];
  return patches.map((faces, i) => ({
    code: 'PROFILE_CHANGES',
    severity: 'error',
    message: `The surface strays ${formatNumber(worsts[i])} from one profile ${operation === 'extrude' ? 'swept along' : 'turned round'} the axis`,
    hint: 'Check the axis, and look for a twist, a taper or a later cut. max_deviation allows for one that is meant.',
    count: faces.length,
    ...placeOfFaces(sweep.solid, faces),
    ...(faces === farthest && { center: point }),
  }));
}
