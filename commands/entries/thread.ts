// A helper thread: it joins in the loops that another thread spreads over the cores.
import { parentPort } from 'node:worker_threads';
import { leafBoxesTask } from '../../src/geometry/bvh.ts';
import { framesTask } from '../../src/geometry/bvh-frames.ts';
import { mortonCodesTask } from '../../src/geometry/morton.ts';
import { pairIndexTask } from '../../src/geometry/pairs.ts';
import { type Job, type Task, workOn } from '../../src/geometry/threads.ts';
import { cornerAnglesTask, dihedralsTask } from '../../src/measure/curvature.ts';
import { sweepTask } from '../../src/measure/distance/sweep.ts';
import { hiddenCellsTask } from '../../src/measure/draft/hidden.ts';
import { momentsTask } from '../../src/measure/mass.ts';
import { qualityTask } from '../../src/measure/quality.ts';
import { meetingFacesTask } from '../../src/measure/self-intersection.ts';
import { starsTask } from '../../src/measure/stars.ts';
import { faceGeometryTask } from '../../src/mesh/faces.ts';
import { fansTask } from '../../src/mesh/fans.ts';
import { joinRunsTask } from '../../src/mesh/join.ts';
import { shellsTask } from '../../src/mesh/shells.ts';
import { rasterTask } from '../../src/render/tile/raster.ts';

const tasks: Task<never>[] = [
  cornerAnglesTask,
  dihedralsTask,
  faceGeometryTask,
  fansTask,
  framesTask,
  hiddenCellsTask,
  joinRunsTask,
  leafBoxesTask,
  meetingFacesTask,
  momentsTask,
  mortonCodesTask,
  pairIndexTask,
  qualityTask,
  rasterTask,
  shellsTask,
  starsTask,
  sweepTask,
];

parentPort?.on('message', (job: Job | null) => {
  if (!job) return parentPort?.close();
  const task = tasks.find(({ name }) => name === job.name);
  if (task) workOn(task, job);
});
