/** What each host does with a listed URL, through the command line. */

import { describe, expect, test } from 'vitest';
import { attempt, canonical, expectClean } from '../generate/support';
import { cli, folderWith, pathsIn, read } from '../support/files';
import { PAGES, pagesAnd, problemsIn, SOUND_SITE } from '../support/site';
import { listing, locsIn, page, SITE } from '../support/sitemaps';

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
    expect(await problemsIn({ ...PAGES, 'sitemap.xml': sitemapAt(origin, paths) })).toEqual(expected);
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
    expect(await problemsIn({ ...SOUND_SITE, ...files })).toEqual(expected);
  });

  test('of either of two hosts may serve a URL that has no file', async () => {
    const files = { ...PAGES, 'netlify.toml': FORCED.replace('/a.html', '/was.html'), 'vercel.json': '{}' };
    expect(await problemsIn({ ...files, 'sitemap.xml': pagesAnd('/was.html', '/lost.html') })).toEqual([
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
    expect(await problemsIn({ ...SOUND_SITE, _redirects: '/a.html /b/ 301!' }, '--hosting', 'other')).toEqual([]);
  });

  test('a problem links to the line that causes it', async () => {
    const { stdout } = await cli(folderWith({ ...SOUND_SITE, _redirects: '# Moved\n/a.html /b/ 302!' }), 'check');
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
