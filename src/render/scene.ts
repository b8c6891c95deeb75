import type { Box } from '../geometry/box.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { shellsOf } from '../mesh/shells.ts';
import type { Report } from '../report/report.ts';
import type { View } from './views.ts';

export const STYLES = ['shaded', 'shaded_edges', 'wireframe'] as const;
export const COLOR_MODES = ['auto', 'true_color', 'body', 'plain'] as const;

export type Style = (typeof STYLES)[number];
export type ColorMode = (typeof COLOR_MODES)[number];

export interface Picture {
  /** Tells separate pictures of one result apart, and ends their file names. */
  name?: string;
  png: Uint8Array;
}

export type MarkColor = 'red' | 'orange' | 'yellow' | 'green' | 'cyan' | 'blue' | 'purple' | 'magenta';

/** Something to point out. Its hidden parts show faintly through the surface. */
export interface Mark {
  /** Its entry in the legend. Marks with the same label share one. */
  label: string;
  color: MarkColor;
  /** Faces of the layer's mesh. */
  faces?: ArrayLike<number>;
  /** Free triangles, nine numbers each, such as parts of faces. */
  triangles?: ArrayLike<number>;
  /** Line segments, six numbers each. */
  segments?: ArrayLike<number>;
  points?: Vec3[];
  /** Short texts pinned to points. */
  callouts?: { at: Vec3; text: string }[];
}

/** How the numbers of a heatmap become colours. */
export interface Legend {
  /** What the surface's own colour means, where it has no value. */
  blank?: string;
  label: string;
  min: number;
  max: number;
  /** `amount` rises from dark to bright; `signed` is blue below 0 and red above; `margin` is red at min, green at max. */
  ramp: 'amount' | 'signed' | 'margin';
}

export interface Layer {
  mesh: Mesh;
  /** Needed when there are several layers. */
  label?: string;
  /** Drawn see-through, so that the other layers show. */
  isGhost?: boolean;
  /** The heatmap's value at a point of a face, resolved to the pixel. NaN leaves the surface plain. */
  valueAt?(face: number, x: number, y: number, z: number): number;
  marks?: Mark[];
}

/** A flat figure, such as a section or an outline, shown in a tile of its own. */
export interface Drawing {
  title: string;
  /** The directions in space of the figure's right and up. */
  axes: [Vec3, Vec3];
  /** Each path is x, y pairs. A filled shape's paths are closed, and filled by the even-odd rule. */
  shapes: { label: string; color: MarkColor; isFilled: boolean; paths: ArrayLike<number>[] }[];
}

/** What a command wants shown. The renderer chooses the layout. */
export interface Scene {
  layers: Layer[];
  /** Each layer gets its own tiles, under the same cameras, instead of sharing them. */
  isSideBySide?: boolean;
  legend?: Legend;
  /** Gets a tile of its own, seen from the side that `facing` points to, or else from where it shows best. */
  closeUp?: { box: Box; facing?: Vec3 };
  /** Removes the side that the normal points to, and fills the cut. */
  cutaway?: { origin: Vec3; normal: Vec3 };
  drawing?: Drawing;
  /** By default `auto`, or `plain` where marks, a heatmap or several layers need the colours. */
  colorMode?: ColorMode;
  /** Replaces the overall views that the renderer would choose. */
  views?: View[];
  /** The overall views show this box instead of the whole. */
  zoomTo?: Box;
  style?: Style;
  /** In pixels. */
  width?: number;
  /** One picture a tile. */
  isSeparate?: boolean;
}

/** The mode that a mesh is really drawn in. */
export function colorModeOf(mesh: Mesh, mode: ColorMode): Exclude<ColorMode, 'auto'> {
  if (mode === 'true_color') return mesh.appearance ? mode : 'plain';
  if (mode !== 'auto') return mode;
  if (mesh.appearance) return 'true_color';
  return shellsOf(mesh).count > 1 ? 'body' : 'plain';
}

/** One labelled sheet, headed by the report's verdict. The renderer is loaded only now. */
export async function drawScene(scene: Scene, report: Report): Promise<Picture[]> {
  const { drawSheet } = await import('./sheet.ts');
  return drawSheet(scene, report);
}
