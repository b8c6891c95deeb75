// Words and numbers straight from bytes: making a string of each would take most of the time of loading.
import type { MeshcheckError } from '../report/errors.ts';
import { powerOfTen, type TextPrecision } from './precision.ts';
import type { ReadContext } from './reader.ts';
import { cutOff, malformed, quote } from './refusals.ts';

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const HASH = 35;
const APOSTROPHE = 39;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;
const BACKSLASH = 92;
const LETTER_E = 101;
const LOWER_CASE = 32;

/** Whole numbers of this many digits, and powers of ten up to this one, are exact in float64. */
const EXACT_DIGITS = 15;
const EXACT_POWER = 22;

/** What rounding lost from a · b (Dekker). */
function productError(a: number, b: number): number {
  const splitA = 134217729 * a;
  const splitB = 134217729 * b;
  const highA = splitA - (splitA - a);
  const highB = splitB - (splitB - b);
  return highA * highB - a * b + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
}

/** (head · shift + tail) / divisor, correctly rounded; NaN if it is too near halfway to be sure. */
function longQuotient(head: number, shift: number, tail: number, divisor: number): number {
  const whole = head * shift;
  const quotient = whole / divisor;
  const remainder = whole - quotient * divisor - productError(quotient, divisor) + productError(head, shift) + tail;
  const correction = remainder / divisor;
  const doubt = 1e-28 * quotient;
  const rounded = quotient + (correction + doubt);
  return rounded === quotient + (correction - doubt) ? rounded : Number.NaN;
}

export class Scanner {
  readonly bytes: Buffer;
  at = 0;
  private readonly context: Pick<ReadContext, 'name'>;

  constructor(bytes: Buffer, context: Pick<ReadContext, 'name'>) {
    this.bytes = bytes;
    this.context = context;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = 3;
  }

  /** The next byte, or −1 at the end. Reading past a buffer's end would slow every later read. */
  peek(ahead = 0): number {
    return this.at + ahead < this.bytes.length ? this.bytes[this.at + ahead] : -1;
  }

  /** Moves to the next word on any line, past # comments. False at the end of the file. */
  nextWord(): boolean {
    const { bytes } = this;
    for (;;) {
      let { at } = this;
      while (at < bytes.length && bytes[at] <= SPACE) at++;
      this.at = at;
      if (at === bytes.length || bytes[at] !== HASH) return at < bytes.length;
      this.skipLine();
    }
  }

  /** Moves to the next word of this line, which a backslash continues. False at its end or at a comment. */
  nextOnLine(): boolean {
    const { bytes, at } = this;
    // Nearly always, one space and then a digit.
    if (at + 1 < bytes.length && bytes[at] === SPACE && bytes[at + 1] >= MINUS && bytes[at + 1] <= NINE) {
      this.at = at + 1;
      return true;
    }
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === BACKSLASH && this.peek(1) <= SPACE) {
        this.skipLine();
        if (this.peek() === RETURN && this.peek(1) === LINE_FEED) this.at++;
      } else if (byte > SPACE) return byte !== HASH;
      else if (byte === LINE_FEED || byte === RETURN) return false;
    }
    this.at = bytes.length;
    return false;
  }

  isAtWordEnd(): boolean {
    const next = this.peek();
    // A comment may follow a number directly, but 1.#INF and 1.#QNAN are how Windows prints what is not finite.
    if (next === HASH) return this.bytes[this.at - 1] !== POINT;
    return next <= SPACE || next === QUOTE || next === APOSTROPHE || next === BACKSLASH;
  }

  skipWord(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] > SPACE) at++;
    this.at = at;
  }

  /** Stops at the line's end, before its line break. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    this.at = at;
  }

  /** Takes the next word if it is `keyword`, which is given in lower case and matches in any. */
  take(keyword: string): boolean {
    const { bytes, at } = this;
    if (at + keyword.length > bytes.length) return false;
    for (let i = 0; i < keyword.length; i++)
      if ((bytes[at + i] | LOWER_CASE) !== (keyword.charCodeAt(i) | LOWER_CASE)) return false;
    if (this.peek(keyword.length) > SPACE) return false;
    this.at += keyword.length;
    return true;
  }

  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return this.bytes.toString('utf8', start, this.at).trim();
  }

  /** The whole number that starts here, with whatever follows it left unread. */
  integer(): number {
    const { bytes } = this;
    const sign = this.peek();
    const start = sign === MINUS || sign === PLUS ? this.at + 1 : this.at;
    let at = start;
    let value = 0;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) break;
      value = 10 * value + digit;
    }
    if (at === start) throw this.unexpected('a whole number');
    this.at = at;
    return sign === MINUS ? -value : value;
  }

  /** The word that starts here as the nearest float64. A decimal comma is read as a point. */
  number(precision?: TextPrecision): number {
    const { bytes } = this;
    const start = this.at;
    const sign = this.peek();
    const first = sign === MINUS || sign === PLUS ? start + 1 : start;
    let at = first;
    let pointAt = -1;
    let head = 0;
    let tail = 0;
    let digits = 0;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte >= ZERO && byte <= NINE) {
        if (digits < EXACT_DIGITS) head = 10 * head + (byte - ZERO);
        else tail = 10 * tail + (byte - ZERO);
        if (head > 0) digits++;
      } else if ((byte === POINT || byte === COMMA) && pointAt < 0) pointAt = at;
      else break;
    }
    const hasDigits = at - first > (pointAt < 0 ? 0 : 1);
    let place = pointAt < 0 ? 0 : pointAt + 1 - at;
    this.at = at;
    if (hasDigits && (this.peek() | LOWER_CASE) === LETTER_E) {
      this.at++;
      place += this.integer();
    }

    let value = Number.NaN;
    if (digits <= EXACT_DIGITS && Math.abs(place) <= EXACT_POWER)
      value = place < 0 ? head / powerOfTen(-place) : head * powerOfTen(place);
    else if (digits <= 2 * EXACT_DIGITS && place <= 0 && place >= -EXACT_POWER)
      value = longQuotient(head, powerOfTen(digits - EXACT_DIGITS), tail, powerOfTen(-place));
    if (Number.isNaN(value)) value = Number(bytes.toString('latin1', first, this.at).replace(',', '.'));

    if (!hasDigits || !this.isAtWordEnd() || !Number.isFinite(value)) {
      this.at = start;
      throw this.unexpected('a finite number');
    }
    // 790212000 is six digits, as 7.90212e8 is.
    if (pointAt < 0) for (let last = at - 1; digits > 1 && bytes[last] === ZERO; last--, digits--) place++;
    precision?.note(value, digits, place);
    return sign === MINUS ? -value : value;
  }

  /** For values that the shape does not depend on: "nan", "inf" and "1.#IND" are read as 0. */
  numberOrZero(): number {
    const sign = this.peek();
    const first = sign === MINUS || sign === PLUS ? 1 : 0;
    const isWindowsForm = this.peek(first + 1) === POINT && this.peek(first + 2) === HASH;
    if (this.peek(first) <= NINE && !isWindowsForm) return this.number();
    this.skipWord();
    return 0;
  }

  numberOnLine(precision?: TextPrecision): number {
    this.nextOnLine();
    return this.number(precision);
  }

  numberOnAnyLine(precision?: TextPrecision): number {
    this.nextWord();
    return this.number(precision);
  }

  private line(): number {
    const { bytes } = this;
    let line = 1;
    for (let at = 0; at < this.at; at++)
      if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) line++;
    return line;
  }

  /** The error for a fault on the current line. */
  fault(cause: string): MeshcheckError {
    return malformed(this.context, `line ${this.line()} ${cause}`, 'Fix that line, or export the file again.');
  }

  /** The error for finding something else here. */
  unexpected(wanted: string): MeshcheckError {
    if (this.at >= this.bytes.length) return cutOff(this.context, `it ends at line ${this.line()}, before ${wanted}`);
    const [word] = this.bytes.toString('utf8', this.at, this.at + 100).split(/[\s"']/);
    return this.fault(`has ${word ? quote(word) : 'nothing'} where ${wanted} should be`);
  }
}
