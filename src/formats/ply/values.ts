import type { TextPrecision } from '../precision.ts';
import type { ReadContext } from '../reader.ts';
import { cutOff } from '../refusals.ts';
import type { Scanner } from '../scanner.ts';
import { SCALAR_BYTES, type Scalar } from './header.ts';

/** The values after the header, one after another. */
export interface Values {
  read(type: Scalar, precision?: TextPrecision): number;
  /** What is skipped may be anything, such as a normal that is not a number. */
  skip(type: Scalar): void;
  endRow(isFirst: boolean): void;
}

export function textValues(scanner: Scanner): Values {
  let rowsHaveMore = false;
  return {
    read: (_, precision) => scanner.numberOnAnyLine(precision),
    skip() {
      if (!scanner.nextWord()) throw scanner.unexpected('a number');
      scanner.skipWord();
    },
    endRow(isFirst) {
      // Values that the header leaves out are skipped if every row has them. In one row alone they mean a fault.
      const hasMore = scanner.nextOnLine();
      if (isFirst) rowsHaveMore = hasMore;
      if (hasMore !== rowsHaveMore)
        throw scanner.fault('or one before it does not have the values that the header lists');
      scanner.skipLine();
    },
  };
}

export function binaryValues(bytes: Buffer, start: number, isLittleEndian: boolean, context: ReadContext): Values {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = start;
  const advance = (size: number): number => {
    at += size;
    if (at > bytes.length)
      throw cutOff(context, `it ends after ${bytes.length} bytes, before all that its header lists`);
    return at - size;
  };
  return {
    read(type) {
      switch (type) {
        case 'float32':
          return view.getFloat32(advance(4), isLittleEndian);
        case 'int32':
          return view.getInt32(advance(4), isLittleEndian);
        case 'uint8':
          return view.getUint8(advance(1));
        case 'uint32':
          return view.getUint32(advance(4), isLittleEndian);
        case 'float64':
          return view.getFloat64(advance(8), isLittleEndian);
        case 'int8':
          return view.getInt8(advance(1));
        case 'int16':
          return view.getInt16(advance(2), isLittleEndian);
        case 'uint16':
          return view.getUint16(advance(2), isLittleEndian);
        case 'int64':
          return Number(view.getBigInt64(advance(8), isLittleEndian));
        case 'uint64':
          return Number(view.getBigUint64(advance(8), isLittleEndian));
      }
    },
    skip: (type) => void advance(SCALAR_BYTES[type]),
    endRow() {},
  };
}
