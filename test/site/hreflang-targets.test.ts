import { expect, test } from 'vitest';
import { NOINDEX, PAGES, problemsIn } from '../support/site';
import { SITE, url, urlset } from '../support/sitemaps';

const linkingTo = (path: string, code = 'de') => {
  const links = [
    ['en', '/a.html'],
    [code, path],
  ].map(([each, href]) => `<xhtml:link rel="alternate" hreflang="${each}" href="${SITE}${href}"/>`);
  const body = url(`${SITE}/`) + url(`${SITE}/b/`) + url(`${SITE}/a.html`, links.join(''));
  return urlset(body).replace('<urlset', '<urlset xmlns:xhtml="http://www.w3.org/1999/xhtml"');
};
test.each([
  ['/de/a.html', 'de', ['missing-page /a.html']],
  ['/hidden.html', 'de', ['page-noindex /a.html']],
  ['/hidden.html', 'x-default', []],
])('an hreflang link to %s as %s', async (path, code, expected) => {
  expect(await problemsIn({ ...PAGES, 'hidden.html': NOINDEX, 'sitemap.xml': linkingTo(path, code) })).toEqual(
    expected,
  );
});
