import { expect, test } from 'vitest';
import { expectProblems, fixed, unmarked } from '../support/check';
import { image } from '../support/extensions';
import { entryWith, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { expectSilent, offers } from '../support/values';

test.each([
  ['<⟦lastMod⟧>2024-03-05</lastMod>', 'letter case', ['safe: <lastmod>2024-03-05</lastmod>']],
  ['<⟦priorty⟧>1</priorty>', 'Write <priority>', ['preferred: <priority>1</priority>', 'unsafe: Remove <priorty>']],
  [
    '<⟦frequency⟧>daily</frequency>',
    'Write <changefreq>',
    ['preferred: <changefreq>daily</changefreq>', 'unsafe: Remove <frequency>'],
  ],
  ['<⟦title⟧>Ferns</title>', 'not an element of <url>', ['preferred: Remove <title>']],
  ['<⟦data⟧><display/></data>', 'a namespace of your own', ['unsafe: Remove <data>']],
  [`<⟦image:loc⟧>${SITE}/a.png</image:loc>`, 'belongs in <image:image>', ['unsafe: Remove <image:loc>']],
  ['<lastmod><⟦b⟧>2024-03-05</b></lastmod>', 'holds only text', ['unsafe: <lastmod>2024-03-05</lastmod>']],
])('%s', (marked, words, fixes) => {
  expect(offers('unknown-element', entryWith, marked)).toEqual({ message: expect.stringContaining(words), fixes });
});

test('an index has no changefreq', () => {
  const marked = sitemapIndex(`${SITE}/a.xml`).replace('</loc>', '</loc><⟦changefreq⟧>daily</changefreq>');
  expect(expectProblems('unknown-element', marked).message).toContain('belongs in <url>, not in <sitemap>');
});

test('a <url> in an index is renamed only by choice, as the root may be the mistake', () => {
  const index = sitemapIndex(`${SITE}/a.xml`);
  const marked = index.replace('<sitemap>', '<⟦url⟧>').replace('</sitemap>', '</url>');
  expect(expectProblems('unknown-element', marked).fixes[0]).toMatchObject({ result: index });
  expect(fixed(marked, { unsafe: true })).toBe(unmarked(marked));
});

test('an extension without its prefix gets it, with the declaration', () => {
  const after = fixed(urlset(url(`${SITE}/a`, image().replaceAll('image:', ''))), { unsafe: true });
  expect(after).toContain(image());
  expectSilent(after);
});

test('a misspelt loc is not also missing', () => {
  expectProblems('unknown-element', urlset(`<url><⟦location⟧>${SITE}/a</location></url>`));
});
