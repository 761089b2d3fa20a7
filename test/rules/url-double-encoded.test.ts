import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { SITE } from '../support/sitemaps';
import { expectSilent, offers, TEXT, withLoc } from '../support/values';

const withPath = (path: string) => withLoc(`${SITE}/${path}`);

test.each([
  ['caf⟦%25C3%25A9⟧', 'caf%C3%A9'],
  ['a⟦%2520⟧b%252Cc?to=x%2520y', 'a%20b%2Cc?to=x%2520y'],
  ['?a⟦&amp;amp;⟧b&amp;amp;c', '?a&amp;b&amp;c'],
  ['?a⟦&amp;#038;⟧b', '?a&amp;b'],
])('%s', (path, decoded) =>
  expect(offers('url-double-encoded', withPath, path).fixes).toEqual([`preferred: ${decoded}`]),
);

test('nothing is escaped in a text sitemap or in CDATA', () => {
  expect(expectProblems('url-double-encoded', `${SITE}/?a⟦&amp;⟧b\n`, TEXT).fixes[0]?.result).toBe(`${SITE}/?a&b\n`);
  expect(expectProblems('url-double-encoded', withLoc(`<![CDATA[${SITE}/?a⟦&amp;⟧b]]>`)).message).toContain('CDATA');
});

test.each(['100%25', '%2550-off', '100%25%20wool', 'go?to=a%2520b', '?a&amp;amp=1'])('%s is fine', (path) =>
  expectSilent(withPath(path)),
);
