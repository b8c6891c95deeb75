// Guesses a rigid motion from one edge that looks the same on both meshes, which an edit elsewhere does not spoil.
import { seededRandom } from '../../geometry/random.ts';
import { compose, invert, type Transform } from '../../geometry/transform.ts';
import { subtract, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import { faceNormals } from '../../mesh/faces.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { vertexAngleDefects } from '../curvature.ts';
import { frameAlong } from './turns.ts';

const [KEY_EDGES, PARTNERS_EACH] = [10, 128];
/** Flat faces may be cut up anew, so only edges and corners that bend by more than this say anything. */
const FLAT = 1e-4;
/** The most that a length counts, since an edge may have been divided. It also bounds a partner's other mismatches. */
const LENGTH_WEIGHT = 0.01;

/** For each half-edge: its length, and the distance between the normals of its two faces, which is 2 on a boundary. */
const creasesOf = derived((mesh): { lengths: Float32Array; bends: Float32Array } => {
  const { positions, indices } = mesh;
  const { across } = edgesOf(mesh);
  const normals = faceNormals(mesh);
  const [lengths, bends] = [new Float32Array(indices.length), new Float32Array(indices.length)];
  const gap = (triples: Float64Array, i: number, j: number): number =>
    Math.sqrt(
      (triples[3 * i] - triples[3 * j]) ** 2 +
        (triples[3 * i + 1] - triples[3 * j + 1]) ** 2 +
        (triples[3 * i + 2] - triples[3 * j + 2]) ** 2,
    );
  for (let halfEdge = 0; halfEdge < indices.length; halfEdge++) {
    const other = across[halfEdge];
    if (other < 0) continue;
    lengths[halfEdge] = gap(positions, indices[halfEdge], indices[nextInFace(halfEdge)]);
    bends[halfEdge] = other === halfEdge ? 2 : gap(normals, faceOf(halfEdge), faceOf(other));
  }
  return { lengths, bends };
});

function frameOf(mesh: Mesh, halfEdge: number): Transform {
  const [from, to] = [halfEdge, nextInFace(halfEdge)].map((corner) => vectorAt(mesh.positions, mesh.indices[corner]));
  return frameAlong(subtract(to, from), vectorAt(faceNormals(mesh), faceOf(halfEdge)), from);
}

/** Half-edges from all over the mesh that bend, and start at a corner. Long and sharp ones fix a motion best. */
function keyEdges(mesh: Mesh): number[] {
  const { lengths, bends } = creasesOf(mesh);
  const defects = vertexAngleDefects(mesh);
  const random = seededRandom(1);
  const worth = (halfEdge: number): number =>
    bends[halfEdge] > FLAT ? lengths[halfEdge] * bends[halfEdge] * Math.abs(defects[mesh.indices[halfEdge]]) : 0;
  const drawn = Array.from({ length: KEY_EDGES }, (_, key) => {
    let best = 0;
    let most = 0;
    // Later keys draw more often, and so end on the strongest features.
    for (let draws = 4 * 2 ** key; draws > 0; draws--) {
      const halfEdge = Math.floor(random() * lengths.length);
      if (worth(halfEdge) > most) [best, most] = [halfEdge, worth(halfEdge)];
    }
    return best;
  });
  return [...new Set(drawn)];
}

export function motionsByCreases(a: Mesh, b: Mesh): Transform[] {
  const [ofA, ofB] = [creasesOf(a), creasesOf(b)];
  const [defectsA, defectsB] = [vertexAngleDefects(a), vertexAngleDefects(b)];
  return keyEdges(a).flatMap((key) => {
    const [length, bend, defect] = [ofA.lengths[key], ofA.bends[key], defectsA[a.indices[key]]];
    let partners: { halfEdge: number; mismatch: number }[] = [];
    let worst = 2 * LENGTH_WEIGHT;
    const keepBest = (): void => {
      partners = partners.sort((first, second) => first.mismatch - second.mismatch).slice(0, PARTNERS_EACH);
      worst = partners[PARTNERS_EACH - 1]?.mismatch ?? worst;
    };
    for (let halfEdge = 0; halfEdge < b.indices.length; halfEdge++) {
      const mismatch =
        Math.abs(ofB.bends[halfEdge] - bend) +
        Math.abs(defectsB[b.indices[halfEdge]] - defect) +
        Math.min(Math.abs(ofB.lengths[halfEdge] / length - 1), LENGTH_WEIGHT);
      if (mismatch < worst && partners.push({ halfEdge, mismatch }) > 4 * PARTNERS_EACH) keepBest();
    }
    keepBest();
    const fromKey = invert(frameOf(a, key));
    return partners
      .map(({ halfEdge }) => compose(frameOf(b, halfEdge), fromKey))
      .filter((motion) => motion.every(Number.isFinite));
  });
}
