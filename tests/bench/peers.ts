// Other tools on the same work, where they are installed, and whether their answers agree with ours.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FORMATS } from '../support/writers.ts';
import { folder, inFormat, inputsFor } from './inputs.ts';
import { timeMeshcheck, timeProcess } from './routes.ts';

const python = process.env.MESHCHECK_BENCH_PYTHON ?? 'python3';
const works = (command, ...args) => spawnSync(command, args).status === 0;
const close = (a, b, relative) => Math.abs(a - b) <= relative * Math.abs(b);
const sameMeasures = (ours, theirs) =>
  ours.face_count === theirs.faces && close(ours.signed_volume, theirs.volume, 1e-5);

function cgal() {
  const binary = join(folder, 'cgal-peer');
  const flags = ['-O3', '-DNDEBUG', '-march=native', '-std=c++17', '-I/usr/include/eigen3'];
  return existsSync(binary) || works('g++', ...flags, 'tests/bench/cgal-peer.cpp', '-o', binary, '-lgmp', '-lmpfr')
    ? binary
    : null;
}

function admeshReport(text) {
  return {
    faces: Number(/Number of facets\s*:\s*(\d+)/.exec(text)[1]),
    volume: Number(/Volume\s*:\s*(\S+)/.exec(text)[1]),
  };
}

/** Each race: our arguments, the peer's command, how to read its output, and what agreeing means. */
async function* races(size, kinds) {
  const [binary, hasAdmesh] = [cgal(), works('admesh', '--version')];
  const [hasTrimesh, hasLibigl] = ['trimesh', 'igl'].map((name) => works(python, '-c', `import ${name}`));
  const inPython = (...args) => [python, 'tests/bench/python-peers.py', ...args];
  for (const kind of kinds.filter((each) => each !== 'soup')) {
    const inputs = inputsFor(kind, size);
    const file = await inputs.mesh();
    const ours = ['inspect', file];
    const sameFaces = (report, theirs) =>
      sameMeasures(report, theirs) && report.self_intersecting_face_count === theirs.intersecting;
    if (binary) yield { peer: 'CGAL', work: `inspect ${kind}`, ours, theirs: [binary, file], agree: sameFaces };
    if (hasLibigl && kind === 'scan')
      yield { peer: 'libigl', work: `inspect ${kind}`, ours, theirs: inPython('libigl', file), agree: sameFaces };
    // admesh sums in float32 over the normals, which it must first work out, and does not look for intersections.
    const nearly = (report, theirs) =>
      report.face_count === theirs.faces && close(report.signed_volume, theirs.volume, 1e-2);
    const closed = ['validate', file, '--watertight', '--winding-consistent', '--signed-volume', '{"min":0}'];
    if (hasAdmesh)
      yield {
        peer: 'admesh',
        work: `watertight ${kind}`,
        ours: closed,
        theirs: ['admesh', '--exact', '--normal-values', file],
        read: admeshReport,
        agree: nearly,
      };
    if (!binary || kind !== 'scan') continue;
    const files = [file, await inputs.remeshed()];
    const sameDistance = ({ distances }, { hausdorff }) => Math.abs(distances.hausdorff_lower - hausdorff) <= 0.002;
    yield {
      peer: 'CGAL',
      work: `Hausdorff ${kind}`,
      ours: ['compare', ...files, '--precision', '0.001'],
      theirs: [binary, ...files, '0.001'],
      agree: sameDistance,
    };
  }
  for (const format of hasTrimesh ? FORMATS : []) {
    const file = await inFormat(size, format);
    yield {
      peer: 'trimesh',
      work: `load and measure ${format}`,
      ours: loadAndMeasure(file),
      theirs: inPython('trimesh', file),
      agree: sameMeasures,
    };
  }
}

/** What trimesh's side does too: read, weld, and find closedness, winding, volume and area. */
export function loadAndMeasure(file) {
  return [
    'validate',
    file,
    '--watertight',
    '--winding-consistent',
    '--signed-volume',
    '{"min":0}',
    '--surface-area',
    '{"min":0}',
  ];
}

export async function* racePeers(size, kinds) {
  for await (const { peer, work, ours, theirs, read = JSON.parse, agree } of races(size, kinds)) {
    const [our, their] = [timeMeshcheck(...ours), timeProcess(theirs)];
    const report = JSON.parse(our.stdout || '{}');
    const measured = {
      ...Object.fromEntries((report.checks ?? []).map(({ name, actual }) => [name, actual])),
      ...report,
    };
    yield { peer, work, our, their, agrees: their.status === 0 ? agree(measured, read(their.stdout)) : null };
  }
}
