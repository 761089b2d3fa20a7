/** What each host does with a listed URL, through the command line. */

import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attempt, canonical, expectClean, pathsIn, refusal } from '../generate/support';
import { checkJson, cli, folderWith, read } from '../support/files';
import { listing, NOINDEX, PAGES, pagesAnd } from '../support/site';
import { locsIn, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const USUAL = { ...PAGES, 'sitemap.xml': pagesAnd() };
const NAMED = `Sitemap: ${SITE}/sitemap.xml\n`;

/** Each problem above a hint as "rule path". */
async function found(files: Record<string, string>, ...flags: string[]) {
  const problems = (await checkJson(folderWith(files), '.', ...flags)).flatMap((file) => file.problems);
  return problems
    .filter(({ severity }) => severity !== 'hint')
    .map(({ rule, url: href, severity }) =>
      [rule, href && new URL(href).pathname, severity === 'info' && '(note)'].filter(Boolean).join(' '),
    );
}

describe('the spellings of a.html and b/index.html', () => {
  const sitemapAt = (origin: string, paths: string[]) => listing(...['/', ...paths].map((path) => origin + path));
  test.each([
    ['https://ana.github.io', ['/a', '/b/'], []],
    ['https://ana.github.io', ['/a/', '/b'], ['missing-page /a/', 'page-redirects /b']],
    ['https://ana.pages.dev', ['/a.html', '/b/index.html'], ['page-redirects /a.html', 'page-redirects /b/index.html']],
    ['https://ana.netlify.app', ['/a.html', '/b'], ['page-redirects /b (note)']],
    ['https://ana.vercel.app', ['/a', '/b'], []],
    [SITE, ['/a/', '/b'], []],
  ])('on %s, %j', async (origin, paths, expected) => {
    expect(await found({ ...PAGES, 'sitemap.xml': sitemapAt(origin, paths) })).toEqual(expected);
  });

  test.each([['generate'], ['check', '--unsafe-fixes']])(
    '%s moves an entry to the one that is served',
    async (...args) => {
      const root = folderWith({ ...PAGES, 'sitemap.xml': sitemapAt('https://ana.github.io', ['/a/', '/b']) });
      await cli(root, ...args);
      expect(read(root, 'sitemap.xml')).toBe(sitemapAt('https://ana.github.io', ['/a', '/b/']));
    },
  );

  test('the host beats a canonical link that it would redirect back', async () => {
    const root = folderWith({
      ...PAGES,
      'a.html': page(canonical('/a.html')),
      'sitemap.config.json': '{"hosting":"cloudflare-pages"}',
    });
    await attempt(root);
    expect(pathsIn(root)).toEqual(['/', '/a', '/b/']);
    await expectClean(root);
  });
});

describe('the host’s rules', () => {
  const FORCED = '[[redirects]]\nfrom = "/a.html"\nto = "/b/"\nforce = true';
  const vercelJson = (config: object) => ({ 'vercel.json': JSON.stringify(config) });
  test.each([
    ['a forced rule', { _redirects: '/a.html /b/ 301!' }, ['page-redirects /a.html']],
    ['a rule that Netlify’s file would beat and Cloudflare’s would not', { _redirects: '/a.html /b/ 301' }, []],
    ['a rewrite', { _redirects: '/* /index.html 200' }, []],
    ['a rule for 410', { _redirects: '/a.html / 410!' }, ['missing-page /a.html']],
    ['a loop', { _redirects: '/a.html /x 301!\n/x /a.html 301!' }, ['missing-page /a.html']],
    ['a header', { _headers: '/b/*\n  X-Robots-Tag: noindex' }, ['page-noindex /b/']],
    ['netlify.toml', { 'netlify.toml': FORCED }, ['page-redirects /a.html']],
    ['cleanUrls', vercelJson({ cleanUrls: true }), ['page-redirects /a.html']],
    ['trailingSlash', vercelJson({ trailingSlash: false }), ['page-redirects /b/']],
    ['the config of another folder', vercelJson({ cleanUrls: true, outputDirectory: 'app' }), []],
    [
      'a config whose base is the top',
      { 'netlify.toml': `[build]\nbase = "/"\npublish = "."\n${FORCED}` },
      ['page-redirects /a.html'],
    ],
    ['a rule of only one of two hosts', { 'netlify.toml': FORCED, 'vercel.json': '{}' }, []],
    ['a broken file of another host', { 'vercel.json': '{', 'sitemap.config.json': '{"hosting":"netlify"}' }, []],
    ['a CNAME for another host', { CNAME: 'www.shop.test\r\n' }, ['outside-scope /']],
    ['a CNAME that is left behind', { CNAME: 'old.test', 'netlify.toml': '' }, []],
  ])('%s', async (_, files, expected) => {
    expect(await found({ ...USUAL, ...files })).toEqual(expected);
  });

  test('of either of two hosts may serve a URL that has no file', async () => {
    const files = { ...PAGES, 'netlify.toml': FORCED.replace('/a.html', '/was.html'), 'vercel.json': '{}' };
    expect(await found({ ...files, 'sitemap.xml': pagesAnd('/was.html', '/lost.html') })).toEqual([
      'missing-page /lost.html',
    ]);
  });

  test.each([
    ['vercel.json', '{\n"cleanUrls": true,\n}', 'is not valid JSON', 3],
    ['netlify.toml', '[build]\n[[redirects]\n', 'is not valid TOML', 2],
    ['_redirects', Buffer.from('\uFEFF/was.html /b/', 'utf16le'), 'is not UTF-8', 1],
    ['_headers', Buffer.alloc(2 ** 24 + 1, '#'), 'cannot be opened, or is over 16 MB', 1],
  ])('in a %s that cannot be read are named, and no URL is missing or dropped', async (name, content, reason, line) => {
    const sitemap = pagesAnd('/was.html');
    const root = folderWith({ ...PAGES, [name]: content, 'sitemap.xml': sitemap });
    const checked = (await cli(root, 'check')).stdout;
    expect(checked).toContain(`${name} ${reason}`);
    expect(checked).toContain(`${name}:${line}:1`);
    expect(checked).not.toContain('was.html');
    expect((await attempt(root, '--prune')).stderr).toContain(`${name} ${reason}`);
    expect(read(root, 'sitemap.xml')).toBe(sitemap);
  });

  test('are ignored for the host "other"', async () => {
    expect(await found({ ...USUAL, _redirects: '/a.html /b/ 301!' }, '--hosting', 'other')).toEqual([]);
  });

  test('a problem links to the line that causes it', async () => {
    const { stdout } = await cli(folderWith({ ...USUAL, _redirects: '# Moved\n/a.html /b/ 302!' }), 'check');
    expect(stdout).toMatch(/redirects \(302\).*_redirects:2:1/s);
  });

  test('Update follows a permanent redirect, and keeps the entry of a temporary one', async () => {
    const files = {
      ...PAGES,
      'new.html': page(),
      'netlify.toml': '',
      _redirects: '/was /new.html 301\n/sale /a.html 302',
    };
    const root = folderWith({ ...files, 'sitemap.xml': pagesAnd('/was', '/sale') });
    await attempt(root);
    expect(locsIn(read(root, 'sitemap.xml')).slice(3)).toEqual([`${SITE}/new.html`, `${SITE}/sale`]);
  });
});

describe('robots.txt and the sitemaps that it names', () => {
  test.each([
    ['one that it blocks', `User-agent: *\nDisallow: /*.xml$\n${NAMED}`, ['blocked-by-robots']],
    ['one with no file', `${NAMED}Sitemap: ${SITE}/posts.xml`, ['missing-sitemap']],
    ['one in another program’s folder', `${NAMED}Sitemap: ${SITE}/blog/sitemap.xml`, []],
    ['one on another host', `User-agent: *\nDisallow: /all.xml\n${NAMED}Sitemap: https://cdn.test/all.xml`, []],
  ])('%s', async (_, robots, expected) => {
    expect(await found({ ...USUAL, 'robots.txt': robots })).toEqual(expected);
  });

  test('while its rules cannot be read, Generate writes nothing', async () => {
    const root = folderWith({ ...PAGES, 'robots.txt': Buffer.from('\uFEFFUser-agent: *\nDisallow: /b/', 'utf16le') });
    expect(await refusal(root, '--base-url', SITE)).toContain('robots.txt is not UTF-8');
    truncateSync(join(root, 'robots.txt'), 2 ** 29);
    expect(await attempt(root)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('robots.txt holds over 500 MB'),
    });
  });

  test('an app may serve a sitemap that has no file', async () => {
    expect(await found({ 'index.html': page(), 'robots.txt': NAMED })).toEqual([]);
  });

  test('a part that it blocks is reported in the index', async () => {
    const files = { 'sitemap.xml': sitemapIndex(`${SITE}/maps/one.xml`), 'maps/one.xml': listing('/a') };
    expect(await found({ ...files, 'robots.txt': `User-agent: *\nDisallow: /maps\n${NAMED}` })).toEqual([
      'blocked-by-robots /maps/one.xml',
    ]);
  });

  test('below the top of its host it counts for nothing, which the message says', async () => {
    const root = folderWith({
      ...PAGES,
      'robots.txt': '',
      'sitemap.xml': pagesAnd().replaceAll(SITE, `${SITE}/handbook`),
    });
    expect((await cli(root, 'check')).stdout).toContain(
      `Add "Sitemap: ${SITE}/handbook/sitemap.xml" to ${SITE}/robots.txt`,
    );
  });
});

describe('across entries and files', () => {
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
    expect(await found({ ...PAGES, 'hidden.html': NOINDEX, 'sitemap.xml': linkingTo(path, code) })).toEqual(expected);
  });

  test('an index’s date that is older than its part is brought up to date', async () => {
    const indexAt = (day: string) =>
      sitemapIndex(`${SITE}/one.xml`).replace('</loc>', `</loc><lastmod>${day}</lastmod>`);
    const root = folderWith({
      'sitemap.xml': indexAt('2024-01-01'),
      'one.xml': urlset(url(`${SITE}/a`, '<lastmod>2025-02-02</lastmod>')),
    });
    await cli(root, 'check', '--unsafe-fixes');
    expect(read(root, 'sitemap.xml')).toBe(indexAt('2025-02-02'));
  });

  test.each([
    ['sitemap-blog.xml', listing('/b/'), ['duplicate-url /b/']],
    ['sitemap-images.xml', listing('/b/'), []],
    ['sitemap-2.xml', pagesAnd(), []],
  ])('a URL that %s lists too', async (name, text, expected) => {
    expect(await found({ ...USUAL, [name]: text })).toEqual(expected);
  });
});
