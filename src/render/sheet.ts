import type { Report } from '../report/report.ts';
import type { Picture, Scene } from './scene.ts';

export async function drawSheet(_scene: Scene, _report: Report): Promise<Picture[]> {
  return [];
}
