import { describe, expect, test } from 'vitest';
import type { CompletionItem, TextEdit } from 'vscode-languageserver';
import { startServer } from '../support/lsp';
import { NOINDEX, PAGES, pagesAnd } from '../support/site';
import { EXTENSIONS, listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const titled = (title: string) => `<title>${title}</title>`;

async function ask(method: string, marked: string, files: Record<string, string>, name = 'sitemap.xml', settings = {}) {
  const server = await startServer({ files, settings });
  const { textDocument, position, textAfter } = await server.open(name, marked);
  return { answer: await server.request(`textDocument/${method}`, { textDocument, position }), server, textAfter };
}

describe('Go to Definition', () => {
  const alternate = `<xhtml:link rel="alternate" hreflang="de" href="${SITE}/¦b"/>`;
  test.each([
    ['a page', pagesAnd('/caf%C3%A9¦'), 'sitemap.xml', 'café.html'],
    ['an hreflang link', urlset(url(`${SITE}/`, alternate), EXTENSIONS), 'sitemap.xml', 'b/index.html'],
    ['a line of text', `${SITE}/\n${SITE}/¦a\n`, 'sitemap.txt', 'a.html'],
    ['an index’s child', sitemapIndex(`${SITE}/¦part.xml`), 'sitemap.xml', 'part.xml'],
    ['a Sitemap line', `Sitemap: ${SITE}/¦part.xml`, 'robots.txt', 'part.xml'],
    ['no file', pagesAnd('/gone¦'), 'sitemap.xml', undefined],
    ['another host', pagesAnd('https://other.test/¦a.html'), 'sitemap.xml', undefined],
  ])('%s', async (_, marked, name, target) => {
    const { answer, server } = await ask(
      'definition',
      marked,
      { ...PAGES, 'café.html': '', 'part.xml': listing('/') },
      name,
    );
    expect(answer?.[0].uri).toBe(target && server.uriOf(target));
  });

  test('a URL that the host redirects leads to the rule', async () => {
    const { answer, server } = await ask('definition', pagesAnd('/was¦'), {
      ...PAGES,
      _redirects: '# Moved\n/was /b/ 301',
    });
    expect(answer).toMatchObject([{ uri: server.uriOf('_redirects'), range: { start: { line: 1 } } }]);
  });
});

describe('hover', () => {
  test.each([
    [titled('Ferns'), '**Ferns**\n\n`c.html` is indexable.'],
    [titled('[x](command:y) &lt;b>'), '**\\[x\\]\\(command\\:y\\) \\<b\\>**'],
    [NOINDEX, 'not indexable: it says noindex.'],
    [page('<link rel="canonical" href="/a">'), `it has the canonical URL \`${SITE}/a\`.`],
    [page('<meta http-equiv="refresh" content="0;url=/a">'), `it redirects to \`${SITE}/a\`.`],
  ])('%s', async (content, expected) => {
    const { answer } = await ask('hover', pagesAnd('/¦c'), { ...PAGES, 'c.html': content });
    expect(answer.contents.value).toContain(expected);
  });

  test.each([
    ['/gone¦', 'This URL has no file.'],
    ['/shop/¦ferns', 'This URL may be served by a rule in \\_redirects.'],
  ])('%s, which is no page', async (path, expected) => {
    const { answer } = await ask('hover', pagesAnd(path), {
      ...PAGES,
      _redirects: '/shop/* https://app.test/:splat 200',
    });
    expect(answer.contents.value).toContain(expected);
  });

  test('a blocked page', async () => {
    const { answer } = await ask('hover', pagesAnd('/¦c'), {
      ...PAGES,
      'c.html': page(),
      'robots.txt': 'User-agent: *\nDisallow: /c',
    });
    expect(answer.contents.value).toContain('it is blocked by line 2 of robots.txt');
  });
});

describe('completion', () => {
  const FILES = { ...PAGES, 'r&d.html': titled('Research'), 'thanks.html': NOINDEX };
  async function results(
    ...question: [marked: string, files: Record<string, string>, name?: string, settings?: object]
  ) {
    const { answer, textAfter } = await ask('completion', ...question);
    return (answer as CompletionItem[]).map(({ textEdit }) => textAfter([textEdit as TextEdit]));
  }

  test.each(['¦', 'https://sh¦', '/r¦est'])(
    '<loc>%s</loc> offers the indexable pages not yet listed',
    async (typed) => {
      expect(await results(pagesAnd(typed), FILES)).toEqual([pagesAnd('/r&amp;d.html')]);
    },
  );

  test('a page shows by its path and title, and is found by its whole address', async () => {
    const { answer } = await ask('completion', pagesAnd('¦'), { ...PAGES, 'thé.html': titled('Tea') });
    expect(answer).toMatchObject([{ label: '/thé.html', detail: 'Tea', filterText: `${SITE}/th%C3%A9.html Tea` }]);
  });

  test('it closes an open <loc>', async () => {
    expect(await results(pagesAnd('¦').replace('¦</loc>', '¦'), FILES)).toContain(pagesAnd('/r&amp;d.html'));
  });

  test('the first URL takes its host from baseUrl', async () => {
    const offered = await results(listing('https://s¦'), PAGES, 'sitemap.xml', { baseUrl: SITE, urlStyle: 'clean' });
    expect(offered).toEqual([listing('/a'), listing('/b/'), listing('/')]);
  });

  test('a text sitemap has no escapes', async () => {
    const kept = `${SITE}/\n${SITE}/a\n${SITE}/b\n`;
    expect(await results(`${kept}¦`, FILES, 'sitemap.txt')).toEqual([`${kept}${SITE}/r&d`]);
  });

  test('an image is no page', async () => {
    const image = '<image:image><image:loc>¦</image:loc></image:image>';
    expect(await results(urlset(url(`${SITE}/`, image), EXTENSIONS), FILES)).toEqual([]);
  });

  test.each(['¦', 'site¦', 'Sitemap:¦', 'Sitemap: htt¦ps'])('robots.txt completes %j', async (line) => {
    const offered = await results(`User-agent: *\n${line}\n`, { 'sitemap.xml': listing('/') }, 'robots.txt');
    expect(offered).toEqual([`User-agent: *\nSitemap: ${SITE}/sitemap.xml\n`]);
  });

  test.each(['Disallow: ¦', '# ¦', `Sitemap: ${SITE}/sitemap.xml\n¦`])('but not %j', async (text) => {
    expect(await results(text, { 'sitemap.xml': listing('/') }, 'robots.txt')).toEqual([]);
  });
});

test.each([
  ['sitemap.xml', sitemapIndex(`${SITE}/here.xml`, `${SITE}/away.xml`)],
  ['robots.txt', `Sitemap: ${SITE}/here.xml\nSitemap: ${SITE}/away.xml\nSitemap: file:///etc/a.xml`],
])('a link in %s leads to the local file, or else to the web', async (name, text) => {
  const { answer, server } = await ask('documentLink', text, { 'here.xml': listing('/') }, name);
  expect(answer.map(({ target }) => target)).toEqual([server.uriOf('here.xml'), `${SITE}/away.xml`]);
});
