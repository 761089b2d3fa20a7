/** What Update may drop, move and add, and where it takes a site to be. */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cli, folderWith, pathsIn, read, write } from '../support/files';
import { cliInProcess } from '../support/in-process';
import { listing, locsIn, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { attempt, canonical, expectClean, generate, NOINDEX, pages } from './support';

const THREE = pages('index.html', 'a/index.html', 'b/index.html');
const LISTED = ['/', '/a/', '/b/'];
const siteWith = (files: Record<string, string | Uint8Array>, ...paths: string[]) =>
  folderWith({ ...THREE, 'sitemap.xml': listing(...LISTED, ...paths), ...files });
const withLinks = (body: string) =>
  urlset(body).replace('<urlset', '<urlset xmlns:xhtml="http://www.w3.org/1999/xhtml"');
const link = (code: string, href: string) => `<xhtml:link rel="alternate" hreflang="${code}" href="${href}"/>`;
const update = (root: string, ...args: string[]) => cliInProcess(root, 'generate', ...args);

describe('an entry is in doubt, with its cause named, and goes only with --prune', () => {
  const homeAsCanonical = page(canonical(`${SITE}/`));
  test.each([
    ['a template may be at fault', { 'c.html': homeAsCanonical, 'd.html': homeAsCanonical }, ['/c.html', '/d.html']],
    ['on another origin', { 'c.html': page(canonical('http://localhost:4000/c.html')) }, ['/c.html']],
    ['there is no folder blog', {}, ['/blog/one.html']],
    ['is an error page', pages('404.html'), ['/404.html']],
    ['a fragment of HTML', { 'nav.html': '<nav>Menu</nav>' }, ['/nav.html']],
    ['redirects for now', { 'c.html': page('<meta http-equiv="refresh" content="5; url=/a/">') }, ['/c.html']],
  ])('%s', async (cause, files, paths) => {
    const root = siteWith(files, ...paths);
    expect((await generate(root)).stdout).toContain(cause);
    expect(pathsIn(root)).toEqual([...LISTED, ...paths]);
    await generate(root, '--prune');
    expect(pathsIn(root)).toEqual(LISTED);
  });

  test('a comment of its own, which then goes with it', async () => {
    const others = LISTED.map((path) => url(SITE + path)).join('');
    const before = urlset(`${others}  <!-- Served by the shop -->\n${url(`${SITE}/book.html`)}`);
    const root = siteWith({ 'sitemap.xml': before });
    expect((await generate(root)).stdout).toContain('its entry has a comment');
    expect(read(root, 'sitemap.xml')).toBe(before);
    await generate(root, '--prune');
    expect(read(root, 'sitemap.xml')).toBe(urlset(others));
  });
});

test('a route is neither missing nor dropped', async () => {
  const root = siteWith({ 'sitemap.config.json': '{ "routes": ["shop", "book.html"] }' }, '/shop/ferns/', '/book.html');
  await generate(root, '--prune');
  expect(pathsIn(root)).toEqual([...LISTED, '/shop/ferns/', '/book.html']);
  await expectClean(root);
});

test('a build that lost many pages is one warning, and fails --check', async () => {
  const root = siteWith({}, ...Array.from({ length: 45 }, (_, index) => `/p${index}/`));
  const { stdout, status } = await cli(root, 'check', '--max-warnings', '0');
  expect([status, stdout.match(/warning\[missing-page\]/g)?.length]).toEqual([1, 1]);
  expect((await attempt(root, '--check')).status).toBe(1);
});

describe('hreflang links follow their page', () => {
  const pair = (german: string) => link('en', `${SITE}/a/`) + (german && link('de', SITE + german));
  const sitemap = (german: string) =>
    withLinks(
      url(`${SITE}/`) +
        url(`${SITE}/b/`) +
        url(`${SITE}/a/`, pair(german)) +
        (german && url(SITE + german, pair(german))),
    );

  test('when it goes', async () => {
    const root = siteWith({ 'de.html': page(NOINDEX), 'sitemap.xml': sitemap('/de.html') });
    await generate(root);
    expect(read(root, 'sitemap.xml')).toBe(sitemap(''));
  });

  test.each([['generate'], ['check', '--unsafe-fixes']])('when %s gives it its canonical spelling', async (...args) => {
    const root = siteWith({ 'de.html': page(canonical('/de')), 'sitemap.xml': sitemap('/de.html') });
    await cli(root, ...args);
    expect(read(root, 'sitemap.xml')).toBe(sitemap('/de'));
  });
});

describe('a new address', () => {
  test.each(['http://shop.test', 'https://www.shop.test', 'https://old.test/v1', `${SITE}/v1`])(
    'moves the entries from %s, with all that is written in them',
    async (old) => {
      const at = (base: string) =>
        withLinks(url(`${base}/`) + url(`${base}/a/`, `<!-- ours -->${link('en', `${base}/a/`)}`) + url(`${base}/b/`));
      const root = siteWith({ 'sitemap.xml': at(old) });
      await generate(root);
      expect(read(root, 'sitemap.xml')).toBe(at(SITE));
    },
  );

  test('moves an index and its parts', async () => {
    const part = listing(...LISTED).replaceAll(SITE, 'https://old.test');
    const root = siteWith({ 'sitemap.xml': sitemapIndex('https://old.test/pages.xml'), 'pages.xml': part });
    await generate(root);
    expect([pathsIn(root), pathsIn(root, 'pages.xml')]).toEqual([['/pages.xml'], LISTED]);
  });

  test.each([`${SITE}/index.html`, 'https://me:hush@shop.test'])('%s stands for the folder', async (base) => {
    const root = folderWith(THREE);
    await update(root, '--base-url', base);
    expect(pathsIn(root)).toEqual(LISTED);
  });

  test('is not that of another site in the same project', async () => {
    const blog = listing('/', '/a.html').replaceAll(SITE, 'https://blog.test');
    const config = JSON.stringify({ root: 'shop', baseUrl: SITE });
    const files = pages('shop/index.html', 'blog/index.html', 'blog/a.html', 'blog/b.html');
    const root = folderWith({ ...files, 'blog/sitemap.xml': blog, 'sitemap.config.json': config });
    await update(root, 'blog');
    expect(locsIn(read(root, 'blog/sitemap.xml')).at(-1)).toBe('https://blog.test/b.html');
  });
});

describe('the site’s other sitemaps', () => {
  const NEW = pages('c/index.html');

  test.each(['sitemap-index.xml', 'pages.xml', 'maps/all.xml'])('the real one is found as %s', async (name) => {
    const isIndex = name.includes('index');
    const files = isIndex
      ? { [name]: sitemapIndex(`${SITE}/part.xml`), 'part.xml': listing(...LISTED) }
      : { [name]: listing(...LISTED) };
    const root = folderWith({ ...THREE, ...NEW, ...files });
    await update(root);
    expect(pathsIn(root, isIndex ? 'part.xml' : name)).toEqual([...LISTED, '/c/']);
    expect(existsSync(join(root, 'sitemap.xml'))).toBe(false);
  });

  test('what a language’s own sitemap lists is left to it, but a new file gets every page', async () => {
    const root = siteWith({ ...pages('de/index.html'), 'de/sitemap.xml': listing('/de/') });
    await update(root);
    await update(root, '--out', 'all.xml');
    await update(root, '--out', 'all.xml', '--check');
    expect([pathsIn(root), pathsIn(root, 'all.xml')]).toEqual([LISTED, [...LISTED, '/de/']]);
  });

  test.each(['baidusitemap.xml', 'sitemap-images.xml'])(
    '%s, which repeats the main one, keeps no page out, and takes none',
    async (name) => {
      const [updated, fixed] = [
        siteWith({ ...NEW, [name]: listing(...LISTED, '/c/') }),
        siteWith({ ...NEW, [name]: listing(...LISTED) }),
      ];
      await update(updated);
      await cli(fixed, 'check', '--unsafe-fixes');
      expect([pathsIn(updated), pathsIn(fixed), pathsIn(fixed, name)]).toEqual([
        [...LISTED, '/c/'],
        [...LISTED, '/c/'],
        LISTED,
      ]);
    },
  );

  test.each([
    ['a section that is gone is a copy', {}, true],
    ['a section of its own is left alone', pages('old/a.html'), false],
  ])('a gzip file with %s', async (_, files, isCopy) => {
    const packed = listing('/', '/a/', '/old/a.html');
    const root = siteWith({ ...files, ...NEW, 'sitemap.xml.gz': gzipSync(packed) });
    await update(root);
    const after = gunzipSync(readFileSync(join(root, 'sitemap.xml.gz'))).toString();
    expect([after, pathsIn(root)]).toEqual([isCopy ? read(root, 'sitemap.xml') : packed, [...LISTED, '/c/']]);
  });

  test('the gzip copy and the page for visitors stay in step, and that page changes only in its own element', async () => {
    const around = (list: string) => page(NOINDEX, `<div id="site-map-pages">${list}</div><p>Ours</p><nav>Menu</nav>`);
    const root = siteWith({ 'sitemap.xml.gz': gzipSync(listing(...LISTED)), 'sitemap.html': around('<div>Old</div>') });
    write(root, NEW);
    await update(root);
    expect(gunzipSync(readFileSync(join(root, 'sitemap.xml.gz'))).toString()).toBe(read(root, 'sitemap.xml'));
    expect(read(root, 'sitemap.html')).toContain(`${SITE}/c/`);
    expect(read(root, 'sitemap.html').replace(/\s*<ul>.*<\/ul>/s, '')).toBe(around(''));
  });
});

describe('what is a page', () => {
  test('no fragment, empty file, template or error page', async () => {
    const others = pages('500.html', '200.html', 'de/404/index.html', '_layouts/default.html', 'rooms/404/index.html');
    const root = folderWith({ ...others, 'header.html': '<header>Menu</header>', 'empty.html': '' });
    await generate(root);
    expect(pathsIn(root)).toEqual(['/rooms/404/']);
  });

  test('exclude takes exceptions', async () => {
    const root = folderWith(pages('a.html', 'drafts/x.html', 'drafts/keep.html'));
    await generate(root, '--exclude', 'drafts', '--exclude', '!drafts/keep.html');
    expect(pathsIn(root)).toEqual(['/a.html', '/drafts/keep.html']);
  });

  test('a name in decomposed Unicode is listed as it is deployed', async () => {
    const root = folderWith(pages('cafe\u0301.html'));
    await generate(root);
    expect(pathsIn(root)).toEqual(['/caf%C3%A9.html']);
  });
});
