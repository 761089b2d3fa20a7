import { readdirSync } from 'node:fs';
import { applyPatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { cli, folderWith, pathsIn, read, write } from '../support/files';
import { DECLARATION, EXTENSIONS, listing, NS, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import {
  attempt,
  canonical,
  commitAll,
  expectClean,
  generate,
  modified,
  NOINDEX,
  pages,
  reachable,
  refusal,
  snapshot,
} from './support';

const THREE = pages('a.html', 'b.html', 'c.html');
const LISTED = ['/a.html', '/b.html', '/c.html'];
const many = (amount: number) => Array.from({ length: amount }, (_, index) => `/gone${index}.html`);

test('an entry stays if ignoreUrls names it for the fault that it has', async () => {
  const ignoreUrls = { 'page-noindex': ['thanks.html', 'gone0.html'], 'missing-page': ['built.html'] };
  const root = folderWith({
    ...THREE,
    'thanks.html': page(NOINDEX),
    'sitemap.config.json': JSON.stringify({ ignoreUrls }),
    'sitemap.xml': listing(...LISTED, '/thanks.html', '/built.html', '/gone0.html'),
  });
  const { stdout, stderr } = await generate(root);
  expect(pathsIn(root)).toEqual([...LISTED, '/thanks.html', '/built.html']);
  expect(stdout + stderr).not.toContain('thanks.html');
});

describe('the user’s text is kept', () => {
  test('only the added, dropped and redated entries change, and a second run changes nothing', async () => {
    const byHand = `<priority>0.9</priority><image:image><image:loc><![CDATA[${SITE}/i.png]]></image:loc></image:image>`;
    const text = (entries: string) => `\uFEFF${urlset(entries, EXTENSIONS)}<!-- end -->`.replaceAll('\n', '\r\n');
    const first = `  <!-- top seller -->\n${url(`${SITE}/c`, byHand)}`;
    const root = folderWith({
      ...pages('c.html', 'new.html'),
      'a.html': page(modified('2024-05-06')),
      'b.html': page(NOINDEX),
      'sitemap.xml': text(first + url(`${SITE}/b`) + url(`${SITE}/a`, '<lastmod>2020-01-01</lastmod>')),
    });
    const { stdout } = await cli(root, 'generate');
    expect(stdout).toContain(`3 URLs (1 added, 1 dropped and 1 redated).\nDropped:\n  ${SITE}/b says noindex\n`);
    const expected = text(first + url(`${SITE}/a`, '<lastmod>2024-05-06</lastmod>') + url(`${SITE}/new`));
    expect(read(root, 'sitemap.xml')).toBe(expected);
    expect((await generate(root)).stdout).toContain('is unchanged');
  });

  test.each([
    [
      'a one-line file with a prefix',
      `<s:urlset xmlns:s="${NS}"><s:url><s:loc>${SITE}/a.html</s:loc></s:url></s:urlset>`,
      `</s:url><s:url><s:loc>${SITE}/b.html</s:loc></s:url></s:urlset>`,
    ],
    [
      'tabs',
      urlset(`\t<url>\n\t\t<loc>${SITE}/a.html</loc>\n\t</url>\n`),
      `\t</url>\n\t<url>\n\t\t<loc>${SITE}/b.html</loc>\n\t</url>\n</urlset>\n`,
    ],
    ['a root with no end tag', `${DECLARATION}<urlset xmlns="${NS}"/>\n`, `b.html</loc>\n  </url>\n</urlset>\n`],
    ['an empty file', '\n', `b.html</loc>\n  </url>\n</urlset>\n`],
  ])('new entries follow the layout: %s', async (_, before, ending) => {
    const root = folderWith({ ...pages('a.html', 'b.html'), 'sitemap.xml': before });
    await generate(root);
    expect(read(root, 'sitemap.xml').slice(-ending.length)).toBe(ending);
    await expectClean(root);
  });

  test('a text sitemap keeps its mark, its blank lines and its line ends', async () => {
    const root = folderWith({
      ...THREE,
      'a.html': page(NOINDEX),
      'sitemap.txt': `\uFEFF${SITE}/a.html\r\n\r\n${SITE}/c.html`,
    });
    await generate(root, '--format', 'text');
    expect(read(root, 'sitemap.txt')).toBe(`\uFEFF\r\n${SITE}/c.html\r\n${SITE}/b.html\r\n`);
  });

  test.each([
    ['malformed', listing('/a.html?x&y'), /line 3.*check --fix/],
    ['cut short', listing('/a.html').slice(0, -12), /line 3: .*cut short.*--overwrite/],
    ['in UTF-16', Buffer.from(`\uFEFF${listing('/a.html')}`, 'utf16le'), /not UTF-8/],
  ])('a sitemap that is %s is not touched', async (_, content, message) => {
    expect(await refusal(folderWith({ ...THREE, 'sitemap.xml': content }), '--base-url', SITE)).toMatch(message);
  });

  test('a template is not replaced even on request', async () => {
    const root = folderWith({ ...THREE, 'sitemap.xml': urlset(url('{{ page.url }}')) });
    expect(await refusal(root, '--base-url', SITE, '--overwrite')).toContain('is a template');
  });
});

describe('what is dropped', () => {
  test('a missing .html page goes; what may be live stays until pruned', async () => {
    const doubtful = ['/pricing/', '/shop?page=2'];
    const more = ['/'];
    const root = folderWith({
      ...pages(...LISTED, 'index.html'),
      'terms.pdf': '',
      'sitemap.xml': listing(...LISTED, ...more, '/terms.pdf', '/gone.html', ...doubtful),
    });
    expect((await generate(root)).stdout).toContain(`${SITE}/pricing/ has no file, but may be a live route`);
    expect(pathsIn(root)).toEqual([...LISTED, ...more, '/terms.pdf', ...doubtful]);
    await generate(root, '--prune');
    expect(pathsIn(root)).toEqual([...LISTED, ...more, '/terms.pdf']);
  });

  test('an HTML file that is gone goes, however few URLs match the folder', async () => {
    const routes = ['/shop/a', '/shop/b', '/shop/c', '/shop/d'];
    const root = folderWith({ ...THREE, 'sitemap.xml': listing(...LISTED, ...routes, '/gone.html') });
    await generate(root);
    expect(pathsIn(root)).toEqual([...LISTED, ...routes]);
  });

  test.each([
    [3, 3],
    [4, 7],
  ])('of %i pages that turn noindex at once, %i entries are left', async (amount, left) => {
    const hidden = Object.fromEntries(many(amount).map((name) => [name, page(NOINDEX)]));
    const root = folderWith({ ...THREE, ...hidden, 'sitemap.xml': listing(...LISTED, ...many(amount)) });
    expect((await attempt(root, '--check')).status).toBe(1);
    await generate(root);
    expect(pathsIn(root)).toHaveLength(left);
    await generate(root, '--prune');
    expect(pathsIn(root)).toEqual(LISTED);
  });

  test('a file name with its accents apart, as a Mac may save it, keeps its entry', async () => {
    const html = page(canonical('/caf%C3%A9.html'));
    const root = folderWith({
      ...THREE,
      'cafe\u0301.html': html,
      'sitemap.xml': listing(...LISTED, '/caf%C3%A9.html'),
    });
    expect((await generate(root, '--prune')).stdout).toBe('sitemap.xml is unchanged, with 4 URLs.\n');
  });

  test('an empty build folder costs no entry', async () => {
    const root = folderWith({ 'sitemap.xml': listing(...LISTED) });
    expect(await refusal(root, '--prune', '--overwrite')).toContain('Found no HTML pages');
  });

  test('a URL that climbs out of the root is not followed', async () => {
    const root = folderWith({
      ...pages('site/a.html'),
      'secret.html': page(modified('2020-01-01')),
      'site/sitemap.xml': listing('/a.html', '/..%2Fsecret.html', '/%2e%2e/secret.html'),
    });
    expect((await generate(root, 'site')).stdout).toContain('/%2e%2e/secret.html has no file');
    expect(read(root, 'site/sitemap.xml')).toBe(listing('/a.html', '/..%2Fsecret.html'));
  });
});

describe('an index with parts', () => {
  const index = (...names: string[]) => sitemapIndex(...names.map((name) => `${SITE}/${name}`));

  test('entries stay in their parts, the last fills up, and an emptied one goes', async () => {
    const root = folderWith({
      ...pages('b.html', 'c.html', 'd.html', 'e.html'),
      'a.html': page(NOINDEX),
      'sitemap.xml': index('sitemap-1.xml', 'sitemap-2.xml'),
      'sitemap-1.xml': listing('/a.html'),
      'sitemap-2.xml': listing('/c.html'),
      'sitemap-3.xml': 'not listed, so not ours',
    });
    await generate(root, '--max-urls', '2');
    expect(pathsIn(root)).toEqual(['/sitemap-2.xml', '/sitemap-4.xml']);
    expect(reachable(root)).toEqual(['/c.html', '/b.html', '/d.html', '/e.html']);
    expect(readdirSync(root).filter((name) => name.startsWith('sitemap-'))).toHaveLength(3);
    expect(read(root, 'sitemap-3.xml')).toBe('not listed, so not ours');
  });

  test.each([
    ['each in a folder', '/en/'],
    ['the first at the top', '/'],
  ])('a new page goes to the part of its language, %s, and a new language to a new part', async (_, en) => {
    const [english, french] = [en, '/fr/'].map((folder) => [folder, `${folder}a.html`, `${folder}blog/new.html`]);
    const root = folderWith({
      ...pages(...[...english, ...french, '/de/'].map((path) => path.replace(/\/$/, '/index.html'))),
      'sitemap.xml': index('sitemap-en.xml', 'sitemap-fr.xml'),
      'sitemap-en.xml': listing(...english.slice(0, 2)),
      'sitemap-fr.xml': listing(...french.slice(0, 2)),
    });
    await generate(root);
    expect(pathsIn(root).map((part) => pathsIn(root, part))).toEqual([english, french, ['/de/']]);
  });

  test('a new post goes to the part that has the posts of another year', async () => {
    const root = folderWith({
      ...pages('a.html', 'blog/2024/a.html', 'blog/2025/a.html'),
      'sitemap.xml': index('pages.xml', 'posts.xml'),
      'pages.xml': listing('/a.html'),
      'posts.xml': listing('/blog/2024/a.html'),
    });
    await generate(root);
    expect(pathsIn(root, 'posts.xml')).toEqual(['/blog/2024/a.html', '/blog/2025/a.html']);
  });

  test('named parts that share a folder take no new page', async () => {
    const parts = { 'posts.xml': listing('/a.html'), 'shop.xml': listing('/b.html') };
    const root = folderWith({ ...THREE, ...parts, 'sitemap.xml': index('posts.xml', 'shop.xml') });
    await generate(root);
    expect(pathsIn(root, 'sitemap-1.xml')).toEqual(['/c.html']);
    expect(reachable(root)).toEqual(LISTED);
  });

  test('updating one part adds nothing that another lists, and nests nothing', async () => {
    const parts = { 'posts.xml': listing('/a.html'), 'shop.xml': listing('/b.html') };
    const root = folderWith({ ...THREE, ...parts, 'sitemap.xml': index('posts.xml', 'shop.xml') });
    await generate(root, '--out', 'posts.xml', '--max-urls', '1');
    expect(pathsIn(root)).toEqual(['/posts.xml', '/shop.xml', '/posts-1.xml']);
    expect(reachable(root)).toEqual(LISTED);
  });

  test('a part’s new date reaches the index', async () => {
    const root = folderWith(THREE);
    await generate(root, '--max-urls', '2');
    write(root, { 'c.html': page(modified('2024-05-06')) });
    await generate(root, '--max-urls', '2');
    expect(read(root, 'sitemap.xml')).toMatch(/sitemap-2.xml<\/loc>\s*<lastmod>2024-05-06</);
  });

  test('building afresh removes only the parts that the index listed', async () => {
    const root = folderWith({ ...THREE, 'sitemap-9.xml': listing('/x') });
    await generate(root, '--max-urls', '1');
    await generate(root, '--overwrite');
    expect(pathsIn(root)).toEqual(LISTED);
    expect(readdirSync(root).filter((name) => name.endsWith('.xml'))).toEqual(['sitemap-9.xml', 'sitemap.xml']);
  });
});

describe('looking without writing', () => {
  test.each([5, 4500])('--dry-run prints a diff that gives what a real run writes (%i entries go)', async (amount) => {
    const before = listing('/a.html', ...many(amount));
    const root = folderWith({ ...THREE, 'sitemap.xml': before });
    const { stdout, stderr } = await generate(root, '--prune', '--dry-run');
    expect(stderr).toContain('Would update sitemap.xml');
    expect(read(root, 'sitemap.xml')).toBe(before);
    await generate(root, '--prune');
    expect(applyPatch(before, stdout)).toBe(read(root, 'sitemap.xml'));
  });

  test('--check fails on a stale set of URLs or a page’s own date, but not on git’s or a route', async () => {
    const root = folderWith(THREE);
    const status = async () => {
      const before = snapshot(root);
      const result = await attempt(root, '--check');
      expect(snapshot(root)).toEqual(before);
      return result.status;
    };
    expect(await status()).toBe(1);
    write(root, { 'sitemap.xml': listing(...LISTED, '/pricing/') });
    commitAll(root, '2021-01-02T12:00:00Z');
    expect(await status()).toBe(0);
    write(root, { 'a.html': page(modified('2024-05-06')) });
    expect(await status()).toBe(1);
  });
});

test('the diff of a one-line sitemap holds the entry that changes, and not the whole file', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `p${index}.html`);
  const oneLine = listing(...names.map((name) => `/${name}`)).replace(/\n */g, '');
  const { stdout } = await generate(folderWith({ ...pages(...names, 'z.html'), 'sitemap.xml': oneLine }), '--dry-run');
  expect(stdout.match(/^[+-]<.*/gm)).toEqual([`+<url><loc>${SITE}/z.html</loc></url>`]);
  expect(stdout).not.toContain('/p0.html');
});

test('no escape character of a sitemap reaches the terminal through its diff', async () => {
  const root = folderWith({ ...pages('a.html', 'b.html'), 'sitemap.txt': `${SITE}/a.html\n${SITE}/\x1b[2J\n` });
  const { stdout, stderr } = await generate(root, '--out', 'sitemap.txt', '--dry-run');
  expect(stdout).toContain(`${SITE}/ [2J`);
  expect(stdout + stderr).not.toContain('\x1b');
});
