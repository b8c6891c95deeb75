import * as z from 'zod';
import { indicesOf } from '../geometry/arrays.ts';
import { type Box, emptyBox, growBox } from '../geometry/box.ts';
import { clipPolygon, polygonArea } from '../geometry/polygon.ts';
import {
  add,
  addScaled,
  distance,
  dot,
  normalize,
  planeBasis,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../geometry/vector.ts';
import { MeshcheckError } from '../report/errors.ts';
import { precisionOf } from './bounds.ts';
import { faceNormals } from './faces.ts';
import { faceCorners, faceCount, type Mesh, vertexCount } from './mesh.ts';

const vector = z.tuple([z.number(), z.number(), z.number()]);
const ids = z.array(z.int().nonnegative()).min(1);

export const spatialRegions = [
  z
    .strictObject({ kind: z.literal('box'), min: vector, max: vector })
    .refine(({ min, max }) => min.every((low, axis) => low <= max[axis]), 'Its min must not be more than its max'),
  z.strictObject({ kind: z.literal('sphere'), center: vector, radius: z.number().positive() }),
  z.strictObject({
    kind: z.literal('plane'),
    origin: vector,
    normal: vector.refine((normal) => normal.some((x) => x !== 0), 'A normal cannot be zero'),
  }),
] as const;

export const regionSchema = z
  .discriminatedUnion('kind', [
    ...spatialRegions,
    z.strictObject({ kind: z.literal('vertex_ids'), vertex_ids: ids }),
    z.strictObject({ kind: z.literal('face_ids'), face_ids: ids }),
    z.strictObject({
      kind: z.literal('color'),
      color: z.union([z.string(), vector]),
      tolerance: z.number().nonnegative().optional(),
    }),
  ])
  .meta({
    type: 'object',
    errorCode: 'INVALID_REGION',
    description:
      'Part of the surface, by kind: box {min, max}, sphere {center, radius}, plane {origin, normal}, face_ids, vertex_ids or color {color, tolerance}',
  });

export type Region = z.output<typeof regionSchema>;
/** The kinds that are a part of space, and so mean the same on any mesh. */
export type SpatialRegion = Extract<Region, { kind: 'box' | 'sphere' | 'plane' }>;

/** The surface that a region selects. */
export interface Selection {
  /** The faces that are wholly or partly selected. */
  faces: Uint32Array;
  /** The selected part of one of `faces`, as convex polygons. */
  partsOf(face: number): Vec3[][];
  /** Whether a point of any face is selected. */
  contains(face: number, point: Vec3): boolean;
}

/** A sphere cuts a face in a circle, which is taken as a polygon with this many sides. */
const CIRCLE_SIDES = 96;

export function boxOfSelection({ faces, partsOf }: Selection): Box {
  const box = emptyBox();
  for (const face of faces) for (const corner of partsOf(face).flat()) growBox(box, corner);
  return box;
}

export function isSpatial(region: Region): region is SpatialRegion {
  return region.kind === 'box' || region.kind === 'sphere' || region.kind === 'plane';
}

/** How far a point is outside a region; negative inside. For a box, the greatest along any axis. */
export function distanceOutside(region: SpatialRegion, point: Vec3): number {
  if (region.kind === 'sphere') return distance(point, region.center) - region.radius;
  if (region.kind === 'plane') return dot(subtract(region.origin, point), normalize(region.normal));
  const { min, max } = region;
  const [x, y, z] = point;
  return Math.max(min[0] - x, x - max[0], min[1] - y, y - max[1], min[2] - z, z - max[2]);
}

/** The planes, each a point and an inward normal, that bound a region within the plane of one face. */
export function boundingPlanes(region: SpatialRegion, corner: Vec3, normal: Vec3): [Vec3, Vec3][] {
  if (region.kind === 'plane') return [[region.origin, normalize(region.normal)]];
  if (region.kind === 'box')
    return [0, 1, 2].flatMap((axis): [Vec3, Vec3][] => {
      const inward: Vec3 = [0, 0, 0];
      inward[axis] = 1;
      return [
        [region.min, inward],
        [region.max, times(inward, -1)],
      ];
    });
  const height = dot(subtract(region.center, corner), normal);
  const radius = Math.sqrt(Math.max(region.radius ** 2 - height ** 2, 0));
  const [u, v] = planeBasis(normal);
  return Array.from({ length: CIRCLE_SIDES }, (_, side) => {
    const angle = (2 * Math.PI * side) / CIRCLE_SIDES;
    const inward = add(times(u, Math.cos(angle)), times(v, Math.sin(angle)));
    return [addScaled(region.center, inward, -radius), inward];
  });
}

function selectInSpace(mesh: Mesh, region: SpatialRegion): Selection {
  // Bounds are inclusive, also for a face that rounding has moved just past one.
  const margin = precisionOf(mesh);
  const outside = new Float64Array(vertexCount(mesh)).map(
    (_, vertex) => distanceOutside(region, vectorAt(mesh.positions, vertex)) - margin,
  );
  const isWhole = (face: number): boolean => [0, 1, 2].every((k) => outside[mesh.indices[3 * face + k]] <= 0);
  const partsOf = (face: number): Vec3[][] => {
    let part: Vec3[] = faceCorners(mesh, face);
    if (isWhole(face)) return [part];
    const reach = Math.max(distance(part[0], part[1]), distance(part[0], part[2]));
    if (outside[mesh.indices[3 * face]] > reach) return [];
    const planes = boundingPlanes(region, part[0], vectorAt(faceNormals(mesh), face));
    const whole = part;
    for (const [origin, inward] of planes) {
      const liesInPlane = whole.every((corner) => Math.abs(dot(subtract(corner, origin), inward)) <= margin);
      if (!liesInPlane) part = clipPolygon(part, origin, inward);
    }
    // A face that only touches the region's side is not in it.
    return polygonArea(part) > margin * reach ? [part] : [];
  };
  const isSelected = new Uint8Array(faceCount(mesh)).map((_, face) => (partsOf(face).length > 0 ? 1 : 0));
  return { faces: indicesOf(isSelected), partsOf, contains: (_, point) => distanceOutside(region, point) <= margin };
}

/** The faces flagged 1, each of them whole. */
export function selectFaces(mesh: Mesh, isSelected: Uint8Array): Selection {
  return {
    faces: indicesOf(isSelected),
    partsOf: (face) => [faceCorners(mesh, face)],
    contains: (face) => isSelected[face] === 1,
  };
}

function flagIds(mesh: Mesh, what: string, given: number[], count: number): Uint8Array {
  const flags = new Uint8Array(count);
  for (const id of given) {
    if (id >= count)
      throw new MeshcheckError(
        'INVALID_REGION',
        `${mesh.source.name} has no ${what} ${id}.`,
        `Its ids run from 0 to ${count - 1}, in the file's order.`,
      );
    flags[id] = 1;
  }
  return flags;
}

/** A region by place or by ids. Vertex ids are the file's own, and select the faces that have all three corners listed. */
export function selectByShape(mesh: Mesh, region: Exclude<Region, { kind: 'color' }>): Selection {
  if (isSpatial(region)) return selectInSpace(mesh, region);
  if (region.kind === 'face_ids') return selectFaces(mesh, flagIds(mesh, 'face', region.face_ids, faceCount(mesh)));
  const { fileVertices } = mesh.source;
  const isListed = new Uint8Array(vertexCount(mesh));
  for (const id of indicesOf(flagIds(mesh, 'vertex', region.vertex_ids, fileVertices?.length ?? isListed.length)))
    isListed[fileVertices ? fileVertices[id] : id] = 1;
  const hasListedCorners = (face: number): boolean => [0, 1, 2].every((k) => isListed[mesh.indices[3 * face + k]]);
  return selectFaces(
    mesh,
    new Uint8Array(faceCount(mesh)).map((_, face) => (hasListedCorners(face) ? 1 : 0)),
  );
}
