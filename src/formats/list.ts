type Values = Float64Array | Float32Array | Uint32Array | Int32Array;

/** A typed array that grows, for files that do not say how much they hold. */
export class List<T extends Values> {
  values: T;
  length = 0;
  private readonly Type: new (
    length: number,
  ) => T;

  constructor(Type: new (length: number) => T, capacity = 0) {
    this.Type = Type;
    this.values = new Type(Math.ceil(capacity));
  }

  /** Adds `count` zeros, and gives the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.values.length) {
      const larger = new this.Type(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    return start;
  }

  push(value: number): void {
    const at = this.extend(1);
    this.values[at] = value;
  }

  pushThree(a: number, b: number, c: number): void {
    const at = this.extend(3);
    const { values } = this;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
  }

  /** Sets one entry. Any that were skipped are zero. */
  set(index: number, value: number): void {
    if (index >= this.length) this.extend(index + 1 - this.length);
    this.values[index] = value;
  }

  toArray(): T {
    return this.values.subarray(0, this.length) as T;
  }
}
