import { blend, type Canvas, type Color } from './canvas.ts';

/** How strongly a line shows at a point, from 0 to 1. `along` runs from 0 at its start to 1 at its end. */
export interface LineOpacity {
  opacityAt(along: number): number;
}

/** Antialiased lines with round ends. They gather in a mask until `ink`, so that joints are no darker than the rest. */
export class Pen {
  width = 1;
  private readonly canvas: Canvas;
  private readonly mask: Uint8Array;
  private readonly touched: number[] = [];

  constructor(canvas: Canvas) {
    this.canvas = canvas;
    this.mask = new Uint8Array(canvas.width * canvas.height);
  }

  line(x0: number, y0: number, x1: number, y1: number, shown?: LineOpacity): void {
    const { mask, touched } = this;
    const { width, height } = this.canvas;
    // u is the axis that the line mostly follows, and v the other. Pixel centres are at whole numbers.
    const isSteep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
    const u0 = (isSteep ? y0 : x0) - 0.5;
    const v0 = (isSteep ? x0 : y0) - 0.5;
    const du = (isSteep ? y1 - y0 : x1 - x0) || 1e-9;
    const dv = isSteep ? x1 - x0 : y1 - y0;
    const perSquaredLength = 1 / (du * du + dv * dv);
    const reach = this.width / 2 + 0.5;
    const spread = 1.42 * reach;
    const lastU = Math.min(Math.max(u0, u0 + du) + reach, (isSteep ? height : width) - 1);
    for (let u = Math.max(Math.ceil(Math.min(u0, u0 + du) - reach), 0); u <= lastU; u++) {
      const along = Math.min(Math.max((u - u0) / du, 0), 1);
      const firstV = Math.max(Math.ceil(v0 + along * dv - spread), 0);
      const lastV = Math.min(v0 + along * dv + spread, (isSteep ? width : height) - 1);
      const opacity = shown && firstV <= lastV ? shown.opacityAt(along) : 1;
      if (opacity === 0) continue;
      for (let v = firstV; v <= lastV; v++) {
        const nearest = Math.min(Math.max(((u - u0) * du + (v - v0) * dv) * perSquaredLength, 0), 1);
        const offU = u - u0 - nearest * du;
        const offV = v - v0 - nearest * dv;
        const coverage = (255 * opacity * Math.min(reach - Math.sqrt(offU * offU + offV * offV), 1)) | 0;
        const pixel = isSteep ? u * width + v : v * width + u;
        if (coverage <= mask[pixel]) continue;
        if (mask[pixel] === 0) touched.push(pixel);
        mask[pixel] = coverage;
      }
    }
  }

  /** The share of the canvas that the lines so far touch. */
  get coverage(): number {
    return this.touched.length / this.mask.length;
  }

  /** Puts the lines so far on the canvas. */
  ink(color: Color, opacity = 1): void {
    const { mask, touched } = this;
    for (let i = 0; i < touched.length; i++) {
      blend(this.canvas.pixels, touched[i], color, (opacity * mask[touched[i]]) / 255);
      mask[touched[i]] = 0;
    }
    touched.length = 0;
  }
}
