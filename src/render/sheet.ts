import type { Report } from '../report/report.ts';
import { roomIn } from './annotations.ts';
import { type Canvas, createCanvas, paste } from './flat/canvas.ts';
import { encodePng } from './flat/png.ts';
import { drawFooter, drawHeader, type Key } from './margins.ts';
import { BACK_FACE, FAINT_INK, MARK_COLORS, PAPER, TILE } from './palette.ts';
import { type Panel, panelsOf } from './panels.ts';
import type { Picture, Scene } from './scene.ts';
import { surfacesOf } from './surfaces.ts';
import type { Surface } from './tile/shader.ts';

const DEFAULT_WIDTH = 1024;

function keysOf({ drawing, isSideBySide, legend }: Scene, surfaces: Surface[]): Key[] {
  const named = surfaces.length > 1 && !isSideBySide ? surfaces.filter(({ valueAt }) => !valueAt) : [];
  const marks = [...surfaces.flatMap(({ marks = [] }) => marks), ...(drawing?.shapes ?? [])];
  return [
    ...named.map(({ label, mesh, tint }) => ({ label: label ?? mesh.source.name, color: tint })),
    ...marks.map(({ label, color }) => ({ label, color: MARK_COLORS[color] })),
    ...(legend?.blank ? [{ label: legend.blank, color: surfaces[0].tint }] : []),
  ];
}

/** Rows of tiles that span the width, each as tall as its contents need, within limits. */
function layOut(panels: Panel[], columns: number, width: number, zoom: number) {
  const gap = Math.round(6 * zoom);
  const places: { panel: Panel; x: number; y: number; width: number; height: number }[] = [];
  let y = 0;
  for (let first = 0; first < panels.length; first += columns) {
    const row = panels.slice(first, first + columns);
    const pitch = (width - gap) / row.length;
    const room = roomIn({ width: pitch - gap, height: 0 }, zoom);
    const aspect = Math.min(Math.max(0.4, ...row.map((panel) => panel.aspect || 0)), (0.8 * row.length) / columns);
    const height = Math.round(aspect * room.width - room.height);
    row.forEach((panel, i) => {
      const x = Math.round(gap + i * pitch);
      places.push({ panel, x, y, width: Math.round((i + 1) * pitch) - x, height });
    });
    y += height + gap;
  }
  return { places, height: y };
}

function compose(scene: Scene, report: Report, surfaces: Surface[], panels: Panel[], zoom: number): Canvas {
  const { width = DEFAULT_WIDTH } = scene;
  const columns = scene.isSideBySide ? surfaces.length : Math.ceil(Math.sqrt(panels.length));
  const { places, height } = layOut(panels, Math.min(columns, panels.length), width, zoom);
  const tiles = places.map((place) => createCanvas(place.width, place.height, TILE));
  const shown = places.map(({ panel }, i) => panel.draw(tiles[i]));
  const keys = keysOf(scene, surfaces);
  if (shown.some((each) => each?.backFaces)) keys.push({ label: 'back of a face', color: BACK_FACE });
  if (shown.some((each) => each?.hiddenEdges)) keys.push({ label: 'hidden edge', color: FAINT_INK, isDashed: true });
  const header = drawHeader(
    width,
    surfaces.map(({ mesh }) => mesh),
    report,
    zoom,
  );
  const footer = drawFooter(width, keys, scene.legend, zoom);
  const sheet = createCanvas(width, header.height + height + footer.height, PAPER);
  paste(sheet, header, 0, 0);
  places.forEach(({ x, y }, i) => {
    paste(sheet, tiles[i], x, header.height + y);
  });
  paste(sheet, footer, 0, header.height + height);
  return sheet;
}

export async function drawSheet(scene: Scene, report: Report): Promise<Picture[]> {
  // Labels shrink less than the picture, to stay legible.
  const ratio = (scene.width ?? DEFAULT_WIDTH) / DEFAULT_WIDTH;
  const zoom = ratio < 1 ? 0.5 + ratio / 2 : ratio;
  const surfaces = await surfacesOf(scene);
  const panels = panelsOf(scene, surfaces, zoom);
  const draw = (shown: Panel[]): Promise<Uint8Array> => encodePng(compose(scene, report, surfaces, shown, zoom));
  if (!scene.isSeparate) return [{ png: await draw(panels) }];
  return Promise.all(panels.map(async (panel) => ({ name: panel.name, png: await draw([panel]) })));
}
