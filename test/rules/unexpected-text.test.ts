import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { entryWith, SITE, url, urlset } from '../support/sitemaps';
import { offers } from '../support/values';

const inRoot = (content: string) => urlset(url(`${SITE}/`) + content);
const REMOVAL = expect.stringMatching(/^unsafe/);

test.each([
  [`<url>⟦${SITE}/a⟧</url>`, `<url><loc>${SITE}/a</loc></url>`],
  [`<url>⟦${SITE}/a⟧<priority>1</priority></url>`, `<url><loc>${SITE}/a</loc><priority>1</priority></url>`],
  [`<url>⟦<![CDATA[${SITE}/a]]>⟧</url>`, `<url><loc><![CDATA[${SITE}/a]]></loc></url>`],
  [`⟦${SITE}/a\n${SITE}/b⟧`, `<url><loc>${SITE}/a</loc></url>\n<url><loc>${SITE}/b</loc></url>`],
])('%j is wrapped, and is not also missing its loc', (marked, result) => {
  expect(offers('unexpected-text', inRoot, marked).fixes).toEqual([`preferred: ${result}`, REMOVAL]);
});

test('other text is removed with its line', () => {
  expect(offers('unexpected-text', inRoot, '  ⟦...⟧\n').fixes).toEqual(['preferred: ']);
  expect(offers('unexpected-text', entryWith, '⟦;⟧').fixes).toEqual(['preferred: ']);
});

test('indentation with no-break spaces is one problem, fixed safely', () => {
  const indented = (first: string, other: string) => urlset(`${first}<url>\n${other}<loc>${SITE}/</loc></url>\n`);
  const problem = expectProblems('unexpected-text', indented('⟦\u00A0⟧', '\u00A0 \u00A0'));
  expect(problem).toMatchObject({ message: expect.stringContaining('U+00A0'), fixed: indented(' ', '   ') });
});
