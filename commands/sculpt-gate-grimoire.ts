import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import type { Report } from '../src/report/report.ts';
import { plural } from '../src/report/text.ts';
import { listPages, type Page, readPage } from '../src/sculpt/grimoire.ts';

type GrimoireReport = Report & Partial<Pick<Page, 'topic' | 'uri' | 'mimeType' | 'text'>> & { topics?: string[] };

export default defineCommand({
  input: {
    topic: z.string().trim().optional().meta({ description: 'The topic or its URI; leave it out to list them' }),
  },
  positionals: ['topic'],
  positionalLabels: ['TOPIC'],
  example: 'sculpt-gate grimoire review/self_correction',

  async run(input): Promise<{ report: GrimoireReport }> {
    if (input.topic) {
      const { topic, uri, mimeType, text } = readPage(input.topic);
      return { report: { summary: uri, topic, uri, mimeType, text } };
    }
    const topics = listPages().map(({ topic }) => topic);
    return { report: { summary: `The grimoire has ${plural(topics.length, 'topic')}`, topics } };
  },

  view: ({ text, topics = [] }) => [text ? { text } : { list: topics }],
});
