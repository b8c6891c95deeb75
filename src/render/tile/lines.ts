import { sequence } from '../../geometry/arrays.ts';
import { edgesOf, nextInFace } from '../../mesh/edges.ts';
import type { LineOpacity, Pen } from '../flat/pen.ts';
import { toPixels } from './camera.ts';
import { contoursOf, creasesOf } from './creases.ts';
import type { Surface } from './shader.ts';
import type { Stage } from './stage.ts';

/** Draws lines in space, leaving out or fading what a stage hides. */
export class Tracer implements LineOpacity {
  /** How many pixels' length of its lines were hidden. */
  hiddenSteps = 0;
  private readonly pen: Pen;
  private readonly stage: Stage;
  private readonly hiddenOpacity: number;
  private readonly dashLength: number;
  private screen: Float64Array = new Float64Array(0);
  private from = 0;
  private to = 0;

  /** With a dash length, in samples, hidden lines are dashed. */
  constructor(pen: Pen, stage: Stage, hiddenOpacity: number, dashLength = Infinity) {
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
    const { screen, from, to, stage, hiddenOpacity, dashLength } = this;
    const dx = screen[to] - screen[from];
    const dy = screen[to + 1] - screen[from + 1];
    const x = screen[from] + along * dx;
    const y = screen[from + 1] + along * dy;
    const depth = screen[from + 2] + along * (screen[to + 2] - screen[from + 2]);
    if (stage.isCutAway(x, y, depth)) return 0;
    // Dashes follow the screen, so that lines which coincide break in the same places.
    const dashes = (Math.abs(dy) > Math.abs(dx) ? y : x) / dashLength;
    const isInGap = dashes - Math.floor(dashes) > 0.6;
    const shows = stage.shows(x, y, depth);
    this.hiddenSteps += shows ? 0 : 1;
    return shows ? 1 : isInGap ? 0 : hiddenOpacity;
  }

  /** Creases, and the edges where the surface turns away from the camera. */
  outlines(surface: Surface): void {
    this.edges(surface, creasesOf(surface.mesh).halfEdges);
    this.edges(surface, contoursOf(surface.mesh, this.stage.camera.view.toward));
  }

  edges({ mesh: { indices }, screen }: Surface, halfEdges: ArrayLike<number>): void {
    for (let i = 0; i < halfEdges.length; i++)
      this.line(screen, 3 * indices[halfEdges[i]], 3 * indices[nextInFace(halfEdges[i])]);
  }

  allEdges(surface: Surface): void {
    const { across } = edgesOf(surface.mesh);
    this.edges(
      surface,
      sequence(across.length).filter((halfEdge) => across[halfEdge] >= halfEdge),
    );
  }
}
