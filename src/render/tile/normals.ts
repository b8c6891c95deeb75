import { edgesOf, faceOf, nextInFace, previousInFace } from '../../mesh/edges.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { creasesOf } from './creases.ts';

const COPLANAR_COSINE = 1 - 1e-6;

/**
 * Normals for smooth shading, found only for the corners that are asked about. Each is a mean over the faces round
 * the vertex, up to the creases. A face weighs as much as the whole flat patch that it is in, so a wall stays flat
 * beside a fillet however it is triangulated.
 */
export class CornerNormals {
  /** x, y, z for each corner; zero until `find`. */
  readonly normals: Float32Array;
  private readonly mesh: Mesh;
  private readonly across: Int32Array;
  private readonly isCrease: Uint8Array;
  private readonly faceNormals: Float64Array;
  private readonly faceAreas: Float64Array;
  readonly isFound: Uint8Array;
  private readonly patchAreas: Float64Array;

  constructor(mesh: Mesh) {
    this.mesh = mesh;
    this.across = edgesOf(mesh).across;
    this.isCrease = creasesOf(mesh).isCrease;
    this.faceNormals = faceNormals(mesh);
    this.faceAreas = faceAreas(mesh);
    this.normals = new Float32Array(3 * mesh.indices.length);
    this.isFound = new Uint8Array(mesh.indices.length);
    this.patchAreas = new Float64Array(this.faceAreas.length);
  }

  find(corner: number): void {
    const { faceNormals, normals } = this;
    const fan = this.smoothFan(corner);
    let x = 0;
    let y = 0;
    let z = 0;
    for (const each of fan) {
      const face = faceOf(each);
      const weight = this.angleAt(each) * this.patchArea(face);
      x += weight * faceNormals[3 * face];
      y += weight * faceNormals[3 * face + 1];
      z += weight * faceNormals[3 * face + 2];
    }
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    for (const each of fan) {
      const face = 3 * faceOf(each);
      // The tip of a cone has no one normal.
      const isTip = (x * faceNormals[face] + y * faceNormals[face + 1] + z * faceNormals[face + 2]) / length < 0.9;
      normals[3 * each] = isTip ? faceNormals[face] : x / length;
      normals[3 * each + 1] = isTip ? faceNormals[face + 1] : y / length;
      normals[3 * each + 2] = isTip ? faceNormals[face + 2] : z / length;
      this.isFound[each] = 1;
    }
  }

  /** Whether the surface goes on smoothly over a half-edge. */
  private continues(halfEdge: number): boolean {
    return !this.isCrease[halfEdge] && this.across[halfEdge] >= 0 && this.faceAreas[faceOf(this.across[halfEdge])] > 0;
  }

  /** The corners at the same vertex that can be reached without crossing a crease. */
  private smoothFan(corner: number): number[] {
    const fan = [corner];
    for (let at = corner; this.continues(at); fan.push(at)) {
      at = nextInFace(this.across[at]);
      if (at === corner) return fan;
    }
    for (let at = corner; this.continues(previousInFace(at)); fan.push(at)) at = this.across[previousInFace(at)];
    return fan;
  }

  private angleAt(corner: number): number {
    const { positions, indices } = this.mesh;
    const at = 3 * indices[corner];
    const next = 3 * indices[nextInFace(corner)];
    const previous = 3 * indices[previousInFace(corner)];
    let product = 0;
    for (let axis = 0; axis < 3; axis++)
      product += (positions[next + axis] - positions[at + axis]) * (positions[previous + axis] - positions[at + axis]);
    return Math.atan2(2 * this.faceAreas[faceOf(corner)], product);
  }

  private patchArea(seed: number): number {
    const { patchAreas, faceNormals: normals } = this;
    if (patchAreas[seed] > 0) return patchAreas[seed];
    const patch = [seed];
    let area = 0;
    patchAreas[seed] = 1;
    for (const face of patch) {
      area += this.faceAreas[face];
      for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
        const other = faceOf(this.across[halfEdge]);
        if (!this.continues(halfEdge) || patchAreas[other] > 0) continue;
        let cosine = 0;
        for (let axis = 0; axis < 3; axis++) cosine += normals[3 * seed + axis] * normals[3 * other + axis];
        if (cosine < COPLANAR_COSINE) continue;
        patchAreas[other] = 1;
        patch.push(other);
      }
    }
    for (const face of patch) patchAreas[face] = area;
    return area;
  }
}

export const cornerNormalsOf = derived((mesh): CornerNormals => new CornerNormals(mesh));
