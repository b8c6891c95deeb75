// Places where a layer starts in mid-air, joined to nothing that is already printed.
import { groupBy } from '../geometry/arrays.ts';
import { RaySearch } from '../geometry/rays.ts';
import { normalize, vectorAt } from '../geometry/vector.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { faceOf, nextInFace } from '../mesh/edges.ts';
import { faceNormals, faceTree } from '../mesh/faces.ts';
import { type Mesh, vertexCount } from '../mesh/mesh.ts';
import { baseOf } from './plate.ts';

export interface Island {
  /** The vertices of its first layer, the lowest first. */
  vertices: number[];
  /** Above the base. */
  height: number;
}

/** Nearly straight down, so that it runs along no upright face. */
const DOWNWARD = normalize([0.013, 0.007, -1]);

/** Vertices above `floor` with a face that looks down and no lower neighbour, the lowest first. */
function lowPoints(mesh: Mesh, floor: number): number[] {
  const { positions, indices } = mesh;
  const normals = faceNormals(mesh);
  const [looksDown, hasLower] = [0, 1].map(() => new Uint8Array(vertexCount(mesh)));
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (normals[3 * faceOf(corner) + 2] < 0) looksDown[vertex] = 1;
    if (positions[3 * indices[nextInFace(corner)] + 2] < positions[3 * vertex + 2]) hasLower[vertex] = 1;
  }
  const found: number[] = [];
  for (let vertex = 0; vertex < looksDown.length; vertex++)
    if (looksDown[vertex] && !hasLower[vertex] && positions[3 * vertex + 2] > floor) found.push(vertex);
  return found.sort((a, b) => positions[3 * a + 2] - positions[3 * b + 2]);
}

/** A low point that joins anything lower within one layer is only roughness. The mesh must be closed. */
export function islandsOf(mesh: Mesh, layer: number): Island[] {
  const { positions, indices } = mesh;
  const seeds = lowPoints(mesh, baseOf(mesh) + layer / 2);
  if (seeds.length === 0) return [];
  const { starts, items: corners } = groupBy(indices, vertexCount(mesh));
  const reachedFrom = new Int32Array(vertexCount(mesh)).fill(-1);

  /** The vertices joined to a seed within a layer of it, or null if they lead to something lower. */
  const firstLayerAt = (seed: number): number[] | null => {
    const bottom = positions[3 * seed + 2];
    const vertices = [seed];
    reachedFrom[seed] = seed;
    for (const vertex of vertices)
      for (let slot = starts[vertex]; slot < starts[vertex + 1]; slot++) {
        const neighbour = indices[nextInFace(corners[slot])];
        const z = positions[3 * neighbour + 2];
        if (reachedFrom[neighbour] === seed || z > bottom + layer) continue;
        if (z < bottom || reachedFrom[neighbour] >= 0) return null;
        reachedFrom[neighbour] = seed;
        vertices.push(neighbour);
      }
    return vertices;
  };

  const rays = new RaySearch(faceTree(mesh));
  // The floor of a pocket is a low point too, but with material under it.
  const hasAirBelow = (vertex: number): boolean =>
    !rays.firstHit(vectorAt(positions, vertex), DOWNWARD, epsilonOf(mesh))?.isLeaving;
  return seeds.flatMap((seed) => {
    const vertices = reachedFrom[seed] < 0 && firstLayerAt(seed);
    return vertices && hasAirBelow(seed) ? [{ vertices, height: positions[3 * seed + 2] - baseOf(mesh) }] : [];
  });
}
