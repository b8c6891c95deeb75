import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import type { LineOpacity, Pen } from '../flat/pen.ts';
import { toPixels } from './camera.ts';
import { halfEdgeIsCrease } from './creases.ts';
import type { Shader } from './shader.ts';
import type { Stage } from './stage.ts';

/** Draws lines in space, leaving out or fading what a stage hides. */
export class Tracer implements LineOpacity {
  drewDashes = false;
  private readonly pen: Pen;
  private readonly stage: Stage;
  private readonly hiddenOpacity: number;
  private readonly dashLength: number;
  private screen: Float64Array = new Float64Array(0);
  private from = 0;
  private to = 0;

  /** With a dash length, in samples, hidden lines are dashed. */
  constructor(pen: Pen, stage: Stage, hiddenOpacity: number, dashLength = 0) {
    this.dashLength = dashLength;
    this.pen = pen;
    this.stage = stage;
    this.hiddenOpacity = hiddenOpacity;
  }

  /** `from` and `to` are offsets into `screen`. */
  line(screen: Float64Array, from: number, to: number): void {
    this.screen = screen;
    this.from = from;
    this.to = to;
    this.pen.line(
      toPixels(screen[from]),
      toPixels(screen[from + 1]),
      toPixels(screen[to]),
      toPixels(screen[to + 1]),
      this,
    );
  }

  /** Six numbers a segment. */
  segments(screen: Float64Array): void {
    for (let from = 0; from < screen.length; from += 6) this.line(screen, from, from + 3);
  }

  opacityAt(along: number): number {
    const { screen, from, to, stage } = this;
    const x = screen[from] + along * (screen[to] - screen[from]);
    const y = screen[from + 1] + along * (screen[to + 1] - screen[from + 1]);
    const depth = screen[from + 2] + along * (screen[to + 2] - screen[from + 2]);
    if (stage.isCutAway(x, y, depth)) return 0;
    if (stage.shows(x, y, depth)) return 1;
    if (this.dashLength === 0) return this.hiddenOpacity;
    this.drewDashes = true;
    // Dashes follow the screen, so that lines which coincide break in the same places.
    const isSteep = Math.abs(screen[to + 1] - screen[from + 1]) > Math.abs(screen[to] - screen[from]);
    return ((isSteep ? y : x) / this.dashLength) % 1 < 0.6 ? this.hiddenOpacity : 0;
  }

  /** Creases, and the edges where the surface turns away from the camera. */
  outlines({ surface: { mesh }, screen, faceNormals }: Shader): void {
    const { indices } = mesh;
    const { across } = edgesOf(mesh);
    const isCrease = halfEdgeIsCrease(mesh);
    const isFront = facesToward(faceNormals, ...this.stage.camera.view.toward);
    for (let face = 0; face < isFront.length; face++)
      for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
        const other = across[halfEdge];
        if (other >= halfEdge && (isCrease[halfEdge] || isFront[face] + isFront[faceOf(other)] === 1))
          this.line(screen, 3 * indices[halfEdge], 3 * indices[nextInFace(halfEdge)]);
      }
  }

  allEdges({ surface: { mesh }, screen }: Shader): void {
    const { across } = edgesOf(mesh);
    for (let halfEdge = 0; halfEdge < across.length; halfEdge++)
      if (across[halfEdge] >= halfEdge)
        this.line(screen, 3 * mesh.indices[halfEdge], 3 * mesh.indices[nextInFace(halfEdge)]);
  }
}

/** For each face: 1 if it faces a direction, 0 if it faces away or is edge on, 2 if it has no normal. */
function facesToward(normals: Float64Array, x: number, y: number, z: number): Uint8Array {
  const sides = new Uint8Array(normals.length / 3);
  for (let face = 0, at = 0; face < sides.length; face++, at += 3) {
    const facing = normals[at] * x + normals[at + 1] * y + normals[at + 2] * z;
    if (facing > 1e-4) sides[face] = 1;
    else if (facing === 0 && normals[at] === 0 && normals[at + 1] === 0 && normals[at + 2] === 0) sides[face] = 2;
  }
  return sides;
}
