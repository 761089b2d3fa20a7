import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { contentsOf } from '../restructure/support';
import { cli, folderWith } from '../support/files';
import { dated, EXTENSIONS, indexOf, listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { full, under } from './support';

type Files = Record<string, string | Uint8Array>;

const rich = (entries: string) => urlset(entries, EXTENSIONS);
const link = (code: string, path: string) => `<xhtml:link rel="alternate" hreflang="${code}" href="${full(path)}"/>`;
const image = (path: string, rest = '') => `<image:image><image:loc>${full(path)}</image:loc>${rest}</image:image>`;

/** Edits the first file, and gives the folder's contents. */
async function edited(files: Files, ...args: string[]) {
  const root = folderWith(files);
  const { status, stderr } = await cli(root, 'edit', Object.keys(files)[0], ...args);
  expect(status, stderr).toBe(0);
  return contentsOf(root);
}

const editedText = async (text: string, ...args: string[]) =>
  (await edited({ 'sitemap.xml': text }, ...args))['sitemap.xml'];

test.each([
  [
    '/blog',
    '/news/',
    ['/blog', '/blog/', '/blog?p=2&amp;q', '/blogs', '/blog/caf%c3%a9'],
    ['/news', '/news/', '/news?p=2&amp;q', '/blogs', '/news/caf%c3%a9'],
  ],
  [
    '/blog/',
    'https://blog.test',
    ['/blog', 'https://SHOP.test:443/blog/a'],
    ['https://blog.test/', 'https://blog.test/a'],
  ],
  [
    '/',
    '/shop',
    ['/a', '/shop/b', `${SITE}.au/a`, `${SITE}:8080/a`],
    ['/shop/a', '/shop/b', `${SITE}.au/a`, `${SITE}:8080/a`],
  ],
  ['/café', '/thé', ['/caf%C3%A9/a'], ['/th%C3%A9/a']],
  ['/%7Eann', '/ann', ['/~ann/a', '/%7eann/b'], ['/ann/a', '/ann/b']],
])('moves %s to %s', async (from, to, before, after) => {
  expect(await editedText(listing(...before), '--from', full(from), '--to', full(to))).toBe(listing(...after));
});

test('a move takes the index, images and links along, and keeps all other text', async () => {
  const site = (origin: string) => ({
    'sitemap.xml': sitemapIndex(`${origin}/a.xml.gz`, `${origin}/b.txt`),
    'a.xml.gz':
      `\uFEFF${rich(url(`<![CDATA[${origin}/a]]>`, `<!-- ${SITE} -->${link('en', `${origin}/a`)}${image(`${origin}/i.png`)}`))}`.replaceAll(
        '\n',
        '\r\n',
      ),
    'b.txt': `${origin}/b`,
  });
  const files = { ...site(SITE), 'a.xml.gz': gzipSync(site(SITE)['a.xml.gz']) };
  expect(await edited(files, '--from', SITE, '--to', 'https://new.test')).toEqual(site('https://new.test'));
});

test('links to a dropped entry go with it, from other parts too', async () => {
  const links = link('en', '/a') + link('de', '/de/a');
  const files = {
    'sitemap.xml': indexOf('en.xml', 'de.xml'),
    'en.xml': rich(url(full('/a'), links)),
    'de.xml': rich(url(full('/de/a'), links) + url(full('/deals'))),
  };
  expect(await edited(files, '--drop', 'de/**')).toEqual({
    ...files,
    'en.xml': rich(url(full('/a'), link('en', '/a'))),
    'de.xml': rich(url(full('/deals'))),
  });
});

test('a part that is left empty goes, and so does its entry in the index', async () => {
  const files = { 'sitemap.xml': indexOf('a.xml', 'tags.xml'), 'a.xml': listing('/a'), 'tags.xml': listing('/tag/x') };
  expect(await edited(files, '--drop', '/tag/**')).toEqual({ 'sitemap.xml': indexOf('a.xml'), 'a.xml': listing('/a') });
});

test('a part that another index lists is unlisted, but kept', async () => {
  const parts = { 'other-index.xml': indexOf('tags.xml'), 'a.xml': listing('/a'), 'tags.xml': listing('/tag/x') };
  expect(await edited({ 'sitemap.xml': indexOf('a.xml', 'tags.xml'), ...parts }, '--drop', 'tag')).toEqual({
    'sitemap.xml': indexOf('a.xml'),
    ...parts,
  });
});

test('a move that was killed before it reached the index is finished by a second run', async () => {
  const moved = { 'a.xml': listing('/shop/a'), 'b.xml': listing('/shop/b') };
  const halfDone = { 'sitemap.xml': indexOf('a.xml', 'b.xml'), ...moved, 'b.xml': listing('/b') };
  expect(await edited(halfDone, '--from', SITE, '--to', `${SITE}/shop`)).toEqual({
    'sitemap.xml': indexOf('shop/a.xml', 'shop/b.xml'),
    ...moved,
  });
});

test('a glob starts at the site’s address', async () => {
  const text = listing('/docs/a', '/docs/tag/x');
  expect(await editedText(text, '--drop', 'tag/**', '--base-url', `${SITE}/docs/`)).toBe(listing('/docs/a'));
});

test('duplicates are judged after the move and the other drops, and links to the one that stays are kept', async () => {
  const entries = dated('/a', 'May') + url(full('/old/a'), link('en', '/old/a')) + url(full('/a'));
  const args = [
    '--drop-problem',
    'duplicate-url',
    '--drop-problem',
    'date-format',
    '--from',
    `${SITE}/old`,
    '--to',
    SITE,
  ];
  expect(await editedText(rich(entries), ...args)).toBe(rich(url(full('/a'), link('en', '/a'))));
});

test('no duplicate that the check finds is left', async () => {
  const text = listing('/a/', '/b', '/a', '/a/index.html', '/?p=b', '/?p=b/');
  expect(await editedText(text, '--drop-problem', 'duplicate-url')).toBe(listing('/a/', '/b', '/?p=b', '/?p=b/'));
});

test('a news sitemap may repeat the URLs of another part', async () => {
  const files = {
    'sitemap.xml': indexOf('news.xml', 'all.xml'),
    'news.xml': rich(url(full('/a'), '<news:news/>')),
    'all.xml': listing('/a', '/b'),
  };
  expect(await edited(files, '--drop-problem', 'duplicate-url')).toEqual(files);
});

test('drops the entries of a problem that the site shows', async () => {
  const noindex = page('<meta name="robots" content="noindex">');
  const files = {
    'sitemap.xml': listing('/', '/a.html', '/b.html', '/c.html'),
    'index.html': page(),
    'a.html': page(),
    'b.html': noindex,
    'c.html': noindex,
  };
  expect((await edited(files, '--drop-problem', 'page-noindex'))['sitemap.xml']).toBe(listing('/', '/a.html'));
});

test.each([
  ['image', link('en', '/a')],
  ['hreflang', image('/i.png', '<image:title>Fern</image:title>')],
  ['image:title', link('en', '/a') + image('/i.png')],
])('strips %s', async (name, left) => {
  const entry = url(full('/a'), link('en', '/a') + image('/i.png', '<image:title>Fern</image:title>'));
  expect(await editedText(rich(entry), '--strip', name)).toBe(rich(url(full('/a'), left)));
});

test('sorts by the new URLs, together with the other changes', async () => {
  const before = `  <!-- last -->\n${url(full('/a/z'), image('/a/i.png'))}${url(full('/x'))}${url(full('/b'))}`;
  const args = ['--sort', '--drop', 'x', '--strip', 'image', '--from', `${SITE}/a`, '--to', `${SITE}/c`];
  expect(await editedText(rich(before), ...args)).toBe(rich(`${url(full('/b'))}  <!-- last -->\n${url(full('/c/z'))}`));
});

test('says what it would do, and what matched nothing', async () => {
  const root = folderWith({ 'sitemap.xml': listing('/a', '/b') });
  const drops = ['a', '{a,c}', 'tags/**', '!b'].flatMap((glob) => ['--drop', glob]);
  const { stdout, stderr } = await cli(root, 'edit', 'sitemap.xml', ...drops, '--dry-run');
  expect(stdout).toContain(`\n-${url(full('/a'))}`);
  expect(stdout + stderr).toMatch(/Would drop 1 of 2 entries.*"tags\/\*\*"/s);
  expect(stderr.match(/"[^"]+"/g)).toEqual(['"tags/**"']);
  expect(contentsOf(root)).toEqual({ 'sitemap.xml': listing('/a', '/b') });
});

test.each<[string[], string, Files?]>([
  [[], 'Say what to change'],
  [['--drop', '**'], 'no entry'],
  [['--from', SITE], '--to'],
  [['--from', 'shop.test', '--to', SITE], '"shop.test" cannot start a URL'],
  [['--strip', 'loc'], 'is required'],
  [['--strip', 'priorty'], 'Did you mean priority?'],
  [['--drop-problem', 'missing-pages'], 'missing-page'],
  [['--drop-problem', 'http-error'], 'online'],
  [
    ['--drop-problem', 'uniform-priority'],
    'a problem of all of sitemap.xml',
    {
      'sitemap.xml': urlset(
        under('/', 10)
          .map((path) => url(full(path), '<priority>1</priority>'))
          .join(''),
      ),
    },
  ],
  [['--sort'], 'within the index', { 'sitemap.xml': indexOf('a.xml', 'sitemap.xml'), 'a.xml': listing('/b', '/a') }],
  [['--sort'], 'line 4', { 'sitemap.xml': listing('/b', '/a').replace(/<\/url>\n(?=<\/urlset>)/, '<') }],
  [['--sort'], 'b.xml', { 'sitemap.xml': indexOf('a.xml', 'b.xml'), 'a.xml': listing('/b', '/a') }],
  [['--sort'], 'UTF-8', { 'sitemap.xml': Buffer.from(listing('/é', '/a'), 'latin1') }],
])('refuses %j with "%s"', async (args, cause, files = { 'sitemap.xml': listing('/a') }) => {
  const root = folderWith(files);
  const before = contentsOf(root);
  expect(await cli(root, 'edit', 'sitemap.xml', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(contentsOf(root)).toEqual(before);
});
