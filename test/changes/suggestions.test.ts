/** Which added URL a removed one has probably become. */

import { expect, test } from 'vitest';
import { suggestSuccessors } from '../../server/src/core/features/compare/suggestions';
import { SITE } from '../support/sitemaps';
import { full } from './support';

test.each([
  [['/About_Us.html'], ['/about-us/', '/team/'], ['/about-us/']],
  [
    ['http://old.test/a', 'http://old.test/a/'],
    ['/a/', '/a'],
    ['/a', '/a/'],
  ],
  [['/2020/01/dry-shade'], ['/journal/dry-shade/'], ['/journal/dry-shade/']],
  [
    ['/v1/a/intro', '/v1/b/intro'],
    ['/v2/b/intro', '/v2/a/intro'],
    ['/v2/a/intro', '/v2/b/intro'],
  ],
  [['/products/7'], ['/shop/products/7'], ['/shop/products/7']],
  [['/intro'], ['/a/intro', '/b/intro'], [undefined]],
  [['/a/intro', '/b/intro'], ['/intro'], [undefined, undefined]],
  [
    ['/products/7', '/blog/page/2'],
    ['/orders/7', '/news/page/2'],
    [undefined, undefined],
  ],
  [['/de/ferns'], ['/fr/ferns'], [undefined]],
  [['/item.php?id=1'], ['/item.php?id=2'], [undefined]],
  [['/fern-1'], ['/fern-2'], [undefined]],
])('%j, with %j added, became %j', (removed, added, expected) => {
  const successors = suggestSuccessors(removed.map(full), added.map(full));
  expect(removed.map((path) => successors.get(full(path))?.replace(SITE, ''))).toEqual(expected);
});
