import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readLedger } from '../../src/sculpt/ledger.ts';
import { fixture, run, runFully, scratchFolder } from '../support/run.ts';
import { compare, exampleSpec, mug, review } from '../support/sculpt.ts';

/** The gates do not depend on an image's size, and small ones compare quickly. */
async function smallMugs() {
  const folder = scratchFolder();
  const sources = { reference: 'mug.png', front: 'mug_dark.png', side: 'mug_blue.png' };
  const paths = { ledger: join(folder, 'ledger.json') };
  for (const [role, name] of Object.entries(sources)) {
    paths[role] = join(folder, `${role}.png`);
    await sharp(mug(name)).resize(112).toFile(paths[role]);
  }
  return paths;
}

const gate = (compareResult, more = {}) =>
  run('sculpt-gate pass', { passId: 'blockout', compareResult, semanticReview: review(), ...more });

describe('without a ledger', () => {
  test('a good review advances, whatever the pixels score, and the report says what was not enforced', async () => {
    const { reference, side } = await smallMugs();
    const report = await gate(await compare(reference, side));
    expect(report).toMatchObject({ decision: 'advance', nextPassId: 'structural-pass', enforced: false });
    expect(report.corrections[0]).toMatch(/Wrong colour/);
    expect(report.notes[0]).toMatch(/not enforced/);
  });

  test('each weak review retries, and the last attempt or a later one stops', async () => {
    const { reference, front } = await smallMugs();
    const compareResult = await compare(reference, front);
    const cases = [
      [{ semanticReview: null }, 1],
      [{ semanticReview: review(0.69) }, 1],
      [{ semanticReview: { ...review(), confidence: 0.6 } }, 1],
      [{ semanticReview: review(0.9, { score: 0.2 }) }, 1],
      [{ semanticReview: review(0.9, { critical: false }) }, 1],
      [{ semanticReview: review(0.3), attempt: 3 }, 3],
      [{ semanticReview: review(0.7), attempt: 3 }, 0],
      [{ semanticReview: review(), attempt: 99 }, 3],
    ];
    for (const [more, exitCode] of cases)
      expect(await runFully('sculpt-gate pass', { passId: 'blockout', compareResult, ...more })).toMatchObject({
        exitCode,
      });
  });

  test.each([{ threshold: 0 }, { minimumConfidence: 0.49 }, { semanticReview: review(0.9, { threshold: 0 }) }])(
    'a threshold under 0.5 is an error: %j',
    async (more) => {
      await expect(gate({}, more)).rejects.toThrow(/below 0.5/);
    },
  );

  test('a blank frame, or the reference itself, does not advance even if the result says it is clear', async () => {
    const regions = [{ id: 'corner', x: 0, y: 0, width: 0.1, height: 0.1 }];
    for (const capture of ['mug_speck.png', 'mug.png']) {
      const result = await compare(mug(), mug(capture), { regions });
      expect((await gate(result)).reasons).toEqual([expect.stringMatching(/is ambiguous/)]);
      expect((await gate({ ...result, ambiguous: false })).reasons).toEqual([
        expect.stringMatching(/not what its files give/),
      ]);
    }
  });

  test("a true result is believed when the aligned capture reaches past the reference's frame", async () => {
    const reference = join(scratchFolder(), 'tight.png');
    await sharp(mug('mug_part_missing.png'))
      .trim()
      .extend({ top: 4, left: 4, right: 4, bottom: 4, background: '#fff' })
      .toFile(reference);
    const result = await compare(reference, mug());
    expect(result.corrections[0]).toMatch(/^Extra part at the right/);
    expect((await gate(result)).decision).toBe('advance');
  });

  test('a made-up or stale result does not advance', async () => {
    const { reference, front, side } = await smallMugs();
    const result = await compare(reference, side);
    const reasonFor = async (given) => {
      const { decision, reasons } = await gate(given);
      expect(decision).toBe('retry');
      return reasons[0];
    };
    expect(await reasonFor({ ...result, overall: { ...result.overall, score: 0.95 } })).toMatch(
      /not what its files give/,
    );
    expect(await reasonFor({ ...result, regions: [{ ...result.regions[0], score: 1 }] })).toMatch(
      /not what its files give/,
    );
    expect(await reasonFor({ ...result, captureSha256: undefined })).toMatch(/"captureSha256" is missing/);
    expect(await reasonFor({ ...result, status: 'done' })).toMatch(/"status"/);
    copyFileSync(front, side);
    expect(await reasonFor(result)).toMatch(/stale: the capture changed/);
    rmSync(side);
    expect(await reasonFor(result)).toMatch(/cannot be repeated/);
  });
});

describe('with a ledger', () => {
  async function started() {
    const paths = await smallMugs();
    const { ledger, reference } = paths;
    await run('sculpt-gate spec', { spec: exampleSpec(), ledger });
    const record = (viewpoint, capture = paths[viewpoint]) => compare(reference, capture, { viewpoint, ledger });
    const attempt = async (more) => {
      await record('side');
      return gate(await record('front'), { ledger, ...more });
    };
    return { ...paths, record, attempt };
  }

  test('the spec gate comes first, and a spec that fails later closes it again', async () => {
    const { ledger, record } = await started();
    const result = await record('front');
    await run('sculpt-gate spec', { spec: { ...exampleSpec(), suitability: 'reject' }, ledger });
    expect(await gate(result, { ledger })).toMatchObject({
      decision: 'retry',
      reasons: [expect.stringMatching(/no spec/)],
    });
  });

  test('passes go in order, and a call out of order is not counted', async () => {
    const { attempt, ledger } = await started();
    expect(await attempt({ passId: 'material-pass' })).toMatchObject({ decision: 'retry', nextPassId: 'blockout' });
    expect(readLedger(ledger).attempts).toEqual([]);
  });

  test('each viewpoint needs a current capture of its own', async () => {
    const { ledger, front, side, reference, record } = await started();
    const result = await record('front');
    const reasons = async () => (await gate(result, { ledger, maxAttempts: 9 })).reasons.join();
    expect(await reasons()).toMatch(/no comparison from the viewpoint "side"/);
    await record('Side', front);
    expect(await reasons()).toMatch(/the same capture/);
    await record('side');
    await sharp(reference).flop().toFile(side);
    expect(await reasons()).toMatch(/from "side" is stale/);
    await expect(record('back', front)).rejects.toThrow(/review viewpoints/);
  });

  test('it counts attempts itself, holds to the first limit, and a stop is final', async () => {
    const { attempt } = await started();
    expect(await attempt({ semanticReview: review(0.3), maxAttempts: 2 })).toMatchObject({
      decision: 'retry',
      attempt: 1,
    });
    expect(await attempt({ semanticReview: review(0.3), maxAttempts: 9 })).toMatchObject({
      decision: 'stop',
      attempt: 2,
    });
    expect(await attempt({ maxAttempts: 9 })).toMatchObject({ decision: 'stop' });
  });

  test('a critical feature that failed cannot be dropped', async () => {
    const { attempt } = await started();
    await attempt({ semanticReview: review(0.9, { score: 0.2 }) });
    expect((await attempt({ semanticReview: review(0.9, { id: 'rim' }) })).reasons).toEqual([
      expect.stringMatching(/"handle" failed an earlier attempt/),
    ]);
    expect((await attempt()).decision).toBe('advance');
  });

  test('the frozen version 1 sample opens, and goes on from where it was', async () => {
    const { attempt, ledger } = await started();
    copyFileSync(fixture('sculpt/ledger-v1.json'), ledger);
    expect(await attempt({ passId: 'structural-pass' })).toMatchObject({ decision: 'advance', attempt: 2 });
    const { attempts } = JSON.parse(readFileSync(fixture('sculpt/ledger-v1.json'), 'utf8'));
    expect(readLedger(ledger).attempts.slice(0, -1)).toEqual(attempts);
  });

  test.each([
    ['newer', (text) => text.replace('"version": 1', '"version": 2'), /version 2 ledger/],
    ['cut short', (text) => text.slice(0, 300), /damaged.*not JSON/],
    ['empty', () => '', /damaged/],
    ['another file', () => '{"name": "app"}', /no sculpt ledger/],
    ['edited to skip a pass', (text) => text.replace('"blockout"', '"surface-pass"'), /out of order/],
  ])('a ledger that is %s is refused and left as it is', async (_, damage, message) => {
    const ledger = join(scratchFolder(), 'ledger.json');
    const text = damage(readFileSync(fixture('sculpt/ledger-v1.json'), 'utf8'));
    writeFileSync(ledger, text);
    await expect(run('sculpt-gate spec', { spec: exampleSpec(), ledger })).rejects.toThrow(message);
    await expect(gate({}, { ledger })).rejects.toThrow(message);
    expect(readFileSync(ledger, 'utf8')).toBe(text);
  });

  test('all eight passes can be walked over MCP', async () => {
    const { ledger, reference: referencePath, ...captures } = await smallMugs();
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [resolve('bin/meshcheck.js'), 'mcp'] }),
    );
    onTestFinished(() => client.close());
    const call = async (name, args) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);

    const plan = await call('sculpt_plan', { referencePath, intent: 'a mug', tier: 'simple' });
    const { contents } = await client.readResource({ uri: plan.grimoireResources[0] });
    expect(contents[0].text).toBe((await call('sculpt_grimoire', { topic: 'intake/image_analysis' })).text);
    expect(
      await client.callTool({ name: 'sculpt_spec_gate', arguments: { spec: plan.specTemplate, ledger } }),
    ).toMatchObject({ isError: true });
    expect(await call('sculpt_spec_gate', { spec: exampleSpec(), ledger })).toMatchObject({ valid: true });
    for (const [i, passId] of plan.passes.entries()) {
      const [compareResult] = await Promise.all(
        Object.entries(captures).map(([viewpoint, capturePath]) =>
          call('sculpt_compare', { referencePath, capturePath, viewpoint, ledger, include_render: false }),
        ),
      );
      expect(await call('sculpt_pass_gate', { passId, compareResult, semanticReview: review(), ledger })).toMatchObject(
        {
          decision: 'advance',
          enforced: true,
          nextPassId: plan.passes[i + 1] ?? null,
        },
      );
    }
    expect(readLedger(ledger).attempts.map(({ comparisons }) => comparisons.length)).toEqual(Array(8).fill(2));
  });
});
