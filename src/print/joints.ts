// A file without vertex numbers welds bodies that share a face into non-manifold edges. This takes them apart again.
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { dot, normalize, planeBasis, subtract, type Vec3, vectorAt } from '../geometry/vector.ts';
import { countShells } from '../measure/volume.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { edgesOf, nextInFace, previousInFace } from '../mesh/edges.ts';
import { createMesh, derived, type Mesh } from '../mesh/mesh.ts';

/** The half-edges on one edge, in the file's order. */
function ringOf(mesh: Mesh, first: number): number[] {
  const { across } = edgesOf(mesh);
  const ring = [first];
  for (let halfEdge = across[first]; halfEdge !== first; halfEdge = across[halfEdge]) ring.push(halfEdge);
  return ring.sort((a, b) => a - b);
}

/** The wedges of open air round an edge. There are two where bodies meet in that edge alone. */
function countAirWedges(mesh: Mesh, ring: number[]): number {
  const { positions, indices } = mesh;
  const pointAt = (corner: number): Vec3 => vectorAt(positions, indices[corner]);
  const origin = pointAt(ring[0]);
  const [u, v] = planeBasis(normalize(subtract(pointAt(nextInFace(ring[0])), origin)));
  const blades = ring
    .map((halfEdge) => {
      const toApex = subtract(pointAt(previousInFace(halfEdge)), origin);
      const [x, y] = [dot(toApex, u), dot(toApex, v)];
      // Turning about the edge leaves the material through a face that runs along it, and enters through the others.
      const change = indices[halfEdge] === indices[ring[0]] ? -1 : 1;
      return { angle: Math.atan2(y, x), reach: Math.hypot(x, y), change };
    })
    .sort((a, b) => a.angle - b.angle);
  let depth = 0;
  const depths = blades.flatMap((blade, i) => {
    depth += blade.change;
    const next = blades[(i + 1) % blades.length];
    const opening = next.angle - blade.angle + (i === blades.length - 1 ? 2 * Math.PI : 0);
    return opening * Math.min(blade.reach, next.reach) > epsilonOf(mesh) ? [depth] : [];
  });
  const least = depths.reduce((a, b) => Math.min(a, b), Infinity);
  return depths.filter((each, i) => each === least && depths.at(i - 1) !== least).length;
}

/** Exporters write one body after another, so the faces of a joint come in opposed pairs, none of them repeated. */
function isJoint(mesh: Mesh, ring: number[]): boolean {
  const { indices } = mesh;
  const distinct = new Set(ring.map((halfEdge) => `${indices[halfEdge]} ${indices[previousInFace(halfEdge)]}`));
  return (
    ring.length % 2 === 0 &&
    distinct.size === ring.length &&
    ring.every((halfEdge, i) => indices[halfEdge] !== indices[ring[i ^ 1]]) &&
    countAirWedges(mesh, ring) <= 1
  );
}

/** Gives each fan of faces a vertex of its own, where `partners` says which half-edges are joined. */
function splitVertices(mesh: Mesh, partners: Int32Array): Mesh {
  const fans = new DisjointSets(partners.length);
  for (const [halfEdge, partner] of partners.entries()) if (partner >= 0) fans.join(halfEdge, nextInFace(partner));
  const positions: number[] = [];
  const indices = new Uint32Array(partners.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const first = fans.find(corner);
    indices[corner] = first < corner ? indices[first] : positions.length / 3;
    if (first === corner) positions.push(...vectorAt(mesh.positions, mesh.indices[corner]));
  }
  return { ...createMesh(positions, indices, mesh), objects: mesh.objects, source: mesh.source };
}

/** The same faces as separate closed bodies, if every non-manifold edge is a joint between such. Else the mesh itself. */
export const withJointsParted = derived((mesh): Mesh => {
  const { across, boundary, nonManifold, misoriented, collapsedFaceCount } = edgesOf(mesh);
  if (nonManifold.length === 0 || boundary.length + misoriented.length + collapsedFaceCount > 0) return mesh;
  const partners = across.slice();
  for (const first of nonManifold) {
    const ring = ringOf(mesh, first);
    if (!isJoint(mesh, ring)) return mesh;
    for (const [i, halfEdge] of ring.entries()) partners[halfEdge] = ring[i ^ 1];
  }
  const parted = splitVertices(mesh, partners);
  return edgesOf(parted).nonManifold.length === 0 && countShells(parted, 'flat', 'inverted') === 0 ? parted : mesh;
});
