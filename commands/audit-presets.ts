import * as z from 'zod';
import { defineCommand, type Outcome } from '../src/command/define.ts';
import { listPresets, type Preset, presetsFolder, readPreset } from '../src/print/presets.ts';
import type { Report } from '../src/report/report.ts';
import { plural } from '../src/report/text.ts';

interface PresetsReport extends Report {
  presets_dir: string;
  presets: Preset[];
  /** The text of the preset that was named. */
  source?: string;
}

export default defineCommand({
  input: { name: z.string().min(1).optional().meta({ description: 'A preset whose source to print' }) },
  positionals: ['name'],
  positionalLabels: ['NAME'],
  example: 'audit presets m3_heatset_boss > boss.scad',

  async run({ name }): Promise<Outcome<PresetsReport>> {
    const presets_dir = presetsFolder();
    if (name === undefined) {
      const presets = listPresets(presets_dir);
      return { report: { summary: `${plural(presets.length, 'preset')} in ${presets_dir}`, presets_dir, presets } };
    }
    const { source, ...preset } = readPreset(presets_dir, name);
    // The summary heads the terminal view. As a comment, it leaves that view a file that OpenSCAD builds.
    return { report: { summary: `// ${preset.name}`, presets_dir, presets: [preset], source } };
  },

  view({ presets, source }) {
    if (source !== undefined) return [{ text: source }];
    return [
      { columns: ['name', 'description'], table: presets.map(({ name, description }) => [name, description ?? '']) },
    ];
  },
});
