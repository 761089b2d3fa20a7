import { expect, test } from 'vitest';
import { expectProblems, fixed } from '../support/check';
import { link } from '../support/extensions';
import { entryWith, EXTENSIONS, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, ruleIds } from '../support/values';

const [EN, DE] = [link('en', `${SITE}/en/`), link('de', `${SITE}/de/`)];
const pages = (...entries: string[]) => urlset(entries.join(''), EXTENSIONS);

test('the link is added with the code that another version gives the page', () => {
  const site = (loc: string, links: string) =>
    pages(url(loc, links), url(`${SITE}/de/`, DE + link('en-GB', `${SITE}/?a&amp;b`)));
  expect(expectProblems('hreflang-missing-self', site(`⟦${SITE}/?a&amp;b⟧`, `\n\t${DE}`)).fixes).toMatchObject([
    {
      safe: false,
      preferred: true,
      result: site(`${SITE}/?a&amp;b`, `\n\t${DE}\n\t${link('en-GB', `${SITE}/?a&amp;b`)}`),
    },
  ]);
});

test('or else with the language of its folder, or left to fill in', () => {
  expect(fixed(pages(url(`${SITE}/en/`, DE)), { unsafe: true })).toBe(pages(url(`${SITE}/en/`, DE + EN)));
  expect(expectProblems('hreflang-missing-self', pages(url(`⟦${SITE}/a⟧`, DE))).fixes).toMatchObject([
    { preferred: false },
  ]);
});

test('a near miss is named', () => {
  const { message } = expectProblems('hreflang-missing-self', pages(url(`⟦${SITE}/en⟧`, EN + DE)));
  expect(message).toContain(`"${SITE}/en/" is another URL`);
});

test('a media link is no hreflang, and a link that is no URL has its own problem', () => {
  expectSilent(entryWith('<xhtml:link rel="alternate" media="only screen" href="https://m.shop.test/a"/>'));
  expect(ruleIds(entryWith(link('en', '/a') + DE))).toEqual(['url-not-absolute']);
});
