// Sound parts, which every gate must pass, and whose true measures every stated bound must hold.
import { compose } from '../../src/geometry/transform.ts';
import { distance } from '../../src/geometry/vector.ts';
import { randomMotion } from '../support/meshes.ts';
import { blank, drill, finished, flange, GAP, lid } from './parts.ts';

const exactly = (value) => ({ min: value, max: value });
const nearest = (items, point) => items?.toSorted((a, b) => distance(a.center, point) - distance(b.center, point))[0];

async function measures({ part, size, at, up, gate, bounded }, file_path) {
  const [volume, area] = [part.volume * size ** 3, part.area * size ** 2];
  const expectations = {
    volume: exactly(volume),
    surface_area: exactly(area),
    genus: part.holes.length,
    solid_count: 1,
    crossing_face_count: 0,
  };
  const inspected = await gate('inspect', { file_path, expectations }, true);
  bounded(inspected, 'volume', volume);
  bounded(inspected, 'surface_area', area);
  bounded(inspected, 'center_mass', at(part.centerOfMass));
  bounded(await gate('inspect thickness', { file_path, sample_count: 100 }), 'min_thickness', part.thinnest * size);
  const plane = { plane_origin: at([0, 0, part.floor / 2]), plane_normal: up };
  bounded(await gate('inspect section', { file_path, ...plane }), 'net_area', part.floorArea * size ** 2);
}

async function features({ part, size, at, gate, bounded }, file_path) {
  const holes = part.holes.map(({ radius }) => ({ through: true, diameter: exactly(2 * radius * size) }));
  const expectations = { hole_count: part.holes.length, boss_count: part.bosses.length, fillet_count: 0, holes };
  const found = await gate('inspect features', { file_path, expectations }, true);
  for (const hole of part.holes) {
    const middle = at([...hole.at, part.floor / 2]);
    bounded(found, 'holes', 2 * hole.radius * size, nearest(found.holes, middle)?.diameter);
    bounded(found, 'holes', middle, nearest(found.holes, middle)?.center);
  }
  for (const boss of part.bosses)
    bounded(found, 'bosses', 2 * boss.radius * size, nearest(found.bosses, at([...boss.at, part.floor]))?.diameter);
  const [hole] = part.holes;
  const region = { kind: 'sphere', center: at([...hole.at, part.floor / 2]), radius: (hole.radius + 1) * size };
  const fit = await gate('inspect fit', { file_path, region, kind: 'cylinder', expectations: { concave: true } }, true);
  bounded(fit, 'radius', hole.radius * size);
}

async function making({ part, size, up, gate }, file_path) {
  await gate('validate', { file_path }, true);
  await gate('audit dfm', { file_path, min_wall_thickness: part.thinnest * size, pull_direction: up }, true);
  if (size === 1) await gate('audit', { path: file_path, drop: true, min_wall_mm: part.thinnest }, true);
}

async function copies({ roll, part, size, transform, make, gate, demand, bounded }, file_path) {
  const build = (Manifold) => finished(Manifold, part);
  const twin = await make('twin', build);
  await gate('compare golden', { file_path, reference_path: twin }, true);
  const properties = ['conserves_volume', 'preserves_genus', 'centroid_fixed', 'monotonic_offset'];
  await gate('validate properties', { file_path, reference_path: twin, properties }, true);
  bounded(
    await gate('validate remesh', { file_before: file_path, file_after: twin, max_deviation: 0.01 * size }, true),
    'deviation',
    0,
  );
  const elsewhere = await make('moved', build, compose(transform, randomMotion(roll.random)));
  const { classification } = await gate('compare', { file_a: file_path, file_b: elsewhere, sample_count: 100 });
  demand('a moved copy must be rigid', classification === 'rigid', classification);
}

async function assembly({ part, size, make, gate, bounded }, file_path) {
  const cover = await make('lid', (Manifold) => lid(Manifold, part));
  bounded(
    await gate('compare clearance', { file_a: file_path, file_b: cover, min_clearance: GAP * size }, true),
    'min_clearance',
    GAP * size,
  );
  const file_a = await make('blank', (Manifold) => blank(Manifold, part));
  const file_b = await make('drills', (Manifold) => Manifold.union(part.holes.map((hole) => drill(Manifold, hole))));
  await gate('validate boolean', { file_a, file_b, file_result: file_path, operation: 'difference' }, true);
}

export const SOUND = {
  async 'a sound part'(trial) {
    const file_path = await trial.make('part', (Manifold) => finished(Manifold, trial.part));
    for (const gates of [measures, features, making, copies, assembly]) await gates(trial, file_path);
  },

  async 'a sound flange'({ roll, size, up, make, gate }) {
    const { fold, height, hole, build, profileArea } = flange(roll);
    const file_path = await make('flange', build);
    const symmetry = { rotational_fold: fold, mirror_plane_count: fold + 1, rotational_axis: up };
    await gate('inspect symmetry', { file_path, expectations: symmetry }, true);
    const extrusion = { operation: 'extrude', profile_area: profileArea * size ** 2, height: height * size, axis: up };
    await gate('validate generative', { file_path, ...extrusion }, true);
    const patterns = [{ kind: 'polar', count: fold, diameter: exactly(2 * hole.at[0] * size) }];
    await gate('validate', { file_path, expectations: { patterns } }, true);
  },
};
