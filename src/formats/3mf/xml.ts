// A cursor over XML bytes. A model is millions of tiny elements, and a general parser spends most of its time making
// strings and objects for them. Text is skipped and no entity can be defined, so nothing expands.
import type { TextPrecision } from '../precision.ts';
import type { ReadContext } from '../reader.ts';
import { Scanner } from '../scanner.ts';

const SPACE = 32;
const BANG = 33;
const QUOTE = 34;
const APOSTROPHE = 39;
const SLASH = 47;
const OPEN = 60;
const EQUALS = 61;
const CLOSE = 62;
const QUESTION = 63;

const MOST_DEPTH = 256;
const MOST_ATTRIBUTES = 256;
/** Elements besides vertices and triangles become objects, which take far more memory than their text. */
const MOST_OTHER_ELEMENTS = 4_000_000;
const KNOWN_NAMESPACE = /\/3dmanufacturing\/|\/package\/2006\/relationships/;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function unescapeText(text: string): string {
  return text.replace(/&(?:(lt|gt|amp|quot|apos)|#(x[\da-fA-F]+|\d+));/g, (_, name, code) =>
    name ? ENTITIES[name] : String.fromCodePoint(Math.min(Number(`0${code}`), 0x10ffff)),
  );
}

export class Xml extends Scanner {
  /** The current element's name without its prefix. Empty for one of a namespace that is not 3MF's. */
  name = '';
  /** How many elements are open, the current one included. */
  depth = 0;
  private writtenName = '';
  private isInTag = false;
  private otherElementCount = 0;
  private keyStart = 0;
  private keyEnd = 0;
  /** The quote that will end the current attribute's value; 0 outside one. */
  private quote = 0;
  private readonly namespaces: { depth: number; prefix: string; isKnown: boolean }[] = [];

  constructor(bytes: Buffer, { name }: Pick<ReadContext, 'name'>, part: string) {
    super(bytes, { name: `${name} (${part})` });
  }

  /** Moves to the next child of the element that was current at `depth`. False when that element ends. */
  nextChild(depth: number): boolean {
    const { bytes } = this;
    for (;;) {
      while (this.nextAttribute());
      if (this.depth < depth) return false;
      let { at } = this;
      while (at < bytes.length && bytes[at] !== OPEN) at++;
      this.at = at;
      if (at === bytes.length) throw this.unexpected(this.depth > 0 ? 'a closing tag' : 'an element');
      const kind = this.peek(1);
      if (kind === SLASH) {
        this.skipPast('>');
        this.leave();
      } else if (kind === QUESTION) this.skipPast('?>');
      else if (kind === BANG) this.skipPast(this.isAt(at, '<!--') ? '-->' : this.isAt(at, '<![') ? ']]>' : '>');
      else {
        this.enter();
        if (this.depth === depth + 1) return true;
      }
    }
  }

  /** The names of the current element's children, with the cursor on each in turn. */
  *children(): Generator<string> {
    for (const { depth } = this; this.nextChild(depth);) yield this.name;
  }

  /** Moves to the value of the current element's next attribute. False when its tag ends. */
  nextAttribute(): boolean {
    if (!this.isInTag) return false;
    const { bytes } = this;
    let { at } = this;
    if (this.quote !== 0) at = this.valueEnd() + 1;
    this.quote = 0;
    while (at < bytes.length && bytes[at] <= SPACE) at++;
    this.at = at;
    const isEmpty = this.peek() === SLASH && this.peek(1) === CLOSE;
    if (isEmpty || this.peek() === CLOSE) {
      this.at += isEmpty ? 2 : 1;
      this.isInTag = false;
      if (isEmpty) this.leave();
      return false;
    }
    this.keyStart = at;
    while (at < bytes.length && bytes[at] > SPACE && bytes[at] !== EQUALS && bytes[at] !== CLOSE) at++;
    this.keyEnd = at;
    while (at < bytes.length && (bytes[at] <= SPACE || bytes[at] === EQUALS)) at++;
    this.at = at;
    const quote = this.peek();
    if (quote !== QUOTE && quote !== APOSTROPHE) throw this.unexpected('a quoted value');
    this.quote = quote;
    this.at++;
    return true;
  }

  isKey(key: string): boolean {
    return this.keyEnd - this.keyStart === key.length && this.isAt(this.keyStart, key);
  }

  numberValue(precision?: TextPrecision): number {
    if (this.peek() <= SPACE) this.nextWord();
    return this.number(precision);
  }

  indexValue(): number {
    if (this.peek() <= SPACE) this.nextWord();
    const index = this.integer();
    if (index < 0 || !this.isAtWordEnd()) throw this.fault('has an index that is not a whole number of 0 or more');
    return index;
  }

  /** The rest of the current element's attributes, by their names as written. */
  attributes(): Map<string, string> {
    if (++this.otherElementCount > MOST_OTHER_ELEMENTS)
      throw this.fault(`is past the limit of ${MOST_OTHER_ELEMENTS} elements besides vertices and triangles`);
    const found = new Map<string, string>();
    while (this.nextAttribute()) {
      const value = unescapeText(this.bytes.toString('utf8', this.at, this.valueEnd()));
      found.set(this.bytes.toString('utf8', this.keyStart, this.keyEnd), value);
      if (found.size > MOST_ATTRIBUTES) throw this.fault(`has over ${MOST_ATTRIBUTES} attributes`);
    }
    return found;
  }

  private isAt(at: number, text: string): boolean {
    const { bytes } = this;
    if (at + text.length > bytes.length) return false;
    for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
    return true;
  }

  private valueEnd(): number {
    const { bytes, quote } = this;
    for (let { at } = this; at < bytes.length; at++) if (bytes[at] === quote) return at;
    this.at = bytes.length;
    throw this.unexpected('a closing quote');
  }

  private skipPast(text: string): void {
    const found = this.bytes.indexOf(text, this.at);
    this.at = found < 0 ? this.bytes.length : found + text.length;
    if (found < 0) throw this.unexpected(`"${text}"`);
  }

  private enter(): void {
    const { bytes, namespaces } = this;
    const start = this.at + 1;
    let end = start;
    while (end < bytes.length && bytes[end] > SPACE && bytes[end] !== SLASH && bytes[end] !== CLOSE) end++;
    this.at = end;
    this.isInTag = true;
    const depth = ++this.depth;
    if (depth > MOST_DEPTH) throw this.fault(`is nested more than ${MOST_DEPTH} deep`);
    while (namespaces.length > 0 && namespaces[namespaces.length - 1].depth >= depth) {
      namespaces.pop();
      this.writtenName = '';
    }
    // Nearly every element is one of a long run of the same name.
    if (end - start === this.writtenName.length && this.isAt(start, this.writtenName)) return;

    const writtenName = bytes.toString('latin1', start, end);
    while (this.nextAttribute())
      if (this.isAt(this.keyStart, 'xmlns')) {
        const prefix = bytes.toString('latin1', this.keyStart + 'xmlns:'.length, this.keyEnd);
        const isKnown = KNOWN_NAMESPACE.test(bytes.toString('latin1', this.at, this.valueEnd()));
        if (namespaces.push({ depth, prefix, isKnown }) > MOST_ATTRIBUTES) throw this.fault('has too many namespaces');
      }
    const colon = writtenName.indexOf(':');
    const namespace = namespaces.findLast(({ prefix }) => prefix === writtenName.slice(0, Math.max(colon, 0)));
    this.name = namespace?.isKnown === false ? '' : writtenName.slice(colon + 1);
    this.writtenName = writtenName;
    [this.at, this.depth, this.isInTag] = [end, depth, true];
  }

  private leave(): void {
    if (--this.depth < 0) throw this.fault('closes an element that is not open');
  }
}
