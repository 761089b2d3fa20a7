import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, composeEdits } from '../../server/src/base/edits';
import { TextBuffer } from '../../server/src/core/text/text-buffer';

/** Long enough to span chunks, and full of what a chunk must not part. */
const text = fc
  .tuple(fc.array(fc.constantFrom('a', 'é', '🎄', '\n', '\r', '\r\n'), { maxLength: 7 }), fc.constantFrom(0, 1, 36_000))
  .map(([parts, times]) => parts.join('').repeat(times));

test('a buffer agrees with a plain string on text, size and positions', () => {
  const step = fc.tuple(fc.nat(), fc.constantFrom(0, 1, 80_000), text);
  const property = fc.property(
    fc.array(text, { maxLength: 3 }),
    fc.array(step, { maxLength: 4 }),
    fc.nat(),
    (pieces, steps, probe) => {
      const buffer = new TextBuffer(pieces);
      let plain = pieces.join('');
      for (const [at, length, inserted] of steps) {
        const start = at % (plain.length + 1);
        const edit = { start, end: Math.min(start + length, plain.length), text: inserted };
        buffer.apply(edit);
        plain = applyEdits(plain, [edit]);
      }
      expect(buffer.toString() === plain).toBe(true);
      expect(buffer.bytes).toBe(Buffer.byteLength(plain));

      const offset = probe % (plain.length + 1);
      if (plain.startsWith('\r\n', offset - 1) && offset > 0) return;
      const lines = plain.slice(0, offset).split(/\r\n?|\n/);
      const position = { line: lines.length - 1, character: lines.at(-1).length };
      expect([buffer.positionAt(offset), buffer.offsetAt(position)]).toEqual([position, offset]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a position past the end of a line or of the text stands for that end', () => {
  const buffer = new TextBuffer(['ab\r\ncd']);
  expect([0, 1, 7].map((line) => buffer.offsetAt({ line, character: 99 }))).toEqual([2, 6, 6]);
});

test('composed edits have the effect of one list after the other', () => {
  const editsIn = (source: string, cuts: [number, string][]) => {
    const offsets = [...new Set(cuts.map(([at]) => at % (source.length + 1)))].sort((a, b) => a - b);
    return offsets.map((start, i) => ({ start, end: i % 2 ? start : (offsets[i + 1] ?? start), text: cuts[i][1] }));
  };
  const cuts = fc.array(fc.tuple(fc.nat(), fc.constantFrom('', 'X', 'YZ')));
  const property = fc.property(cuts, cuts, (a, b) => {
    const original = 'abcdefghijklmnop';
    const first = editsIn(original, a);
    const between = applyEdits(original, first);
    const second = editsIn(between, b);
    expect(applyEdits(original, composeEdits(first, second, between))).toBe(applyEdits(between, second));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
