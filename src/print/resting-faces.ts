// The directions worth trying as "up": those in which a part has something flat to rest on.
import { reachOfNode, searchFaces } from '../geometry/bvh-bounds.ts';
import { directionsAllRound } from '../geometry/directions.ts';
import { dot, times, toRadians, type Vec3, vectorAt } from '../geometry/vector.ts';
import { faceAreas, faceNormals, faceTree } from '../mesh/faces.ts';
import { type Mesh, vertexCount } from '../mesh/mesh.ts';
import { convexHullOf } from '../solid/hull.ts';

const AXES: Vec3[] = [
  [0, 0, 1],
  [0, 0, -1],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
];
/** Normals that round to the same multiple of one over this belong to one flat. */
const CELLS_PER_UNIT = 500;
const SAME_FLAT = Math.cos(toRadians(0.01));
const TOO_ALIKE = Math.cos(toRadians(5));
const MOST_FLATS = 40;

/** A large mesh's hull is made of its farthest points in this many directions, which still span every wide flat. */
const DIRECTION_COUNT = 600;

function outermostPoints(mesh: Mesh): Vec3[] {
  const { positions, indices } = mesh;
  if (vertexCount(mesh) <= 4 * DIRECTION_COUNT)
    return Array.from({ length: vertexCount(mesh) }, (_, vertex) => vectorAt(positions, vertex));
  const tree = faceTree(mesh);
  const found = new Set<number>();
  for (const [x, y, z] of directionsAllRound(DIRECTION_COUNT)) {
    let [farthest, reach] = [0, -Infinity];
    const tryVertex = (vertex: number): void => {
      const height = x * positions[3 * vertex] + y * positions[3 * vertex + 1] + z * positions[3 * vertex + 2];
      if (height <= reach) return;
      reach = height;
      farthest = vertex;
    };
    // A good first answer prunes most of the tree.
    for (let vertex = 0; vertex < vertexCount(mesh); vertex += Math.ceil(vertexCount(mesh) / 256)) tryVertex(vertex);
    searchFaces(
      tree,
      (node) => reachOfNode(tree, node, x, y, z) > reach,
      (face) => {
        for (let corner = 3 * face; corner < 3 * face + 3; corner++) tryVertex(indices[corner]);
      },
    );
    found.add(farthest);
  }
  return Array.from(found, (vertex) => vectorAt(positions, vertex));
}

/** The outward normals of the hull's flats, the largest first. */
function flatsOf(hull: Mesh): Vec3[] {
  const [normals, areas] = [faceNormals(hull), faceAreas(hull)];
  const cells = new Map<number, { area: number; largest: number }>();
  for (let face = 0; face < areas.length; face++) {
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * 4 * CELLS_PER_UNIT + Math.round(normals[3 * face + axis] * CELLS_PER_UNIT);
    const cell = cells.getOrInsert(key, { area: 0, largest: face });
    cell.area += areas[face];
    if (areas[face] > areas[cell.largest]) cell.largest = face;
  }
  return [...cells.values()]
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area)
    .map(({ largest }) => vectorAt(normals, largest));
}

/** Unit vectors: the six axes, +Z first, then the largest flats of the convex hull. */
export async function upCandidates(material: Mesh): Promise<Vec3[]> {
  const ups: Vec3[] = [];
  for (const normal of flatsOf(await convexHullOf(outermostPoints(material), material))) {
    if (ups.length === MOST_FLATS) break;
    const up = times(normal, -1);
    if (ups.every((other) => dot(up, other) < TOO_ALIKE)) ups.push(up);
  }
  return [...AXES, ...ups.filter((up) => AXES.every((axis) => dot(up, axis) < SAME_FLAT))];
}
