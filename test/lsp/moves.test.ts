import { expect, test } from 'vitest';
import { startServer, withTextEdits } from '../support/lsp';
import { PAGES, pagesAnd } from '../support/site';
import { EXTENSIONS, listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

type Files = Record<string, string | Buffer>;

/** The closed files that the move would edit, with their text as an editor would then show it. */
async function afterMove(files: Files, from: string, to?: string) {
  const server = await startServer({ files });
  const edit = await (to
    ? server.request('workspace/willRenameFiles', { files: [{ oldUri: server.uriOf(from), newUri: server.uriOf(to) }] })
    : server.request('workspace/willDeleteFiles', { files: [{ uri: server.uriOf(from) }] }));
  return Object.fromEntries(
    Object.entries(files).flatMap(([name, text]) => {
      const edits = edit?.changes[server.uriOf(name)];
      return edits ? [[name, withTextEdits(String(text).replace('\uFEFF', ''), edits)]] : [];
    }),
  );
}

test.each([
  ['/c.html', 'c.html', 'fish & thé.html', '/fish%20&amp;%20th%C3%A9.html'],
  ['/c', 'c.html', 'b/d.html', '/b/d'],
  ['/c/?page=2', 'c.html', 'd.html', '/d/?page=2'],
  ['/c/index.html', 'c/index.html', 'd/index.html', '/d/index.html'],
  ['/c/', 'c/index.html', 'd.html', '/d.html'],
  ['/c.html', 'c.html', 'c/index.html', '/c/'],
  ['/c', 'c.html', 'C.html', '/C'],
])('%s follows %s to %s', async (path, from, to, expected) => {
  const files = { ...PAGES, [from]: page(), 'sitemap.xml': pagesAnd(path) };
  expect(await afterMove(files, from, to)).toEqual({ 'sitemap.xml': pagesAnd(expected) });
});

test.each([undefined, 'c.html.bak', '../c.html'])('a page that goes to %s loses its entry', async (to) => {
  const files = { ...PAGES, 'c.html': page(), 'sitemap.xml': pagesAnd('/c') };
  expect(await afterMove(files, 'c.html', to)).toEqual({ 'sitemap.xml': pagesAnd() });
});

test('a URL that is still answered stays', async () => {
  const files = { ...PAGES, 'c.html': page(), 'b.html': page(), 'sitemap.xml': pagesAnd('/c') };
  expect(await afterMove(files, 'c.html', 'c/index.html')).toEqual({});
  expect(await afterMove(files, 'b')).toEqual({});
});

test('a folder takes its pages, links and images along, but no route and no namesake', async () => {
  const link = (folder: string) => `<xhtml:link rel="alternate" hreflang="de" href="${SITE}/${folder}/"/>`;
  const image = (folder: string) => `<image:image><image:loc>${SITE}/${folder}/fern.png</image:loc></image:image>`;
  const others = url(`${SITE}/b/search`) + url(`${SITE}/bb.html`);
  const sitemap = (extras: string, entry: string) => urlset(url(`${SITE}/`, extras) + entry + others, EXTENSIONS);
  const files = { ...PAGES, 'bb.html': page(), 'sitemap.xml': sitemap(link('b') + image('b'), url(`${SITE}/b/`)) };
  expect(await afterMove(files, 'b', 'de')).toEqual({
    'sitemap.xml': sitemap(link('de') + image('de'), url(`${SITE}/de/`)),
  });
  expect(await afterMove(files, 'b')).toEqual({ 'sitemap.xml': sitemap(image('b'), '') });
});

test('the parts of an index are edited, also on one line after a byte order mark', async () => {
  const oneLine = (xml: string) => xml.replaceAll('\n', '');
  const index = sitemapIndex(`${SITE}/maps/pages.xml`);
  const files = { ...PAGES, 'sitemap.xml': index, 'maps/pages.xml': `\uFEFF${oneLine(pagesAnd())}` };
  expect(await afterMove(files, 'b', 'c')).toEqual({ 'maps/pages.xml': oneLine(listing('/', '/a.html', '/c/')) });
});

test('nothing is offered for another site’s sitemap, for the site’s own folder, or for a file that is not UTF-8', async () => {
  expect(await afterMove({ ...PAGES, 'sitemap.xml': listing('/x', '/y') }, 'index.html')).toEqual({});
  expect(await afterMove({ 'dist/a.html': page(), 'dist/sitemap.xml': listing('/a') }, 'dist')).toEqual({});
  expect(await afterMove({ ...PAGES, 'sitemap.xml': Buffer.from(pagesAnd('/thé'), 'latin1') }, 'a.html')).toEqual({});
});

test('a page that takes the URL of a stale entry is listed once', async () => {
  const edited = await afterMove({ ...PAGES, 'sitemap.xml': pagesAnd('/c.html') }, 'a.html', 'c.html');
  expect(edited['sitemap.xml']).toBe(listing('/', '/c.html', '/b/'));
});

test('the page for visitors follows a rename and a deletion', async () => {
  const linking = (...paths: string[]) =>
    page(
      '',
      `<nav id="site-map-pages"><ul>\n${paths.map((path) => `<li><a href="https://shop.test${path}">A</a></li>\n`).join('')}</ul></nav>`,
    );
  const files = { ...PAGES, 'sitemap.xml': pagesAnd(), 'sitemap.html': linking('/', '/a.html') };
  expect((await afterMove(files, 'a.html', 'c.html'))['sitemap.html']).toBe(linking('/', '/c.html'));
  expect((await afterMove(files, 'a.html'))['sitemap.html']).toBe(linking('/'));
});

test('an open sitemap is edited as it stands', async () => {
  const server = await startServer({ files: { ...PAGES, 'pages.xml': listing('/') } });
  const sitemap = await server.open('pages.xml', pagesAnd());
  const edit = await server.request('workspace/willDeleteFiles', { files: [{ uri: server.uriOf('a.html') }] });
  expect(sitemap.textAfter(edit.changes[sitemap.textDocument.uri])).toBe(listing('/', '/b/'));
});
