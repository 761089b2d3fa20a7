import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineCounter } from '../../server/src/base/lines';

test('a position in a text that streams by is the same however the text is cut', () => {
  const piece = fc.string({ unit: fc.constantFrom('a', '\r', '\n'), maxLength: 6 });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const lines = new LineCounter();
      let text = '';
      for (const each of pieces) {
        lines.add(each);
        text += each;
        const offset = text.lastIndexOf('a');
        if (offset < 0) continue;
        const before = text.slice(0, offset).split(/\r\n?|\n/);
        expect(lines.positionAt(offset)).toEqual({ line: before.length - 1, character: before.at(-1).length });
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
