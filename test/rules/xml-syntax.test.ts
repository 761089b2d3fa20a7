import { expect, test } from 'vitest';
import { expectClean, expectProblems, unmarked } from '../support/check';
import { image } from '../support/extensions';
import { NS, SITE, url, urlset } from '../support/sitemaps';

const GOOD = urlset(url(`${SITE}/a`));
const swapped = (from: string, to: string) => GOOD.replace(from, () => to);

test.each([
  ['/a', '/a⟦&⟧b', 'A bare "&"', swapped('/a', '/a&amp;b')],
  ['/a', '/a⟦&lpar;⟧', 'is an HTML entity', swapped('/a', '/a(')],
  [`"${NS}"`, `⟦“${NS}”⟧`, 'typographic quotes', GOOD],
  [`"${NS}"`, `⟦${NS}⟧`, 'has no quotes', GOOD],
  ['<url>', '⟦< url⟧>', 'stray space', GOOD],
  ['?>', '⟦? >⟧', 'stray space', GOOD],
  ['<?xml', '⟦<xml⟧', 'does not start with "<?xml"', GOOD],
  ['<?xml', '⟦?xml⟧', 'does not start with "<?xml"', GOOD],
  ['<?xml', '⟦<!xml⟧', 'does not start with "<?xml"', GOOD],
  [' xmlns', '⟦\u00A0⟧xmlns', 'no-break space', GOOD],
  ['<url>', '⟦<!– home –>⟧<url>', 'typographic dashes', swapped('<url>', '<!-- home --><url>')],
])('%j as %j is fixed safely', (from, to, words, result) => {
  const problem = expectProblems('xml-syntax', swapped(from, to));
  expect(problem).toMatchObject({ message: expect.stringContaining(words), fixed: result });
});

test.each([
  ['<loc>https://shop.test/a</loc>', '<⟦loc⟧>https://shop.test/a', 'never closed'],
  ['</loc>', '</⟦lock⟧>', 'does not match'],
  ['</urlset>', '</urlset>⟦Cached⟧', 'after the root'],
])('%j as %j is fixed only by choice', (from, to, words) => {
  const marked = swapped(from, to);
  const problem = expectProblems('xml-syntax', marked);
  expect(problem).toMatchObject({ message: expect.stringContaining(words), fixed: unmarked(marked) });
  expect(problem.fixes).toMatchObject([{ safe: false, result: GOOD }]);
});

test('a known prefix is reported once, and declared in the file’s own layout', () => {
  const around = (attributes: string, images: string) => urlset(url(`${SITE}/a`, images), attributes);
  const xsi = '\r\n\txmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
  const { fixed: after } = expectProblems('xml-syntax', around(xsi, image().replace('image:image', '⟦$&⟧') + image()));
  expect(after).toBe(
    around(`${xsi}\r\n\txmlns:image="http://www.google.com/schemas/sitemap-image/1.1"`, image() + image()),
  );
});

test('an unknown prefix has no fix', () => {
  expect(expectProblems('xml-syntax', swapped('</url>', '<⟦geo:geo⟧/></url>')).fixes).toEqual([]);
});

test('a comment that hides the root is the one problem', () => {
  expect(expectProblems('xml-syntax', swapped('<urlset', '⟦<!--⟧<urlset')).message).toContain('never closed');
});

test('a version of "1." passes, as it does in xmllint', () => {
  expectClean(urlset(url(`${SITE}/`)).replace('"1.0"', '"1."'));
});
