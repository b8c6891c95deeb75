import { expect, test } from 'vitest';
import { Scanner } from '../../src/formats/scanner.ts';
import { seededRandom } from '../../src/geometry/random.ts';

const scan = (text) => new Scanner(Buffer.from(text), { name: 'a.obj' }).number();

test('numbers of every length and size are rounded as the language rounds them', () => {
  const random = seededRandom(1);
  const words = [
    '0',
    '-0',
    '+.5',
    '5.',
    '1E3',
    '9007199254740993',
    '9007199254740992.5',
    '4.9e-324',
    '1e-999',
    `0.${'3'.repeat(400)}`,
  ];
  for (let i = 0; i < 40_000; i++) {
    const x = (random() - 0.5 + random() * 1e-9) * 10 ** Math.floor(40 * random() - 20);
    const digits = 1 + Math.floor(34 * random());
    words.push(String(x), x.toPrecision(digits), x.toFixed(digits), (2 ** 52 + i).toFixed(0).concat('.5'));
  }
  const scanner = new Scanner(Buffer.from(words.join(' ')), { name: 'a.obj' });
  expect(words.filter((word) => !Object.is(scanner.numberOnLine(), Number(word)))).toEqual([]);
});

test('a decimal comma is a point', () => {
  expect(scan('-1,25e1')).toBe(-12.5);
});

test.each(['nan', '-inf', '1.#QNAN', '-1.#IND00', '1e999', '.', '-', '1.2.3', '1,2,3', '0x10', '1.5mm', '1e'])(
  '%s is refused',
  (word) => {
    expect(() => scan(`${word}\n`)).toThrow(/a\.obj cannot be read: line 1/);
  },
);
