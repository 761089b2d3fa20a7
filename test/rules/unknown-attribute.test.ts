import { expect, test } from 'vitest';
import { fixed } from '../support/check';
import { image } from '../support/extensions';
import { entryWith, NS, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, offers } from '../support/values';

const onEntry = (attributes: string) => urlset(`<url${attributes}><loc>${SITE}/a</loc></url>`);

test.each([
  ['\n  ⟦id⟧="home"', 'Remove it', 'preferred: '],
  [' ⟦priority⟧="1"', 'Write it as an element', 'unsafe: '],
  [` ⟦href⟧="${SITE}/b"`, 'Remove it', 'unsafe: '],
])('%j', (marked, words, fix) => {
  expect(offers('unknown-attribute', onEntry, marked)).toEqual({
    message: expect.stringContaining(words),
    fixes: [fix],
  });
});

test('a removal does not join the element’s name to what follows', () => {
  expect(fixed(onEntry(' id="a"b;'), { unsafe: true })).toBe(onEntry(' b;'));
});

test('declarations, the root and extensions may have any', () => {
  expectSilent(onEntry(` xmlns="${NS}" xmlns:my="urn:my"`));
  expectSilent(urlset(url(`${SITE}/a`), ' generated="today"'));
  expectSilent(entryWith(image().replace('<image:image', '<image:image id="1"')));
});
