import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { loadMesh } from '../../src/load/load.ts';
import { captureView } from '../../src/render/capture.ts';
import { encodePng } from '../../src/render/flat/png.ts';
import { drawFile, OBJECTS } from '../support/drawings.ts';
import { box, together, toStl } from '../support/meshes.ts';
import { fixture, run, runFully, scratchFolder } from '../support/run.ts';
import { compare, mug, review } from '../support/sculpt.ts';

async function compareDrawn(name, capture, reference = {}) {
  const folder = scratchFolder();
  return compare(await drawFile(folder, name, reference), await drawFile(folder, name, capture));
}

/** Saves a sharp image, or bytes, as a scratch file. */
async function saved(name, content) {
  const path = join(scratchFolder(), name);
  if (content.toFile) await content.toFile(path);
  else writeFileSync(path, content);
  return path;
}

function expectRight(report) {
  expect(report).toMatchObject({ ambiguous: false, corrections: [] });
  expect(report.overall.score).toBeGreaterThanOrEqual(0.8);
}

function expectWrong(report, correction) {
  expect(report.ambiguous).toBe(false);
  expect(report.overall.score).toBeLessThan(0.7);
  expect(report.corrections[0]).toMatch(correction);
}

describe('the right object scores high', () => {
  test.each([
    ['car', { on: 'dark', size: 0.6, x: 0.35 }],
    ['camera', { on: 'transparent', shadow: 'drop' }],
    ['bicycle', { on: 'vignette', width: 640, height: 480 }],
    ['house', { on: 'grey', grain: 12 }],
    ['fish', { on: 'sky', quality: 50, size: 0.65 }],
    ['plate', { on: 'vignette', shadow: 'drop', size: 0.7 }],
    ['ghost', { on: 'horizon', quality: 80 }],
    ['chair', { on: 'dark', size: 0.6 }],
    ['snowman', { on: 'sky', quality: 75, size: 0.5, x: 0.3 }],
    ['teapot', { on: 'dusk', shadow: 'ground' }],
    ['key', { width: 2400, height: 1800, size: 0.1, x: 0.8, y: 0.2, quality: 90 }],
  ])('%s, %j', async (name, setting) => {
    expectRight(await compareDrawn(name, setting));
  });

  test('at random sizes and places', async () => {
    const random = seededRandom(7);
    const pick = (items) => items[Math.floor(random() * items.length)];
    for (let round = 0; round < 5; round++) {
      const setting = () => ({
        width: 256,
        size: 0.5 + 0.25 * random(),
        x: 0.4 + 0.2 * random(),
        y: 0.4 + 0.2 * random(),
        on: pick(['dark', 'sky', 'transparent', 'horizon']),
      });
      expectRight(await compareDrawn(pick(Object.keys(OBJECTS)), setting(), setting()));
    }
  });

  test('cropped to its outline', async () => {
    expectRight(await compare(mug(), await saved('tight.png', sharp(mug()).trim())));
  });

  test('turned by its EXIF orientation', async () => {
    expectRight(await compare(mug(), mug('mug_exif.jpg')));
  });

  test.each(['webp', 'gif', 'avif', 'tiff'])('as %s', async (format) => {
    const image = sharp(mug('mug_dark.png')).resize(256).toFormat(format, { effort: 1 });
    expectRight(await compare(mug(), await saved(`mug.${format}`, image)));
  });

  test('in 16-bit grey, and all black on transparency', async () => {
    const outline = await sharp(mug()).greyscale().threshold(240).png().toBuffer();
    const alpha = await sharp(outline).negate({ alpha: false }).extractChannel(0).png().toBuffer();
    const black = sharp({ create: { width: 512, height: 512, channels: 3, background: '#000' } }).joinChannel(alpha);
    expectRight(
      await compare(await saved('grey.png', sharp(outline).toColourspace('grey16')), await saved('black.png', black)),
    );
  });
});

describe('a wrong object scores low, and the correction says which and where', () => {
  test.each([
    ['car', { isRecolored: true }, /^Wrong colour.*orange #e.7... should be red #d.2.../],
    ['rocket', { lacksPart: true, on: 'grey' }, /^Missing part at the bottom left/],
    ['lamp', { lacksPart: true, on: 'sky', size: 0.5 }, /^Missing part at the right/],
    ['house', { lacksPart: true, on: 'dark' }, /^Missing part at the top right/],
    ['plate', { lacksPart: true }, /^Wrong colour at the top left/],
    ['robot', { scale: [-1, 1], on: 'grey' }, /^Mirror image/],
    ['lamp', { scale: [1, -1] }, /^Upside down/],
    ['fish', { scale: [1.2, 1], size: 0.6 }, /^Stretched horizontally.* (19|20)(\.\d)?% too wide/],
    ['teapot', { scale: [0.5, 1] }, /^Stretched vertically/],
  ])('%s, %j', async (name, fault, correction) => {
    expectWrong(await compareDrawn(name, fault), correction);
  });

  test('a part too many', async () => {
    expectWrong(await compareDrawn('key', {}, { lacksPart: true }), /^Extra part at the (bottom )?right/);
  });

  test('a plain ellipse of the right colour', async () => {
    const svg = '<svg width="512" height="512"><ellipse cx="270" cy="260" rx="140" ry="120" fill="#c62828"/></svg>';
    expectWrong(await compare(mug(), await saved('ellipse.png', sharp(Buffer.from(svg)))), /part|colour/);
  });

  test('the hash tells a mirror image apart', async () => {
    const { regions } = await compare(mug(), mug('mug_mirrored.png'));
    expect(regions[0].signals.perceptualHashSimilarity).toBeLessThan(0.9);
  });
});

test('a busy scene is compared whole, with less confidence, and its object must be there', async () => {
  const scene = { on: 'clutter' };
  const present = await compareDrawn('car', { ...scene, quality: 90 }, scene);
  expectRight(present);
  expect(present.overall.confidence).toBeLessThan(0.7);
  expect(present.notes[0]).toMatch(/compared whole/);
  expectWrong(await compareDrawn('car', { ...scene, isAbsent: true }, scene), /^Wrong colour/);
});

test('a blurred scene is compared whole too', async () => {
  const blurred = sharp(await drawFile(scratchFolder(), 'car', { on: 'clutter' })).blur(12);
  expect((await compare(await saved('blurred.png', blurred), mug())).notes[0]).toMatch(/compared whole/);
});

test.each([
  [2, 1],
  [1, 300],
  [4000, 2],
])('an image of %i × %i pixels is ambiguous', async (width, height) => {
  const strip = await saved(
    'strip.png',
    sharp(mug()).extract({ left: 100, top: 100, width: 200, height: 200 }).resize(width, height, { fit: 'fill' }),
  );
  expect((await compare(strip, mug())).ambiguous).toBe(true);
});

test('a speck, a bare backdrop and the reference saved again are ambiguous', async () => {
  const backdrop = await drawFile(scratchFolder(), 'car', { on: 'vignette', isAbsent: true });
  for (const capture of [mug('mug_speck.png'), backdrop])
    expect(await compare(mug(), capture)).toMatchObject({ ambiguous: true, overall: { score: 0 } });
  const copy = await saved('copy.webp', sharp(mug()).webp({ lossless: true }));
  expect(await compare(mug(), copy)).toMatchObject({
    ambiguous: true,
    notes: [expect.stringMatching(/reference itself/)],
  });
});

test('regions place a fault, and never stand in for the whole', async () => {
  const regions = [
    { id: 'handle', x: 0.66, y: 0.3, width: 0.2, height: 0.4 },
    { id: 'body', x: 0.3, y: 0.3, width: 0.25, height: 0.25 },
    { id: 'backdrop', x: 0, y: 0, width: 0.2, height: 0.2 },
  ];
  const report = await compare(mug(), mug('mug_part_missing.png'), { regions });
  const [handle, body, backdrop] = report.regions;
  expectWrong(report, /^Missing part at the right \(x 0.6\d to 0.80, y 0.3\d to 0.6\d\)/);
  expect(handle.score).toBeLessThan(0.2);
  expect(body).toMatchObject({ score: expect.closeTo(1, 1), confidence: 1, corrections: [] });
  expect(backdrop).toMatchObject({ score: 0, confidence: 0 });
  await expect(compare(mug(), mug(), { regions: [{ ...regions[0], x: 0.9 }] })).rejects.toThrow(/inside the frame/);
});

test("the report holds both files' hashes, and the picture is drawn", async () => {
  const args = { referencePath: mug(), capturePath: mug('mug_blue.png') };
  const { report, pictures } = await runFully('sculpt-gate compare', args, { wantsPictures: true });
  const hashOf = (path) => createHash('sha256').update(readFileSync(path)).digest('hex');
  expect(report).toMatchObject({
    referenceSha256: hashOf(args.referencePath),
    captureSha256: hashOf(args.capturePath),
  });
  expect(await sharp(pictures[0].png).metadata()).toMatchObject({ format: 'png', width: 1024 });
});

test('a mesh is drawn from the named view, and the pass gate draws it again', async () => {
  const bracket = fixture('bracket.stl');
  const picture = await encodePng(await captureView(await loadMesh(bracket), 'iso', 400));
  const reference = await saved('bracket.jpg', sharp(picture).flatten({ background: '#334' }));
  const compareResult = await compare(reference, bracket, { view: 'iso' });
  expectRight(compareResult);
  expect((await compare(reference, bracket, { view: 'top' })).overall.score).toBeLessThan(0.7);
  const verdict = await run('sculpt-gate pass', { passId: 'blockout', compareResult, semanticReview: review() });
  expect(verdict.decision).toBe('advance');
});

test('a mesh with no colours is judged on shape alone', async () => {
  const svg = '<svg width="300" height="300"><path d="M50 250 H250 V150 H100 V50 H50Z" fill="red"/></svg>';
  const reference = await saved('step.png', sharp(Buffer.from(svg)));
  const step = together(box([0, 0, 0], [20, 5, 10]), box([0, 0, 10], [5, 5, 20]));
  const report = await compare(reference, await saved('step.stl', toStl(step)));
  expectRight(report);
  expect(report.regions[0].signals.colorSimilarity).toBeNull();
  expectWrong(
    await compare(reference, await saved('slab.stl', toStl(box([0, 0, 0], [20, 5, 10])))),
    /^Missing part at the top left/,
  );
});

describe('an image that cannot be used is an error', () => {
  const png = () => readFileSync(mug());

  /** The header alone claims the size. */
  function claimingSize(side) {
    const bytes = png();
    for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
    return bytes;
  }

  test.each([
    ['empty', () => '', /is empty/],
    ['text, none of which is repeated', () => 'private words', /^(?!.*private).*cannot be decoded/],
    ['cut short', () => png().subarray(0, 3000), /cannot be decoded/],
    ['a drawing', () => '<svg width="9" height="9"/>', /is SVG/],
    ['huge', () => claimingSize(30_000), /30000 × 30000 pixels, over the limit/],
    ['one colour', () => readFileSync(mug('mug_blank.png')), /one colour/],
    ['wholly transparent', () => sharp(mug()).ensureAlpha().linear([1, 1, 1, 0], [0, 0, 0, 0]), /one colour/],
  ])('%s', async (_, content, message) => {
    await expect(compare(mug(), await saved('capture.png', content()))).rejects.toThrow(message);
  });

  test('missing, or no regular file', async () => {
    for (const path of [mug('none.png'), scratchFolder()])
      await expect(compare(mug(), path)).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
  });
});
