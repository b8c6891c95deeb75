// Whether two faces that meet do more than touch. Each test returns the points where they cross, or null.
import { clipToPrism, polygonArea, polygonPerimeter } from '../geometry/polygon.ts';
import { addScaled, cross, distance, dot, normalize, subtract, type Vec3, vectorAt } from '../geometry/vector.ts';
import { edgesOf, faceOf, previousInFace, twinOf } from '../mesh/edges.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import { faceCorners, type Mesh } from '../mesh/mesh.ts';

interface Facet {
  face: number;
  corners: Vec3[];
  normal: Vec3;
}

function facetOf(mesh: Mesh, face: number): Facet {
  return { face, corners: faceCorners(mesh, face), normal: vectorAt(faceNormals(mesh), face) };
}

const heightOver = ({ corners, normal }: Facet, point: Vec3): number => dot(subtract(point, corners[0]), normal);

function straddles(points: Vec3[], facet: Facet, epsilon: number): boolean {
  const heights = points.map((point) => heightOver(facet, point));
  return Math.min(...heights) < -epsilon && Math.max(...heights) > epsilon;
}

/** Rounding can point a narrower face's normal anywhere. */
function isWide(mesh: Mesh, { face, corners: [a, b, c] }: Facet, epsilon: number): boolean {
  return 2 * faceAreas(mesh)[face] > epsilon * Math.max(distance(a, b), distance(b, c), distance(c, a));
}

/** The ends of a face's cut by another's plane, in order along `line`. */
function cutBy({ corners }: Facet, other: Facet, line: Vec3): Vec3[] {
  const ends = corners.flatMap((corner, k) => {
    const next = corners[(k + 1) % 3];
    const [from, to] = [heightOver(other, corner), heightOver(other, next)];
    return from < 0 === to < 0 ? [] : [addScaled(corner, subtract(next, corner), from / (from - to))];
  });
  return ends.sort((p, q) => dot(subtract(p, q), line));
}

/** Each passes through the other by more than ε, and no slide of ε would part them. */
function passThrough(a: Facet, b: Facet, epsilon: number): Vec3[] | null {
  if (!straddles(a.corners, b, epsilon) || !straddles(b.corners, a, epsilon)) return null;
  const line = normalize(cross(a.normal, b.normal));
  const [[startA, endA], [startB, endB]] = [cutBy(a, b, line), cutBy(b, a, line)];
  const ahead = (p: Vec3, q: Vec3): number => dot(subtract(p, q), line);
  if (Math.min(ahead(endA, startB), ahead(endB, startA)) <= epsilon) return null;
  // Nearly parallel planes part widely far away, so only the depth where the faces overlie each other counts.
  const isDeep = (p: Facet, q: Facet): boolean => straddles(clipToPrism(p.corners, q.corners, q.normal), q, epsilon);
  if (!isDeep(a, b) && !isDeep(b, a)) return null;
  return [ahead(startA, startB) > 0 ? startA : startB, ahead(endA, endB) < 0 ? endA : endB];
}

/** They face the same way and lie on each other, over a patch wider than ε. */
function lieTogether(a: Facet, b: Facet, epsilon: number): Vec3[] | null {
  if (dot(a.normal, b.normal) < 0.9) return null;
  const patch = clipToPrism(a.corners, b.corners, b.normal);
  if (patch.some((point) => Math.abs(heightOver(b, point)) > epsilon)) return null;
  return 2 * polygonArea(patch) > epsilon * polygonPerimeter(patch) ? patch : null;
}

function apexOf(mesh: Mesh, halfEdge: number): Vec3 {
  return vectorAt(mesh.positions, mesh.indices[previousInFace(halfEdge)]);
}

/**
 * The height of a point over the surface of `b` near a segment that lies in it. Where the segment runs along an edge
 * of `b`, that surface is the wedge of the edge's two faces. Null where there is no telling.
 */
function surfaceNear(mesh: Mesh, b: Facet, segment: Vec3[], epsilon: number): ((point: Vec3) => number) | null {
  const edge = b.corners.findIndex((corner, k) => {
    const inward = normalize(cross(b.normal, subtract(b.corners[(k + 1) % 3], corner)));
    return segment.every((point) => dot(subtract(point, corner), inward) <= epsilon);
  });
  if (edge < 0) return (point) => heightOver(b, point);
  const twin = twinOf(edgesOf(mesh).across, 3 * b.face + edge);
  if (twin < 0 || mesh.indices[twin] === mesh.indices[3 * b.face + edge]) return null;
  const neighbour = facetOf(mesh, faceOf(twin));
  if (!isWide(mesh, neighbour, epsilon)) return null;
  const pick = heightOver(b, apexOf(mesh, twin)) < 0 ? Math.max : Math.min;
  return (point) => pick(heightOver(b, point), heightOver(neighbour, point));
}

/** An edge of `a` lies in `b`, and the edge's two faces leave it on opposite sides. */
function crossAlongEdge(mesh: Mesh, a: Facet, b: Facet, epsilon: number): Vec3[] | null {
  for (let k = 0; k < 3; k++) {
    const ends = [a.corners[k], a.corners[(k + 1) % 3]];
    const twin = twinOf(edgesOf(mesh).across, 3 * a.face + k);
    if (twin < 0 || ends.some((end) => Math.abs(heightOver(b, end)) > epsilon)) continue;
    const segment = clipToPrism(ends, b.corners, b.normal);
    if (polygonPerimeter(segment) <= 2 * epsilon) continue;
    const heightAt = surfaceNear(mesh, b, segment, epsilon);
    if (!heightAt) continue;
    const [own, other] = [3 * a.face + k, twin].map((halfEdge) => heightAt(apexOf(mesh, halfEdge)));
    if (own * other < 0 && Math.min(Math.abs(own), Math.abs(other)) > epsilon) return segment;
  }
  return null;
}

export function crossingOf(mesh: Mesh, face: number, other: number, epsilon: number): Vec3[] | null {
  const [a, b] = [facetOf(mesh, face), facetOf(mesh, other)];
  const through = passThrough(a, b, epsilon);
  if (through || !isWide(mesh, a, epsilon) || !isWide(mesh, b, epsilon)) return through;
  return (
    lieTogether(a, b, epsilon) ??
    lieTogether(b, a, epsilon) ??
    crossAlongEdge(mesh, a, b, epsilon) ??
    crossAlongEdge(mesh, b, a, epsilon)
  );
}
