import type { Vec3 } from '../geometry/vector.ts';
import { edgesOf, faceOf } from '../mesh/edges.ts';
import { vertexFans } from '../mesh/fans.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { shellBoxes, shellsOf } from '../mesh/shells.ts';
import { type ShellKind, shellKinds, shellMeasures } from './shell-kinds.ts';

export interface Body {
  /** Bodies are numbered in order of their first faces. */
  id: number;
  kind: Exclude<ShellKind, 'nested'>;
  /** The object that it belongs to, where the file has several. */
  object?: string;
  face_count: number;
  vertex_count: number;
  watertight: boolean;
  genus: number | null;
  /** What it encloses on its own; negative if it faces inward. Null unless it is closed and consistently wound. */
  volume: number | null;
  surface_area: number;
  bbox_min: Vec3;
  bbox_max: Vec3;
}

function countByShell(mesh: Mesh, corners: ArrayLike<number>): Uint32Array {
  const { labels, count } = shellsOf(mesh);
  const counts = new Uint32Array(count);
  for (let i = 0; i < corners.length; i++) if (corners[i] >= 0) counts[labels[faceOf(corners[i])]]++;
  return counts;
}

function objectNameOf({ objects }: Mesh, face: number): string | undefined {
  if (objects.length < 2) return undefined;
  let [low, high] = [0, objects.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (objects[middle].firstFace <= face) low = middle;
    else high = middle;
  }
  return objects[low].name;
}

/** Every body, in order of id. */
export const bodiesOf = derived((mesh): Body[] => {
  const { labels, count } = shellsOf(mesh);
  const { areas, signedVolumes, largestFaces } = shellMeasures(mesh);
  const { boundary, nonManifold, misoriented } = edgesOf(mesh);
  const { firstCorners, furtherCorners } = vertexFans(mesh);
  const faceCounts = new Uint32Array(count);
  for (let face = 0; face < labels.length; face++) if (labels[face] >= 0) faceCounts[labels[face]]++;
  // A vertex where a body touches itself has several fans, but is one of its vertices.
  const keyOf = (corner: number): number => mesh.indices[corner] * count + labels[faceOf(corner)];
  const seen = new Set(Array.from(furtherCorners, (corner) => keyOf(firstCorners[mesh.indices[corner]])));
  const repeats = furtherCorners.filter((corner) => seen.size === seen.add(keyOf(corner)).size);
  const [open, crowded, opposed, firstFans, furtherFans, repeated] = [
    boundary,
    nonManifold,
    misoriented,
    firstCorners,
    furtherCorners,
    repeats,
  ].map((corners) => countByShell(mesh, corners));
  const boxes = shellBoxes(mesh);
  return shellKinds(mesh).map((kind, id) => {
    const watertight = open[id] === 0 && crowded[id] === 0;
    const fans = firstFans[id] + furtherFans[id];
    const genus = 1 - (fans - faceCounts[id] / 2) / 2;
    return {
      id,
      kind: kind === 'nested' ? 'solid' : kind,
      object: objectNameOf(mesh, largestFaces[id]),
      face_count: faceCounts[id],
      vertex_count: fans - repeated[id],
      watertight,
      genus: watertight && Number.isInteger(genus) ? genus : null,
      volume: watertight && opposed[id] === 0 ? signedVolumes[id] : null,
      surface_area: areas[id],
      bbox_min: boxes[id].min,
      bbox_max: boxes[id].max,
    };
  });
});
