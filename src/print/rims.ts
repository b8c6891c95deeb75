// The rims of hanging patches, seen from above, and whether a strand laid across a patch lands on something.
import { shared } from '../geometry/arrays.ts';
import { buildBvh } from '../geometry/bvh.ts';
import { NearestSearch } from '../geometry/nearest.ts';
import { RaySearch } from '../geometry/rays.ts';
import { dot, normalize, subtract, times, type Vec3, vectorAt } from '../geometry/vector.ts';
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
const FENCE_CORNERS = [0, 1, 2, 0, 2, 3];
const HEADINGS = Array.from({ length: 12 }, (_, i): Vec3 => {
  const angle = (Math.PI * i) / 12;
  return [Math.cos(angle), Math.sin(angle), 0];
});

interface RimEdge {
  /** Its two vertices. */
  from: number;
  to: number;
  /** The surface goes on downward from it, so a strand can start there. */
  isAnchor: boolean;
}

/** Whether the surface goes on downward from a half-edge of a hanging face. */
function isAnchorAt(mesh: Mesh, halfEdge: number, beyond: number, normals: Float64Array, kinds: Uint8Array): boolean {
  const { positions: p, indices } = mesh;
  const from = 3 * indices[halfEdge];
  const to = 3 * indices[nextInFace(halfEdge)];
  const rise = (p[to] - p[from]) * normals[3 * beyond + 1] - (p[to + 1] - p[from + 1]) * normals[3 * beyond];
  return kinds[beyond] === ON_PLATE || rise < 0;
}

/** Empty if it has no anchor, since nothing then holds the patch. */
function rimOf(mesh: Mesh, patch: Uint32Array, kinds: Uint8Array): RimEdge[] {
  const { across } = edgesOf(mesh);
  const { normals } = surfaceOf(mesh);
  const rim: RimEdge[] = [];
  for (let i = 0; i < patch.length; i++)
    for (let halfEdge = 3 * patch[i]; halfEdge < 3 * patch[i] + 3; halfEdge++) {
      const beyond = faceOf(across[halfEdge]);
      if (kinds[beyond] === HANGING) continue;
      const isAnchor = isAnchorAt(mesh, halfEdge, beyond, normals, kinds);
      rim.push({ from: mesh.indices[halfEdge], to: mesh.indices[nextInFace(halfEdge)], isAnchor });
    }
  return rim.some(({ isAnchor }) => isAnchor) ? rim : [];
}

/** Every rim edge stands as a low fence on a storey of its patch's own, so that one tree serves all patches. */
export class Rims {
  /** For each patch, whether anything could hold it. */
  readonly hasAnchor: boolean[];
  private readonly mesh: Mesh;
  private readonly edges: RimEdge[];
  private readonly storey: number;
  private readonly rays: RaySearch;
  private readonly anchors: NearestSearch;
  private readonly span: number;
  private readonly ledge: number;

  constructor(mesh: Mesh, patches: Uint32Array[], kinds: Uint8Array, limits: Limits) {
    const rims = patches.map((patch) => rimOf(mesh, patch, kinds));
    this.mesh = mesh;
    this.edges = rims.flat();
    this.hasAnchor = rims.map((rim) => rim.length > 0);
    this.span = Math.min(limits.bridge, diagonalOf(mesh)) + 2 * epsilonOf(mesh);
    this.ledge = limits.wall + epsilonOf(mesh);
    this.storey = 2 * Math.max(this.span, this.ledge);
    const positions = shared(Float64Array, 12 * this.edges.length);
    const indices = shared(Uint32Array, 6 * this.edges.length);
    let edge = 0;
    const epsilon = epsilonOf(mesh);
    rims.forEach((rim, patch) => {
      for (const { from, to } of rim) {
        // The corners go along the foot of the fence, and back along its top.
        for (let k = 0; k < 4; k++) {
          const vertex = k === 0 || k === 3 ? from : to;
          positions[12 * edge + 3 * k] = mesh.positions[3 * vertex];
          positions[12 * edge + 3 * k + 1] = mesh.positions[3 * vertex + 1];
          positions[12 * edge + 3 * k + 2] = patch * this.storey + (k < 2 ? -epsilon : epsilon);
        }
        for (let k = 0; k < 6; k++) indices[6 * edge + k] = 4 * edge + FENCE_CORNERS[k];
        edge++;
      }
    });
    const tree = buildBvh({ positions, indices });
    this.rays = new RaySearch(tree);
    this.anchors = new NearestSearch(tree, (face) => this.edges[face >> 1].isAnchor);
  }

  holdAt(patch: number, x: number, y: number): Hold {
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
    const [x, y] = subtract(vectorAt(this.mesh.positions, edge.to), vectorAt(this.mesh.positions, edge.from));
    return { distance: hit.distance, along: normalize([x, y, 0]) };
  }
}
