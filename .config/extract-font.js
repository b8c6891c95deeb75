// Writes the label font's outlines. Run it after `npm install --no-save fontkit inter-ui`.
import { writeFileSync } from 'node:fs';
import { openSync } from 'fontkit';

const UNITS_PER_EM = 256;
const RANGES = [' ~', '¡ſ', 'Șț', 'Αω', 'Ѐџ', '–—', '‘”', '′″', '←↓'];
const SYMBOLS = '•…€−√∞≈≠≤≥□';

const font = openSync('node_modules/inter-ui/web/Inter-Medium.woff2');
const scale = UNITS_PER_EM / font.unitsPerEm;
const codes = RANGES.flatMap((range) => {
  const [first, last] = [range.codePointAt(0), range.codePointAt(1)];
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}).concat([...SYMBOLS].map((symbol) => symbol.codePointAt(0)));

const glyphs = codes
  .filter((code) => font.hasGlyphForCodePoint(code))
  .map((code) => {
    const { advanceWidth, path } = font.glyphForCodePoint(code);
    const outline = path.mapPoints((x, y) => [Math.round(x * scale), Math.round(y * scale)]).toSVG();
    return [String.fromCodePoint(code), `${Math.round(advanceWidth * scale)}${outline.replaceAll('Z', '')}`];
  });
writeFileSync('src/render/flat/glyphs.json', `${JSON.stringify(Object.fromEntries(glyphs), null, 2)}\n`);
