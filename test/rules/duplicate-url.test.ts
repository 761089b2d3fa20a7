import { expect, test } from 'vitest';
import { check, expectProblems, fixed } from '../support/check';
import { SITE } from '../support/sitemaps';
import { expectSilent, TEXT, withImage, withLoc, withLocs } from '../support/values';

test.each([
  [`${SITE}/a`, `${SITE}/a`],
  [`${SITE}/a`, 'https://SHOP.test:443/a'],
  [`${SITE}/%C3%A9`, `${SITE}/%c3%a9`],
  [`${SITE}/a/`, `${SITE}/a/index.html`],
  [SITE, `${SITE}/`],
])('%s and %s', (first, again) => {
  const { message, fixes } = expectProblems('duplicate-url', withLocs(first, `⟦${again}⟧`));
  expect(message).toContain('already listed on line 3');
  expect(fixes).toMatchObject([{ safe: false, result: withLoc(first) }]);
});

test('every repeat links to the first, and none is removed unasked', () => {
  const text = `${SITE}/a\n⟦${SITE}/a⟧\n${SITE}/b\n⟦${SITE}/a⟧\n`;
  expectProblems('duplicate-url', text, TEXT);
  expect(check(text, TEXT).problems).toMatchObject([
    { related: { at: { start: 0 } } },
    { related: { at: { start: 0 } } },
  ]);
  expect(fixed(text, { ...TEXT, unsafe: true })).toBe(text.replace(/[⟦⟧]/g, ''));
});

test('other paths, queries and images are not repeats', () => {
  expectSilent(withLocs(`${SITE}/a`, `${SITE}/A`, `${SITE}/a/`, `${SITE}/a?b`));
  expectSilent(withImage(`${SITE}/a`));
});
