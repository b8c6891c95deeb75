// Most faces with overlapping boxes share a vertex. If the faces round a vertex, seen along some direction, all turn
// the same way and go round at most once, none of them meet: one proof for the vertex replaces a test of each pair.
import { shared } from '../geometry/arrays.ts';
import type { Triangles } from '../geometry/morton.ts';
import { inParallel, type Task } from '../geometry/threads.ts';
import { dot, normalize, planeBasis, subtract, type Vec3, vectorAt } from '../geometry/vector.ts';
import { edgesOf, nextInFace, previousInFace } from '../mesh/edges.ts';
import { type VertexFans, vertexFans } from '../mesh/fans.ts';
import { type Mesh, vertexCount } from '../mesh/mesh.ts';

/** Far more than the rounding of a triple product of unit vectors. */
const MARGIN = 1e-12;
/** So few faces on one edge are quicker to test in pairs. */
const FEW_PAGES = 16;

type Stars = Triangles & Omit<VertexFans, 'furtherCorners'> & { across: Int32Array; provedValences: Uint32Array };

let spokes = new Float64Array(3 * 64);

/** The half-edge that runs the other way along an edge of two faces, else −1. */
function opposite(indices: Uint32Array, across: Int32Array, halfEdge: number): number {
  const other = across[halfEdge];
  return across[other] === halfEdge && indices[other] !== indices[halfEdge] ? other : -1;
}

/**
 * Writes the unit vector to each neighbour, in order, ending with the far side of the last face.
 * Says whether the faces form one consistently wound ring, or one such chain.
 */
function readSpokes(
  { positions, indices, across, firstCorners, valences }: Stars,
  vertex: number,
): 'ring' | 'chain' | 'neither' {
  const valence = valences[vertex];
  if (spokes.length < 3 * valence + 3) spokes = new Float64Array(6 * valence);
  let first = firstCorners[vertex];
  for (let attempt = 0; attempt < 2; attempt++) {
    let corner = first;
    let last = corner;
    let count = 0;
    for (; corner >= 0 && count < valence; count++) {
      writeSpoke(positions, vertex, indices[nextInFace(corner)], count);
      last = previousInFace(corner);
      corner = opposite(indices, across, last);
    }
    if (count === valence) {
      writeSpoke(positions, vertex, indices[last], count);
      return corner === first ? 'ring' : 'chain';
    }
    // The walk began in the middle of a chain, so go back to its start.
    for (let back = opposite(indices, across, first); back >= 0; back = opposite(indices, across, first))
      first = nextInFace(back);
  }
  return 'neither';
}

function writeSpoke(positions: Float64Array, vertex: number, neighbour: number, slot: number): void {
  const x = positions[3 * neighbour] - positions[3 * vertex];
  const y = positions[3 * neighbour + 1] - positions[3 * vertex + 1];
  const z = positions[3 * neighbour + 2] - positions[3 * vertex + 2];
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  spokes[3 * slot] = x * scale;
  spokes[3 * slot + 1] = y * scale;
  spokes[3 * slot + 2] = z * scale;
}

/** Seen along their mean normal. Every test fails on NaN, which a spoke of no length gives. */
function goesRoundOnce(valence: number, isRing: boolean): boolean {
  const s = spokes;
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 0; i < 3 * valence; i += 3) {
    x += s[i + 1] * s[i + 5] - s[i + 2] * s[i + 4];
    y += s[i + 2] * s[i + 3] - s[i] * s[i + 5];
    z += s[i] * s[i + 4] - s[i + 1] * s[i + 3];
  }
  const margin = MARGIN * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  const leftX = y * s[2] - z * s[1];
  const leftY = z * s[0] - x * s[2];
  const leftZ = x * s[1] - y * s[0];
  let isPastHalf = false;
  for (let i = 0; i < 3 * valence; i += 3) {
    const turn =
      x * (s[i + 1] * s[i + 5] - s[i + 2] * s[i + 4]) +
      y * (s[i + 2] * s[i + 3] - s[i] * s[i + 5]) +
      z * (s[i] * s[i + 4] - s[i + 1] * s[i + 3]);
    if (!(turn > margin)) return false;
    const isRight = leftX * s[i + 3] + leftY * s[i + 4] + leftZ * s[i + 5] < -margin / 100;
    if (isPastHalf && !isRight && !(isRing && i === 3 * valence - 3)) return false;
    isPastHalf ||= isRight;
  }
  return true;
}

/** Whether all of a vertex's faces share one edge, and each leaves it at an angle of its own, like pages. */
function isOpenBook({ positions, indices, across, firstCorners, valences }: Stars, vertex: number): boolean {
  return [firstCorners[vertex], previousInFace(firstCorners[vertex])].some((spine) => {
    const pages = [spine];
    for (let page = across[spine]; page !== spine; page = across[page]) pages.push(page);
    if (pages.length !== valences[vertex]) return false;
    const towards = (corner: number): Vec3 =>
      normalize(subtract(vectorAt(positions, indices[corner]), vectorAt(positions, indices[spine])));
    const [u, v] = planeBasis(towards(nextInFace(spine)));
    const angles = Float64Array.from(pages, (page) => {
      const [x, y] = [u, v].map((axis) => dot(towards(previousInFace(page)), axis));
      return Math.hypot(x, y) > Math.sqrt(MARGIN) ? Math.atan2(y, x) : Number.NaN;
    }).sort();
    return angles.every((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle > Math.sqrt(MARGIN));
  });
}

/** Tries the vertices that `provedValences` flags, and writes the outcome there. */
export const starsTask: Task<Stars> = {
  name: 'vertex stars',
  run(stars, start, end) {
    const { valences, isPinched, provedValences } = stars;
    for (let vertex = start; vertex < end; vertex++) {
      if (provedValences[vertex] === 0) continue;
      const valence = valences[vertex];
      const shape = valence === 0 || isPinched[vertex] ? 'neither' : readSpokes(stars, vertex);
      const isProved =
        shape === 'neither'
          ? valence > FEW_PAGES && isOpenBook(stars, vertex)
          : goesRoundOnce(valence, shape === 'ring');
      provedValences[vertex] = isProved ? valence : 0;
    }
  },
};

/** For each vertex of these corners whose faces are proved not to meet each other, their number; else 0. */
export function proveStars(mesh: Mesh, corners: Uint32Array): Uint32Array {
  const { positions, indices } = mesh;
  const { firstCorners, valences, isPinched } = vertexFans(mesh);
  const provedValences = shared(Uint32Array, vertexCount(mesh));
  for (let i = 0; i < corners.length; i++) provedValences[corners[i]] = 1;
  const stars = { positions, indices, across: edgesOf(mesh).across, firstCorners, valences, isPinched, provedValences };
  inParallel(starsTask, stars, vertexCount(mesh));
  return provedValences;
}
