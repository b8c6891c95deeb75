// Decides which tiles a scene gets, and what each one shows.
import { boxCenter, boxDiagonal } from '../geometry/box.ts';
import { normalize } from '../geometry/vector.ts';
import { drawCallouts, drawGizmo, drawLocator, drawScaleBar, drawTitle, roomIn } from './annotations.ts';
import { frameBox, planCloseUp } from './close-up.ts';
import { aspectOf, drawFigure, upright } from './drawing.ts';
import type { Canvas } from './flat/canvas.ts';
import { MARK_COLORS } from './palette.ts';
import type { Scene } from './scene.ts';
import { type Framing, fitCamera, frame, type Plane, pixelOf, SAMPLES } from './tile/camera.ts';
import { cutSegments, pointsLeftBy } from './tile/cut.ts';
import { overlayOf } from './tile/marks.ts';
import { drawPart, type Shot, type Shown } from './tile/part.ts';
import { Raster } from './tile/raster.ts';
import type { Surface } from './tile/shader.ts';
import { DEFAULT_VIEWS, titleOf, type View, viewNamed, viewsOfCut } from './views.ts';

/** A tile that has not been given its size yet. */
export interface Panel {
  name: string;
  /** Height over width of what it shows. */
  aspect: number;
  draw(tile: Canvas): Shown | undefined;
}

/** Without a choice: a heatmap is seen from opposite corners, so that no side is missed, and a cut from its own side. */
function overviewsOf({ views, layers, cutaway, legend, closeUp, drawing, isSideBySide }: Scene): View[] {
  if (views) return views;
  const { up } = layers[0].mesh;
  const count = (isSideBySide ? 2 : 4) - (closeUp ? 1 : 0) - (drawing && !isSideBySide ? 1 : 0);
  const names = legend ? ['iso', 'iso_below', 'top', 'front'] : count < 3 ? ['iso', 'top'] : DEFAULT_VIEWS;
  const ofCut = cutaway ? viewsOfCut(normalize(cutaway.normal), up).slice(0, drawing ? 1 : 2) : [];
  return [...ofCut, ...names.map((name) => viewNamed(name, up))].slice(0, count);
}

/** Shows on the whole part where it is cut. */
function withCutLine(shot: Shot, cutaway?: Plane): Shot {
  if (!cutaway) return shot;
  const lines = shot.surfaces.map(({ mesh }) =>
    overlayOf(mesh, { label: '', color: 'orange', segments: cutSegments(mesh, cutaway) }),
  );
  return { ...shot, overlays: [...shot.overlays, ...lines] };
}

export function panelsOf(scene: Scene, surfaces: Surface[], zoom: number): Panel[] {
  const { closeUp, style = 'shaded_edges' } = scene;
  const drawing = scene.drawing && upright(scene.drawing, surfaces[0].mesh.up);
  const cutaway = scene.cutaway && { ...scene.cutaway, normal: normalize(scene.cutaway.normal) };
  const meshes = surfaces.map(({ mesh }) => mesh);
  const { units } = meshes[0];
  const rasters: [Raster, Raster] = [new Raster(), new Raster()];
  const shots = (scene.isSideBySide ? surfaces.map((surface) => [surface]) : [surfaces]).map((group): Shot => {
    const overlays = group.flatMap(({ mesh, marks = [] }) => marks.map((mark) => overlayOf(mesh, mark)));
    return { surfaces: group, overlays, style, zoom };
  });

  const panel = (framing: Framing, shot: Shot, title: string, ringed?: Scene['closeUp']): Panel => ({
    name: framing.view.name,
    aspect: framing.height / framing.width,
    draw(tile) {
      const camera = fitCamera(framing, roomIn(tile, zoom));
      const pixelsPerUnit = camera.scale / SAMPLES;
      const shown = drawPart(tile, camera, shot, rasters);
      if (ringed)
        drawLocator(
          tile,
          ...pixelOf(camera, boxCenter(ringed.box)),
          (boxDiagonal(ringed.box) * pixelsPerUnit) / 2,
          zoom,
        );
      const callouts = shot.overlays.flatMap(({ callouts = [], color }) =>
        callouts.map(({ at, text }) => {
          const [x, y] = pixelOf(camera, at);
          return { x, y, text, color: MARK_COLORS[color] };
        }),
      );
      const [{ label, mesh }] = shot.surfaces;
      drawTitle(tile, shots.length > 1 ? `${title} · ${label ?? mesh.source.name}` : title, zoom);
      drawGizmo(tile, framing.view.right, framing.view.up, zoom);
      drawScaleBar(tile, pixelsPerUnit, units, zoom);
      drawCallouts(tile, callouts, zoom);
      return shown;
    },
  });

  const marked = shots
    .flatMap(({ overlays }) => overlays)
    .flatMap(({ triangles, segments = [], points = [] }) => [triangles, segments, points.flat()]);
  const whole = [...meshes.map(({ positions }) => positions), ...marked];
  const left = cutaway ? meshes.flatMap((mesh) => pointsLeftBy(mesh, cutaway)) : whole;
  const panels = overviewsOf(scene).flatMap((view) => {
    // Views that only fill the sheet show the part whole; so does a cut that would leave nothing.
    const isCut = left.some(({ length }) => length > 0) && (scene.views !== undefined || view.name.startsWith('cut'));
    const framing = scene.zoomTo ? frameBox(view, scene.zoomTo, meshes) : frame(view, isCut ? left : whole);
    return shots.map((shot) =>
      panel(framing, isCut ? { ...shot, cut: cutaway } : withCutLine(shot, cutaway), titleOf(view), closeUp),
    );
  });
  if (closeUp) {
    const solid = surfaces.filter(({ isGhost }) => !isGhost).map(({ mesh }) => mesh);
    const { view, cut } = planCloseUp(
      closeUp,
      solid.length > 0 ? solid : meshes,
      shots.flatMap(({ overlays }) => overlays),
      cutaway,
    );
    const framing = frameBox(view, closeUp.box, meshes);
    panels.push(...shots.map((shot) => panel(framing, { ...shot, cut }, cut ? 'Close-up, cut open' : 'Close-up')));
  }
  if (drawing) {
    const draw = (tile: Canvas): undefined => void drawFigure(tile, drawing, units, zoom);
    panels.splice(scene.isSideBySide ? panels.length : 0, 0, { name: 'drawing', aspect: aspectOf(drawing), draw });
  }
  return panels;
}
