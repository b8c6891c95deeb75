// The rims of hanging patches, seen from above, and whether a strand laid across a patch lands on something.
import { shared } from '../geometry/arrays.ts';
import { buildBvh } from '../geometry/bvh.ts';
import { NearestSearch } from '../geometry/nearest.ts';
import { RaySearch } from '../geometry/rays.ts';
import { cross, dot, normalize, subtract, times, type Vec3, vectorAt } from '../geometry/vector.ts';
import { surfaceOf } from '../measure/surface.ts';
import { diagonalOf, epsilonOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace } from '../mesh/edges.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Limits } from './printer.ts';
import { HANGING, ON_PLATE } from './underside.ts';

/**
 * What holds up a point of a hanging patch. A `bridge` spans between walls that face each other and a `chord` cuts
 * across a corner. On a `ledge` the point is within a wall's width of the material below.
 */
export type Hold = 'bridge' | 'chord' | 'ledge' | 'none';

const FACING = Math.cos(Math.PI / 6);
const HEADINGS = Array.from({ length: 12 }, (_, i): Vec3 => {
  const angle = (Math.PI * i) / 12;
  return [Math.cos(angle), Math.sin(angle), 0];
});

interface RimEdge {
  from: Vec3;
  to: Vec3;
  /** The surface goes on downward from it, so a strand can start there. */
  isAnchor: boolean;
}

function rimOf(mesh: Mesh, patch: Uint32Array, kinds: Uint8Array): RimEdge[] {
  const { across } = edgesOf(mesh);
  const rim: RimEdge[] = [];
  for (const face of patch)
    for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
      const beyond = faceOf(across[halfEdge]);
      if (kinds[beyond] === HANGING) continue;
      const [from, to] = [halfEdge, nextInFace(halfEdge)].map((h) => vectorAt(mesh.positions, mesh.indices[h]));
      const onward = cross(subtract(to, from), vectorAt(surfaceOf(mesh).normals, beyond));
      rim.push({ from, to, isAnchor: kinds[beyond] === ON_PLATE || onward[2] < 0 });
    }
  return rim;
}

/** Every rim edge stands as a low fence on a storey of its patch's own, so that one tree serves all patches. */
export class Rims {
  private readonly edges: RimEdge[];
  private readonly hasAnchor: boolean[];
  private readonly storey: number;
  private readonly rays: RaySearch;
  private readonly anchors: NearestSearch;
  private readonly span: number;
  private readonly ledge: number;

  constructor(mesh: Mesh, patches: Uint32Array[], kinds: Uint8Array, limits: Limits) {
    const rims = patches.map((patch) => rimOf(mesh, patch, kinds));
    this.edges = rims.flat();
    this.hasAnchor = rims.map((rim) => rim.some(({ isAnchor }) => isAnchor));
    this.span = Math.min(limits.bridge, diagonalOf(mesh)) + 2 * epsilonOf(mesh);
    this.ledge = limits.wall + epsilonOf(mesh);
    this.storey = 2 * Math.max(this.span, this.ledge);
    const positions = shared(Float64Array, 12 * this.edges.length);
    const indices = shared(Uint32Array, 6 * this.edges.length);
    let edge = 0;
    for (const [patch, rim] of rims.entries()) {
      const [low, high] = [-1, 1].map((side) => patch * this.storey + side * epsilonOf(mesh));
      for (const { from, to } of rim) {
        positions.set(
          [from[0], from[1], low, to[0], to[1], low, to[0], to[1], high, from[0], from[1], high],
          12 * edge,
        );
        for (const [k, corner] of [0, 1, 2, 0, 2, 3].entries()) indices[6 * edge + k] = 4 * edge + corner;
        edge++;
      }
    }
    const tree = buildBvh({ positions, indices });
    this.rays = new RaySearch(tree);
    this.anchors = new NearestSearch(tree, (face) => this.edges[face >> 1].isAnchor);
  }

  holdAt(patch: number, x: number, y: number): Hold {
    if (!this.hasAnchor[patch]) return 'none';
    const point: Vec3 = [x, y, patch * this.storey];
    const toAnchor = this.anchors.distanceFrom(...point, Math.max(this.span / 2, this.ledge));
    if (toAnchor === Infinity) return 'none';
    let hold: Hold = toAnchor <= this.ledge ? 'ledge' : 'none';
    for (const heading of [normalize([this.anchors.x - x, this.anchors.y - y, 0]), ...HEADINGS]) {
      const ahead = this.anchorAlong(point, heading, this.span);
      const behind = ahead && this.anchorAlong(point, times(heading, -1), this.span - ahead.distance);
      if (!ahead || !behind) continue;
      if (-dot(ahead.along, behind.along) >= FACING) return 'bridge';
      hold = 'chord';
    }
    return hold;
  }

  /** Null if the rim is out of reach that way, or is a free edge. */
  private anchorAlong(point: Vec3, heading: Vec3, reach: number): { distance: number; along: Vec3 } | null {
    const hit = this.rays.firstHit(point, heading, 0, reach);
    const edge = hit && this.edges[hit.face >> 1];
    if (!hit || !edge?.isAnchor) return null;
    return { distance: hit.distance, along: normalize([edge.to[0] - edge.from[0], edge.to[1] - edge.from[1], 0]) };
  }
}
