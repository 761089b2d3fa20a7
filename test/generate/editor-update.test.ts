/** Update as an editor runs it: through a preview, over open files, and on save. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { site } from '../online/support';
import { pathsIn, read, write } from '../support/files';
import { startServer } from '../support/lsp';
import { listing, page, SITE, url, urlset } from '../support/sitemaps';
import { answer } from '../support/web';
import { modified, NOINDEX, pages, STALE } from './support';

const settings = { baseUrl: SITE };

test('a save changes no entry but that of its own page', async () => {
  const stated = page(modified('2024-03-05'));
  const entry = (name: string, date: string) => url(`${SITE}/${name}.html`, `<lastmod>${date}</lastmod>`);
  const files = { 'a.html': stated, 'b.html': stated, 'deleted.html': stated };
  const { root, run } = await startServer({
    files: { ...files, 'sitemap.xml': urlset(entry('a', '2020-01-01') + entry('b', '2020-01-01')) },
  });
  await run('updateForPage', 'a.html');
  expect(read(root, 'sitemap.xml')).toBe(urlset(entry('a', '2024-03-05') + entry('b', '2020-01-01')));
});

test('a review crawls once, however often its plan is made, and names the host first', async () => {
  const html = (body: string) => answer(200, { 'content-type': 'text/html' }, page('', body));
  const { origin, paths } = await site({
    '/': html('<a href="/a">A</a><a href="/b">B</a>'),
    '/a': html(''),
    '/b': html(''),
  });
  const { root, run, paramsOf } = await startServer({
    files: { 'sitemap.xml': listing('/', '/gone') },
    settings: { sources: [origin] },
  });
  await run('update', '', { dryRun: true, previewId: 1 });
  expect(paramsOf('window/showMessage')).toMatchObject([{ message: expect.stringContaining(origin) }]);
  const requested = paths();
  await run('update', '', { dryRun: true, previewId: 1, skip: [`${SITE}/b`] });
  await run('endPreview', undefined, { previewId: 1, apply: true });
  expect([pathsIn(root), paths()]).toEqual([['/', '/a'], requested]);
});

test('what is applied after a preview is what was shown, unless the sitemap has changed', async () => {
  const { root, run } = await startServer({ files: STALE });
  const { preview } = await run('update', '', { dryRun: true, previewId: 1 });
  write(root, pages('c.html'));
  expect(read(root, 'sitemap.xml')).toBe(STALE['sitemap.xml']);
  await run('endPreview', undefined, { previewId: 1, apply: true });
  expect(read(root, 'sitemap.xml')).toBe(preview[0].after);

  await run('update', '', { dryRun: true, previewId: 2 });
  write(root, { 'sitemap.xml': listing('/mine/') });
  await expect(run('endPreview', undefined, { previewId: 2, apply: true })).rejects.toThrow('changed in the meantime');
});

test('of the URLs in doubt, the ticked ones go', async () => {
  const { root, run } = await startServer({ files: { ...STALE, 'sitemap.config.json': '{ "root": "." }' } });
  const { report } = await run('update', 'sitemap.xml', { drop: [`${SITE}/x/`] });
  expect(report.doubtful.map(({ subject }) => subject)).toEqual([`${SITE}/y/`]);
  expect(pathsIn(root)).toEqual(['/a.html', '/y/', '/b.html']);
});

test('an open buffer beats the file on disk', async () => {
  const { root, run, open } = await startServer({ files: STALE });
  await open('sitemap.xml', listing('/a.html', '/typed/'));
  await run('update', 'sitemap.xml');
  expect(pathsIn(root)).toEqual(['/a.html', '/typed/', '/b.html']);
});

test('an update on save adds, but never drops, creates or overrides unsaved changes', async () => {
  const files = {
    ...pages('site/deep/b.html', 'other/a.html'),
    'site/a.html': page(NOINDEX),
    'site/sitemap.xml': listing('/a.html'),
  };
  const { root, run } = await startServer({ files, settings });
  const unsaved = [join(root, 'site/sitemap.xml')];
  await expect(run('updateForPage', 'site/deep/b.html', { unsaved })).rejects.toThrow('unsaved changes');
  await run('updateForPage', 'site/deep/b.html');
  expect(pathsIn(root, 'site/sitemap.xml')).toEqual(['/a.html', '/deep/b.html']);
  expect(await run('updateForPage', 'other/a.html')).toBeNull();
  expect(existsSync(join(root, 'other/sitemap.xml'))).toBe(false);
});
