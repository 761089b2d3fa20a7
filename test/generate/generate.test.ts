import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cli, folderWith, pathsIn, read, write } from '../support/files';
import { listing, page, SITE } from '../support/sitemaps';
import {
  attempt,
  canonical,
  commitAll,
  expectClean,
  generate,
  git,
  modified,
  NOINDEX,
  pages,
  refusal,
  snapshot,
} from './support';

const datesIn = (root: string) => read(root, 'sitemap.xml').match(/(?<=<lastmod>)[^<]+/g) ?? [];

describe('which pages are listed', () => {
  test('each page gets its URL, in a stable order, and nothing is invented', async () => {
    const root = folderWith(pages('z.html', 'index.html', 'b/index.html', 'é & #1.HTML', 'old.htm'));
    expect((await generate(root)).stdout).toBe('Wrote sitemap.xml: 5 URLs.\n');
    expect(pathsIn(root)).toEqual(['/', '/%C3%A9%20&amp;%20%231.HTML', '/b/', '/old.htm', '/z.html']);
    expect(read(root, 'sitemap.xml')).not.toMatch(/lastmod|priority|changefreq/);
    await expectClean(root);
  });

  test('what is left out is named, with the reason', async () => {
    const root = folderWith({
      ...pages('index.html', '404.html', 'drafts/a.html', 'private/a.html', 'node_modules/x/a.html'),
      'thanks.html': page(NOINDEX),
      'print.html': page(canonical('/')),
      'moved.html': page('<meta http-equiv="refresh" content="0; url=/">'),
      'robots.txt': 'User-agent: *\nDisallow: /private/\n',
    });
    const { stdout, stderr } = await generate(root, '--exclude', 'drafts');
    expect(stdout.split('\n')).toEqual([
      'Wrote sitemap.xml: 1 URL.',
      'Left out:',
      '  404.html is an error page',
      '  drafts/a.html matches the exclude setting',
      `  moved.html redirects to ${SITE}/`,
      `  print.html has the canonical URL ${SITE}/`,
      '  private/a.html is blocked by line 2 of robots.txt',
      '  thanks.html says noindex',
      '  node_modules is not part of a site',
      '',
    ]);
    expect(stderr).toContain(`robots.txt does not name this sitemap. Add "Sitemap: ${SITE}/sitemap.xml".`);
  });

  test.each([
    ['file', ['/a.html', '/b/']],
    ['clean', ['/a', '/b/']],
    ['bare', ['/a', '/b']],
    ['slash', ['/a/', '/b/']],
  ])('the URL style %s', async (style, expected) => {
    const root = folderWith(pages('a.html', 'b/index.html'));
    await generate(root, '--url-style', style);
    expect(pathsIn(root)).toEqual(expected);
  });

  test('a robots.txt counts only at the top of the host', async () => {
    const robots = 'User-agent: *\nDisallow: /docs/b\n';
    const root = folderWith({ ...pages('docs/a.html', 'docs/b.html'), 'docs/robots.txt': robots });
    await generate(root, 'docs', '--base-url', `${SITE}/docs`);
    expect(pathsIn(root, 'docs/sitemap.xml')).toEqual(['/docs/a.html', '/docs/b.html']);
    write(root, { 'robots.txt': robots });
    await generate(root, 'docs', '--base-url', `${SITE}/docs`);
    expect(pathsIn(root, 'docs/sitemap.xml')).toEqual(['/docs/a.html']);
  });

  test('a signal is found below any depth of nesting', async () => {
    const root = folderWith({ ...pages('a.html'), 'b.html': page('', '<div></q>'.repeat(200_000) + NOINDEX) });
    await generate(root);
    expect(pathsIn(root)).toEqual(['/a.html']);
  });

  test('with no page to list, nothing is written', async () => {
    expect(await refusal(folderWith({ 'notes.md': '' }), '--base-url', SITE)).toContain('Found no HTML pages');
    expect(await refusal(folderWith({ 'a.html': page(NOINDEX) }), '--base-url', SITE)).toContain('a.html says noindex');
  });

  test('pages that are all canonical at another address are refused with the remedy', async () => {
    const root = folderWith({ 'a.html': page('<link rel="canonical" href="https://old.test/a.html">') });
    expect(await refusal(root, '--base-url', SITE)).toContain('old.test/a.html. Correct the canonical links');
  });

  test('a sitemap under another name that is not about these pages is pointed out', async () => {
    const root = folderWith({ ...pages('a.html'), 'pages.xml': listing('/shop/ferns'), 'feed.xml': '<rss/>' });
    expect((await generate(root)).stderr).toContain('This folder also has pages.xml.');
  });
});

describe('the folder and its address', () => {
  test('canonical links give the address, path included', async () => {
    const root = folderWith({ 'a.html': page(canonical(`${SITE}/manual/a`)) });
    await cli(root, 'generate');
    expect(pathsIn(root)).toEqual(['/manual/a']);
  });

  test('a new file takes its address and its spelling from the root’s sitemap', async () => {
    const root = folderWith({ ...pages('a.html', 'b.html'), 'sitemap.xml': listing('/a') });
    await cli(root, 'generate', '--format', 'text');
    expect(read(root, 'sitemap.txt')).toBe(`${SITE}/a\n${SITE}/b\n`);
  });

  test('a file in place of the folder is refused', async () => {
    const root = folderWith({ ...pages('a.html'), 'sitemap.xml': listing('/a.html') });
    expect(await refusal(root, 'sitemap.xml')).toContain('the folder that holds the pages');
  });

  test('CNAME is only a hint', async () => {
    const message = await refusal(folderWith({ ...pages('a.html'), CNAME: 'shop.test\r\n' }));
    expect(message).toMatch(/may be https:\/\/shop.test\/, going by CNAME.*--base-url/);
  });

  test('the config file names both, also for a folder below the root', async () => {
    const config = { root: 'dist', baseUrl: SITE, exclude: ['docs/old.html'] };
    const root = folderWith({
      ...pages('src/x.html', 'dist/a.html', 'dist/docs/b.html', 'dist/docs/old.html'),
      'sitemap.config.json': JSON.stringify(config),
    });
    await cli(root, 'generate');
    await cli(root, 'generate', 'dist/docs');
    expect(pathsIn(root, 'dist/sitemap.xml')).toEqual(['/a.html', '/docs/b.html']);
    expect(pathsIn(root, 'dist/docs/sitemap.xml')).toEqual(['/docs/b.html']);
  });
});

describe('dates', () => {
  test('the page’s own date comes first, then git’s, and none lies in the future', async () => {
    const root = folderWith({ 'a.html': page(modified('2020-01-02T03:04:05')), 'é b.html': page() });
    commitAll(root, '2021-01-02T12:00:00+01:00');
    write(root, { 'c.html': page(modified('2999-01-01')) });
    const { stderr } = await generate(root);
    expect(datesIn(root)).toEqual(['2021-01-02T12:00:00+01:00', '2020-01-02']);
    expect(stderr).toContain('No date is known for 1 page');
  });

  test('a shallow clone gives none, and says why', async () => {
    const [origin, root] = [folderWith(pages('a.html')), folderWith()];
    commitAll(origin, '2021-01-02T12:00:00Z');
    write(origin, pages('b.html'));
    commitAll(origin, '2022-01-02T12:00:00Z');
    git(root, '', 'clone', '--depth', '1', pathToFileURL(origin).href, '.');
    expect((await generate(root)).stderr).toMatch(/shallow clone.*Set lastmod to content/);
    expect(datesIn(root)).toEqual([]);
  });

  test('file times are used on request', async () => {
    const root = folderWith(pages('a.html'));
    utimesSync(join(root, 'a.html'), 0, new Date('2019-05-06T07:08:09Z'));
    await generate(root, '--lastmod', 'mtime');
    expect(datesIn(root)).toEqual(['2019-05-06T07:08:09Z']);
  });
});

describe('what an entry holds', () => {
  const alternate = (code: string, href: string) => `<link rel="alternate" hreflang="${code}" href="${href}">`;
  const linksIn = (root: string) =>
    read(root, 'sitemap.xml')
      .split('<url>')
      .slice(1)
      .map((entry) => [...entry.matchAll(/hreflang="(.*?)" href="(.*?)"/g)].map(([, code, href]) => `${code} ${href}`));

  test('hreflang links are resolved, completed and spelt as the entries are', async () => {
    const root = folderWith({
      'de/index.html': page(alternate('en_GB', '../en/index.html')),
      'en/index.html': page(alternate('de', '/de') + alternate('fr', 'https://boutique.test/')),
    });
    await generate(root);
    expect(linksIn(root)).toEqual([
      [`en-GB ${SITE}/en/`, `de ${SITE}/de/`],
      [`de ${SITE}/de/`, 'fr https://boutique.test/', `en-GB ${SITE}/en/`],
    ]);
    await expectClean(root);
  });

  test('links that a search engine would ignore are left out, with a note', async () => {
    const links = alternate('en', '/a.html') + alternate('de', '/b.html') + alternate('fr', '/c.html');
    const root = folderWith({
      'a.html': page(links + alternate('es-419', 'https://tienda.test/')),
      'b.html': page(),
      'c.html': page(NOINDEX + links),
    });
    expect((await generate(root)).stderr).toContain('Some hreflang links of a.html were left out');
    expect(linksIn(root)).toEqual([[], []]);
  });

  test('images are listed on request, once each', async () => {
    const images =
      '<img src="é 1.png"><img src="/b/é 1.png"><img src="data:image/png,x"><img src="//cdn.test/a?b&amp;c">';
    const root = folderWith({ 'b/index.html': page('', images) });
    await generate(root, '--images');
    expect(read(root, 'sitemap.xml').match(/(?<=<image:loc>)[^<]+/g)).toEqual([
      `${SITE}/b/%C3%A9%201.png`,
      'https://cdn.test/a?b&amp;c',
    ]);
    await expectClean(root);
  });

  test('changefreq and priority come from the last glob that matches', async () => {
    const rules = [
      { match: '**', changefreq: 'yearly', priority: 1 },
      { match: 'news/**', priority: 0.25 },
    ];
    const root = folderWith({
      ...pages('a.html', 'news/b.html'),
      'sitemap.config.json': JSON.stringify({ pages: rules }),
    });
    await generate(root);
    expect(read(root, 'sitemap.xml').match(/(?<=<(changefreq|priority)>)[^<]+/g)).toEqual(['yearly', '1.0', '0.25']);
  });
});

describe('formats', () => {
  const three = pages('a.html', 'b.html', 'c.html');
  const unpacked = (root: string, name: string) => gunzipSync(readFileSync(join(root, name))).toString();

  test('text and gzip', async () => {
    const root = folderWith(pages('a&b.html'));
    await generate(root, '--format', 'text', '--gzip');
    expect(unpacked(root, 'sitemap.txt.gz')).toBe(`${SITE}/a&b.html\n`);
  });

  test.each([
    [[], '.xml'],
    [['--gzip'], '.xml.gz'],
    [['--format', 'text'], '.txt'],
  ])('over a limit, %j gives an index and parts, which a second run leaves alone', async (flags, ending) => {
    const root = folderWith(three);
    await generate(root, '--max-urls', '2', ...flags);
    expect(pathsIn(root)).toEqual([`/sitemap-1${ending}`, `/sitemap-2${ending}`]);
    await expectClean(root);
    for (const again of [[], ['--overwrite']]) {
      expect((await generate(root, '--max-urls', '2', ...flags, ...again)).stdout).toContain('is unchanged');
    }
  });

  test('a text sitemap that outgrows one file stays as the first part', async () => {
    const root = folderWith({ ...three, 'sitemap.txt': `${SITE}/c.html\n` });
    await generate(root, '--format', 'text', '--max-urls', '2');
    expect(pathsIn(root)).toEqual(['/sitemap.txt', '/sitemap-1.txt']);
    expect(read(root, 'sitemap.txt')).toBe(`${SITE}/c.html\n${SITE}/a.html\n`);
  });

  test('a name that contradicts the format is refused', async () => {
    expect(await refusal(folderWith(three), '--format', 'text', '--out', 'list.xml')).toContain('End it in .txt');
  });

  test('the page for visitors nests by folder, and keeps titles as text', async () => {
    const root = folderWith({
      'docs/index.html': '<title>Docs</title><meta name="description" content="<script>{{ x }}</script>">',
      'docs/a.html': '<title>Fish &amp; &lt;b&gt;</title>',
    });
    await generate(root, '--format', 'html');
    expect(read(root, 'sitemap.html').replace(/\n */g, '')).toContain(
      `<ul><li><a href="${SITE}/docs/">Docs</a><p>&lt;script&gt;&#123;&#123; x }}&lt;/script&gt;</p>` +
        `<ul><li><a href="${SITE}/docs/a.html">Fish &amp; &lt;b&gt;</a></li></ul></li></ul>`,
    );
  });

  test('updating that page changes its list alone, and it never lists itself', async () => {
    const root = folderWith(pages('a.html'));
    await generate(root, '--format', 'html');
    const styled = read(root, 'sitemap.html').replace('<main>', '<header>Ours</header><main>').replaceAll('\n', '\r\n');
    write(root, { 'sitemap.html': styled });
    const before = snapshot(root);
    await generate(root, '--format', 'html');
    expect(snapshot(root)).toEqual(before);
    write(root, pages('b.html'));
    expect((await attempt(root, '--format', 'html', '--check')).status).toBe(1);
    await generate(root, '--format', 'html');
    expect(read(root, 'sitemap.html').replace(/ *<li>.*b\.html.*\r\n/, '')).toBe(styled);
    expect(read(root, 'sitemap.html')).toContain('b.html');
  });

  test.each([
    ['map.html', '<p>By hand</p>'],
    ['notes.txt', 'Buy milk\n'],
    ['pom.xml', '<project/>'],
  ])('%s, which is not ours, is replaced only on request', async (name, text) => {
    const root = folderWith({ ...three, [name]: text });
    expect(await refusal(root, '--base-url', SITE, '--out', name)).toContain('--overwrite');
    await generate(root, '--out', name, '--overwrite');
    expect(read(root, name)).toContain(`${SITE}/a.html`);
  });
});

test.each([2 ** 20 - 1, 2 ** 20, 2 ** 21 + 1])('a page of %i bytes is read from its start to its end', async (size) => {
  const sized = (head: string, end: string) => page(head, ' '.repeat(size - page(head, end).length) + end);
  const root = folderWith({
    'index.html': sized('', ''),
    'early.html': sized(NOINDEX, ''),
    'late.html': sized('', NOINDEX),
  });
  await generate(root);
  expect(pathsIn(root)).toEqual(['/']);
});

test('in a folder of partials, only a whole page is listed', async () => {
  const root = folderWith({
    'partials/head.html': '<meta charset="utf-8"><link rel="stylesheet" href="/s.css">',
    'partials/header.html': '<!doctype html><html><head><title>Shop</title></head><body><header>Menu</header>',
    'partials/acrylic.html': '<!doctype html><html><head><title>Dentures</title></head><body>Prices</body></html>',
  });
  await generate(root);
  expect(pathsIn(root)).toEqual(['/partials/acrylic.html']);
});
