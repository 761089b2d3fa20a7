/** Projects as generators and people lay them out, through the command line and with few settings or none. */

import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { canonical, expectClean, pages, snapshot } from '../generate/support';
import { cli, folderWith, read } from '../support/files';
import { listing, page, SITE, sitemapIndex } from '../support/sitemaps';

const PATHS = ['/', '/a/', '/b/', '/c/'];
const at = (address: string) => listing(...PATHS.map((path) => address + path));
const siteIn = (folder: string, address: string, name = 'sitemap.xml') => ({
  ...pages(...PATHS.map((path) => `${folder}${path}index.html`)),
  [`${folder}/${name}`]: at(address),
});
const config = (baseUrl: string) => ({ 'sitemap.config.json': JSON.stringify({ baseUrl }) });

describe('a baseUrl with no root', () => {
  const [OTHER, NEW] = ['https://blog.test', 'https://new.test'];

  test.each([
    ['beside the site that has it', 'apps/shop', 'apps/blog', OTHER],
    ['inside the site that has it', '.', 'blog', OTHER],
    ['on the same host', 'shop', 'blog', `${SITE}/journal`],
    ['that is one of its languages', 'dist', 'dist/de', `${SITE}/de`],
  ])('does not move a site %s', async (_, first, second, address) => {
    const root = folderWith({ ...siteIn(first, SITE), ...siteIn(second, address), ...config(SITE) });
    expect((await cli(root, 'generate', second)).status).toBe(0);
    expect(read(root, second, 'sitemap.xml')).toBe(at(address));
    await expectClean(root);
  });

  test('moves the only site, and a language to its own folder there', async () => {
    const root = folderWith({ ...siteIn('dist', OTHER), ...siteIn('dist/de', `${OTHER}/de`), ...config(NEW) });
    await cli(root, 'generate', 'dist/de');
    await cli(root, 'generate', 'dist');
    expect([read(root, 'dist/sitemap.xml'), read(root, 'dist/de/sitemap.xml')]).toEqual([at(NEW), at(`${NEW}/de`)]);
  });

  test('moves neither of two sites that are elsewhere, until the command says which', async () => {
    const root = folderWith({ ...siteIn('shop', SITE), ...siteIn('blog', OTHER), ...config(NEW) });
    const before = snapshot(root);
    expect((await cli(root, 'generate', 'blog')).stderr).toContain('--base-url');
    expect(snapshot(root)).toEqual(before);
    await cli(root, 'generate', 'blog', '--base-url', NEW);
    expect(read(root, 'blog/sitemap.xml')).toBe(at(NEW));
  });
});

describe('a base path', () => {
  test('that is written twice is one warning, and its fix leaves none', async () => {
    const root = folderWith(siteIn('public', `${SITE}/blog/blog`));
    expect((await cli(root, 'check')).stdout).toMatch(/"\/blog" twice[^]*1 warning/);
    expect((await cli(root, 'check', '--unsafe-fixes')).stdout).toContain('no problems');
    expect(read(root, 'public/sitemap.xml')).toBe(at(`${SITE}/blog`));
  });

  test('may repeat where the folder or the settings say so', async () => {
    await expectClean(folderWith(siteIn('docs', `${SITE}/docs/docs`)));
    await expectClean(folderWith({ ...siteIn('dist', `${SITE}/docs/docs`), ...config(`${SITE}/docs/docs`) }));
  });

  test('that only the index lacks is added there', async () => {
    const index = (address: string) => sitemapIndex(`${address}/sitemap-0.xml`);
    const root = folderWith({
      ...siteIn('dist', `${SITE}/kit`, 'sitemap-0.xml'),
      'dist/sitemap-index.xml': index(SITE),
    });
    expect((await cli(root, 'check')).stdout).toMatch(/missing-sitemap.*lacks the base path[^]*Compared 4 URLs/);
    await cli(root, 'check', '--unsafe-fixes');
    expect(read(root, 'dist/sitemap-index.xml')).toBe(index(`${SITE}/kit`));
  });
});

test('a check of the project finds a build below a dot-folder', async () => {
  const root = folderWith(siteIn('docs/.vitepress/dist', SITE));
  expect((await cli(root, 'check')).stdout).toContain('Compared 4 URLs');
});

test('Generate does not take a project for the site that is built in it', async () => {
  const root = folderWith(pages('dist/index.html', 'dist/a.html'));
  const before = snapshot(root);
  const { status, stderr } = await cli(root, 'generate', '--base-url', SITE);
  expect([status, stderr]).toEqual([2, expect.stringContaining('one in dist')]);
  expect(snapshot(root)).toEqual(before);
});

test('a packed copy that has fallen behind is stale until it is updated', async () => {
  const root = folderWith({
    ...siteIn('.', SITE),
    'sitemap.xml.gz': gzipSync(listing('/', '/a/')),
    'robots.txt': `Sitemap: ${SITE}/sitemap.xml.gz\n`,
  });
  expect((await cli(root, 'generate', '--check')).status).toBe(1);
  expect((await cli(root, 'generate')).stderr).not.toContain('does not name');
  expect((await cli(root, 'generate', '--check')).status).toBe(0);
});

test('a copy takes a redirect’s target that the main sitemap has too', async () => {
  const text = (last: string) => ['/', '/a/', '/b/', last].map((path) => `${SITE}${path}\n`).join('');
  const root = folderWith({ ...siteIn('public', SITE), 'public/sitemap.txt': text('/c') });
  await cli(root, 'check', '--unsafe-fixes', '--hosting', 'github-pages');
  expect(read(root, 'public/sitemap.txt')).toBe(text('/c/'));
});

test('an entry stays at the URL that Netlify sends its canonical link back to', async () => {
  const root = folderWith({ ...siteIn('dist', SITE), 'dist/a/index.html': page(canonical('/a')), 'netlify.toml': '' });
  await expectClean(root);
  await cli(root, 'generate', 'dist');
  expect(read(root, 'dist/sitemap.xml')).toBe(at(SITE));
});

describe('a fault that many pages share', () => {
  const NAMES = ['ash', 'birch', 'cedar', 'dogwood', 'elm'];
  const trees = (head: (name: string) => string = () => '') =>
    Object.fromEntries(NAMES.map((name) => [`trees/${name}.html`, page(head(name))]));
  const shown = async (files: Record<string, string>) => {
    const sitemap = listing(...PATHS, ...NAMES.map((name) => `/trees/${name}.html`));
    const { stdout } = await cli(folderWith({ ...siteIn('.', SITE), './sitemap.xml': sitemap, ...files }), 'check');
    expect(stdout).toContain('5 warnings');
    return Array.from(stdout.matchAll(/warning\[(.*?)\]/g), ([, rule]) => rule);
  };

  test.each([
    ['page-noindex', 'a meta tag', trees(() => '<meta name="robots" content="noindex">')],
    ['page-noindex', 'a header', { ...trees(), _headers: '/trees/*\n  X-Robots-Tag: noindex\n' }],
    ['page-not-canonical', 'one target', trees(() => canonical('/'))],
    ['page-not-canonical', 'a spelling', trees((name) => canonical(`/trees/${name}`))],
    ['page-not-canonical', 'another host', trees((name) => canonical(`https://old.test/v1/trees/${name}/`))],
    ['page-redirects', 'a rule', { ...trees(), _redirects: '/trees/* /plants/:splat 301!\n' }],
    ['page-redirects', 'the host', { ...trees(), 'sitemap.config.json': '{"hosting":"cloudflare-pages"}' }],
    [
      'blocked-by-robots',
      'a line',
      { ...trees(), 'robots.txt': `User-agent: *\nDisallow: /trees\nSitemap: ${SITE}/sitemap.xml\n` },
    ],
    ['missing-page', 'a lost folder', { 'sitemap.xml': listing(...PATHS, ...NAMES.map((name) => `/trees/${name}/`)) }],
  ])('%s shows once for %s', async (rule, _, files) => {
    expect(await shown(files)).toEqual([rule]);
  });

  test('pages that each have a reason of their own show one by one', async () => {
    expect(await shown(trees((name) => canonical(`/${name}-tree`)))).toHaveLength(5);
  });
});

test('the last part of an index is audited, however few URLs it has', async () => {
  const root = folderWith({
    ...pages('index.html', 'a.html', 'b.html'),
    'c.html': page('<meta name="robots" content="noindex">'),
    'sitemap.xml': sitemapIndex(`${SITE}/sitemap-1.xml`, `${SITE}/sitemap-2.xml`),
    'sitemap-1.xml': listing('/', '/a.html', '/b.html'),
    'sitemap-2.xml': listing('/c.html'),
  });
  const { stdout } = await cli(root, 'check', '--root', '.');
  expect(stdout).toContain('[page-noindex]');
  expect(stdout).not.toContain('not audited');
});
