// One seeded part, through every gate that applies. A trial returns what the gates got wrong.
import { join } from 'node:path';
import { transformDirection, transformPoint } from '../../src/geometry/transform.ts';
import { distance, normalize } from '../../src/geometry/vector.ts';
import { moved, shuffled } from '../support/meshes.ts';
import { run } from '../support/run.ts';
import { exportMesh } from '../support/writers.ts';
import { FAULTS } from './faults.ts';
import { anyFormat, design, dice, pose, triangulated } from './parts.ts';
import { SOUND } from './sound.ts';

function setUp(seed, folder) {
  const roll = dice(seed);
  const part = design(roll);
  const { size, transform } = pose(roll);
  const problems = [];
  const save = (name, data, to = transform) =>
    exportMesh(shuffled(moved(data, to), seed), join(folder, `${seed}-${name}`), anyFormat(roll));
  const demand = (what, holds, seen) =>
    holds || problems.push(`seed ${seed}: ${what} (${JSON.stringify(seen)?.slice(0, 300)})`);
  return {
    roll,
    part,
    size,
    transform,
    at: (point) => transformPoint(transform, point),
    up: normalize(transformDirection(transform, [0, 0, 1])),
    problems,
    save,
    demand,
    make: async (name, build, to) => save(name, await triangulated(roll, build), to),
    /** Formats differ in their units and up axis, so both are declared. */
    async gate(name, args, passes) {
      const report = await run(name, { ...args, units: 'mm', up: 'z' }).catch((error) => ({
        summary: `${error.code} ${error.message}`,
        findings: [],
        checks: [],
      }));
      demand(
        `${name} must ${passes === false ? 'fail' : 'pass'}`,
        passes === undefined ? report.confidence : report.passed === passes,
        report.summary,
      );
      return report;
    },
    /** `value` is the number or point to judge, where the field is a list or a group. */
    bounded(report, name, truth, value = report[name]) {
      const error = report.confidence?.[name]?.error_abs;
      const miss = Array.isArray(value) ? distance(value, truth) : Math.abs((value ?? Number.NaN) - truth);
      demand(`the bound on ${name} must hold ${truth}`, miss <= error, [value, error]);
    },
    placed(what, items, code, point, reach) {
      const near = (items ?? []).some(
        (item) =>
          (item.code ?? item.kind) === code && distance(item.center, transformPoint(transform, point)) <= reach * size,
      );
      demand(
        `${what} must place ${code}`,
        near,
        items?.map((item) => [item.code ?? item.kind, item.center]),
      );
    },
  };
}

const KINDS = Object.entries({ ...SOUND, ...FAULTS });

/** Seeds take the kinds of trial in turn. */
export async function runTrial(seed, folder) {
  const trial = setUp(seed, folder);
  const [kind, play] = KINDS[seed % KINDS.length];
  await play(trial);
  return trial.problems.map((problem) => `${kind}, ${problem}`);
}
