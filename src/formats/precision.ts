// How finely a file stores its coordinates.
import { float32Step } from '../mesh/bounds.ts';

/** Text with fewer digits than this is taken as typed, not rounded. */
const DIGITS_THAT_SHOW_ROUNDING = 6;

/** Learns from a file's decimal numbers how they were rounded. */
export class TextPrecision {
  private largest = 0;
  private mostDigits = 0;
  private finestPlace = 1e9;
  private coarsestPlace = -1e9;
  private mayBeFloat32 = true;

  /** `digits` are the significant ones shown, and the last of them stands for 10 to the power of `place`. */
  note(value: number, digits: number, place: number): void {
    if (Math.abs(value) > this.largest) this.largest = Math.abs(value);
    if (digits > this.mostDigits) this.mostDigits = digits;
    if (place < this.finestPlace) this.finestPlace = place;
    if (place > this.coarsestPlace) this.coarsestPlace = place;
    // Any seven digits are within a float32's reach, or nearly, so only longer numbers tell.
    if (digits > 7 && this.mayBeFloat32)
      this.mayBeFloat32 = Math.abs(Math.fround(value) - value) <= 0.51 * powerOfTen(place);
  }

  /** One step at the largest number: its last digit, or float32's step if the text only spells out float32 values. */
  step(): number {
    const hasFixedDecimals = this.finestPlace === this.coarsestPlace;
    const shown = Math.max(this.mostDigits, hasFixedDecimals ? 1 - this.finestPlace : 0);
    if (shown < DIGITS_THAT_SHOW_ROUNDING || this.largest === 0) return 0;
    const place = hasFixedDecimals ? this.finestPlace : Math.floor(Math.log10(this.largest)) + 1 - this.mostDigits;
    const isFloat32 = this.mayBeFloat32 && this.mostDigits > 7;
    return Math.max(powerOfTen(place), isFloat32 ? float32Step(this.largest) : 0);
  }
}

const MOST_EXPONENT = 330;
const POWERS = Float64Array.from({ length: 2 * MOST_EXPONENT + 1 }, (_, i) => Number(`1e${i - MOST_EXPONENT}`));

/** Correctly rounded, which `10 **` is not. */
export function powerOfTen(exponent: number): number {
  return POWERS[Math.max(0, Math.min(exponent + MOST_EXPONENT, 2 * MOST_EXPONENT))];
}

/** The step of float64 values: float32's if they were widened from it. Whole numbers show no rounding. */
export function widenedStep(values: ArrayLike<number>): number {
  let largest = 0;
  let hasFraction = false;
  for (let i = 0; i < values.length; i++) {
    if (Math.fround(values[i]) !== values[i]) return 0;
    largest = Math.max(largest, Math.abs(values[i]));
    hasFraction ||= !Number.isInteger(values[i]);
  }
  return hasFraction ? float32Step(largest) : 0;
}
