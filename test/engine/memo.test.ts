import fc from 'fast-check';
import { expect, test } from 'vitest';
import { incrementalSearch } from '../../server/src/base/memo';

test('after any edits, an incremental search finds what a fresh one does', () => {
  const judge = (item: number, divisor: number) => (item % divisor === 0 ? -item : undefined);
  const edit = fc.tuple(fc.nat(12), fc.nat(4), fc.array(fc.nat(9), { maxLength: 6 }), fc.constantFrom(2, 2, 2, 3));
  const property = fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
    const [search, owner] = [incrementalSearch(judge), {}];
    let items: number[] = [];
    for (const [at, removed, added, divisor] of edits) {
      items = items.toSpliced(at, removed, ...added);
      expect(search(owner, items, divisor)).toEqual(items.flatMap((item) => judge(item, divisor) ?? []));
    }
  });
  fc.assert(property, { seed: 1 });
});
