import { expect, test } from 'vitest';
import { expectProblems, loudRules } from '../support/check';
import { image, link } from '../support/extensions';
import { entryWith, NS, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, withValue } from '../support/values';

const GOOD = entryWith(image() + link('en', `${SITE}/a`));
const IMAGE = 'http://www.google.com/schemas/sitemap-image/1.1';

test.each([
  [NS, NS.replace('http', 'https')],
  [NS, `${NS}/`],
  [NS, 'http://www.sitemap.org/schemas/sitemap/0.9'],
  [IMAGE, IMAGE.replace('http', 'https')],
  [IMAGE, 'http://www.sitemaps.org/schemas/sitemap-image/1.1'],
  ['http://www.w3.org/1999/xhtml', 'http://www.w3.org/TR/xhtml11/xhtml11_schema.html'],
])('%s as %s is one problem, fixed safely', (right, wrong) => {
  expect(expectProblems('wrong-namespace', GOOD.replace(right, `⟦${wrong}⟧`)).fixed).toBe(GOOD);
});

test.each([
  ['<⟦urlset⟧>', `<urlset xmlns="${NS}">`],
  [`<urlset ⟦xlmns⟧="${NS}">`, `<urlset xmlns="${NS}">`],
])('%s gets the namespace', (marked, result) => {
  const rest = `${url(`${SITE}/a`)}</urlset>`;
  expect(expectProblems('wrong-namespace', marked + rest).fixed).toBe(result + rest);
});

test('children that a library took out of the namespace are one problem', () => {
  const entries = (first: string, second: string) =>
    urlset(url(`${SITE}/a`).replace('<url', `<url ${first}`) + url(`${SITE}/b`).replace('<url', `<url ${second}`));
  const right = `xmlns="${NS}"`;
  expect(expectProblems('wrong-namespace', entries('⟦xmlns=""⟧', 'xmlns=""')).fixed).toBe(entries(right, right));
});

test('values under a wrong namespace are still checked', () => {
  const text = withValue('priority', '7').replace(NS, 'urn:mine');
  expect(loudRules(text)).toEqual(['wrong-namespace', 'priority-value']);
});

test('one that is not in use is left alone', () => {
  expectSilent(entryWith('').replace(IMAGE, IMAGE.replace('http', 'https')));
});
