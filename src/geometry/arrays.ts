interface TypedArrayConstructor<T> {
  new (buffer: ArrayBufferLike): T;
  BYTES_PER_ELEMENT: number;
}

/** A zeroed array that other threads can use without a copy. */
export function shared<T>(Type: TypedArrayConstructor<T>, length: number): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

/**
 * For a table that is read before it is written. The system maps a fresh page twice if it is read first, and stops the
 * other threads to do so.
 */
export function cleared<T extends { fill(value: number): T }>(Type: TypedArrayConstructor<T>, length: number): T {
  return shared(Type, length).fill(0);
}

/** 0, 1, 2, ... */
export function sequence(length: number): Uint32Array {
  const values = shared(Uint32Array, length);
  for (let i = 0; i < length; i++) values[i] = i;
  return values;
}

/** The indices of the entries that are not zero. */
export function indicesOf(flags: Uint8Array): Uint32Array {
  const found: number[] = [];
  for (let i = 0; i < flags.length; i++) if (flags[i] !== 0) found.push(i);
  return Uint32Array.from(found);
}

/** Items by group: group g holds `items[starts[g]]` up to, but not including, `items[starts[g + 1]]`. */
export interface Groups {
  starts: Uint32Array;
  items: Uint32Array;
}

/** A counting sort of the indices of `keys`, which keeps their order. An item with a negative key is in no group. */
export function groupBy(keys: Int32Array | Uint32Array, groupCount: number): Groups {
  const starts = cleared(Uint32Array, groupCount + 2);
  for (let i = 0; i < keys.length; i++) if (keys[i] >= 0) starts[keys[i] + 2]++;
  for (let group = 2; group < starts.length; group++) starts[group] += starts[group - 1];
  const items = shared(Uint32Array, starts[groupCount + 1]);
  for (let i = 0; i < keys.length; i++) if (keys[i] >= 0) items[starts[keys[i] + 1]++] = i;
  return { starts: starts.subarray(0, groupCount + 1), items };
}

export function groupAt({ starts, items }: Groups, group: number): Uint32Array {
  return items.subarray(starts[group], starts[group + 1]);
}
