import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/files';
import { expectAudit, NOINDEX, PAGES, pagesAnd, problemsIn } from '../support/site';
import { listing, page, SITE } from '../support/sitemaps';

const RULE = 'missing-page';

test('a URL with no file can be removed', async () => {
  const { message, fixes } = await expectAudit(RULE, pagesAnd('⟦/gone.html⟧'));
  expect(message).toContain('no file for "/gone.html"');
  expect(fixes).toMatchObject([{ safe: false, result: pagesAnd() }, { options: { routes: ['gone.html'] } }]);
});

test.each([
  ['/c', 'c.html'],
  ['/c/', 'c.html'],
  ['/c', 'c/index.html'],
  ['/c/', 'c/index.htm'],
  ['/C.HTML', 'C.HTML'],
  ['/c.html?page=2', 'c.html'],
  ['/caf%C3%A9%20noir.html', 'café noir.html'],
  ['/caf%C3%A9.html', 'café.html'.normalize('NFD')],
  ['/guide.pdf', 'guide.pdf'],
  ['/shop/', 'shop/index.php'],
  ['/.well-known/c.html', '.well-known/c.html'],
])('%s is answered by %s', async (path, name) => {
  await expectAudit(RULE, pagesAnd(path), { files: { ...PAGES, [name]: page() } });
});

test.each([
  ['/Ferns', 'ferns.html', '/ferns'],
  ['/fern.html', 'ferns.html', '/ferns.html'],
  ['/old/ferns.html', 'shop/ferns.html', '/shop/ferns.html'],
])('%s was meant for %s', async (path, name, meant) => {
  const { fixes } = await expectAudit(RULE, pagesAnd(`⟦${path}⟧`), { files: { ...PAGES, [name]: page() } });
  expect(fixes[0]).toMatchObject({ safe: false, result: pagesAnd(meant) });
});

test.each(['/undefined', '/blog/:slug', '/en/en/a.html'])(
  '%s is left to url-build-artifact, while that is on',
  async (path) => {
    const files = { ...PAGES, 'sitemap.xml': pagesAnd(path) };
    expect(await problemsIn(files)).toEqual([`url-build-artifact ${path}`]);
    expect(await problemsIn(files, '--rule', 'url-build-artifact=off')).toEqual([`missing-page ${path}`]);
  },
);

test('a program’s routes are one problem, whose fix saves them', async () => {
  const { message, fixes } = await expectAudit(RULE, pagesAnd('⟦/shop⟧', '/shop/ferns', '/shop/moss', '/b/new'));
  expect(message).toContain('4 of 7 URLs');
  const routes = ['shop/**', 'b/new'];
  expect(fixes).toMatchObject([{ command: 'remember', options: { routes } }, { result: pagesAnd() }]);
  await expectAudit(RULE, pagesAnd('/shop', '/shop/ferns', '/shop/moss', '/b/new'), { settings: { routes } });
});

test('URLs that are spelt like the site’s pages are each a problem', async () => {
  await expectAudit(RULE, listing('/', '/a', '⟦/x⟧', '⟦/y⟧', '⟦/z⟧'));
});

test('a site under a base path needs no setting', async () => {
  await expectAudit(RULE, listing('/docs/', '/docs/a.html', '/docs/b/', '⟦/docs/gone⟧'));
});

test('a text sitemap is audited too', async () => {
  const kept = `${SITE}/\r\n${SITE}/a\r\n${SITE}/b\r\n`;
  const { fixes } = await expectAudit(RULE, `${kept}⟦${SITE}/gone⟧\r\n`, { name: 'sitemap.txt' });
  expect(fixes[0]).toMatchObject({ result: kept });
});

test.each(['⟦/../secret.html⟧', '⟦/%2e%2e/secret.html⟧', '/..%2Fsecret.html', '/..%5Csecret.html'])(
  '%s does not reach the file above the root',
  async (path) => {
    const files = { 'secret.html': NOINDEX, 'site/index.html': page(), 'site/a.html': page(), 'site/b.html': page() };
    await expectAudit(RULE, pagesAnd(path), { files, name: 'site/sitemap.xml' });
  },
);

test('links that loop or leave the site are not followed, and what lies behind them is not missing', async () => {
  const files = folderWith(PAGES);
  symlinkSync('..', join(files, 'b/loop'));
  symlinkSync('self.html', join(files, 'self.html'));
  symlinkSync(folderWith({ 'c.html': NOINDEX }), join(files, 'out'));
  await expectAudit(RULE, pagesAnd('/b/loop/a.html', '/out/c.html'), { files });
});
