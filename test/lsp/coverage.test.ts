import { expect, test } from 'vitest';
import { OVERVIEW_SUMMARY, STATUS } from '../../server/src/protocol/messages';
import { cli } from '../support/files';
import { startServer, until } from '../support/lsp';
import { page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const listOf = (...paths: string[]) => urlset(paths.map((path) => url(SITE + path)).join(''));
const PAGES = { 'index.html': page(), 'a.html': page(), 'sitemap.config.json': '{ "routes": ["shop/**"] }' };

test.each([
  ['all', PAGES, ['/', '/a.html'], /^Compared 2 URLs with the site\.$/],
  ['some', PAGES, ['/', '/a.html', '/shop/1'], /^Compared 2 of 3 URLs with the site\. 1 URL .*routes/],
  ['none', {}, ['/', '/a.html'], /^Compared 0 of 2 URLs with the site\. 2 URLs .*"root"/],
])(
  'where %s of the URLs are compared, the status, the overview and both reports say so',
  async (_, pages, paths, says) => {
    const text = listOf(...paths);
    const server = await startServer({
      files: { ...pages, 'sitemap.xml': text },
      initializationOptions: { hasCommands: true },
    });
    const line = (await cli(server.root, 'check')).stdout.trimEnd().split('\n').at(-1) ?? '';
    expect(line).toMatch(says);
    expect((await cli(server.root, 'check', '--format', 'html')).stdout.replaceAll('&quot;', '"')).toContain(line);

    const { textDocument } = await server.open('sitemap.xml', text);
    const shown = () => server.paramsOf(STATUS).map(({ status }) => status.coverage.join(' '));
    await until(() => expect(shown().at(-1)).toBe(line));
    expect(shown().filter((each) => each !== '' && each !== line)).toEqual([]);
    expect(await server.request(OVERVIEW_SUMMARY, { ...textDocument, filter: {} })).toMatchObject({ coverage: line });
  },
);

test('the overview of an index sums up its parts', async () => {
  const parts = { 'a.xml': listOf('/', '/shop/1'), 'b.xml': listOf('/a.html', '/shop/2') };
  const server = await startServer({
    files: { ...PAGES, ...parts, 'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml`) },
  });
  const summary = () => server.request(OVERVIEW_SUMMARY, { uri: server.uriOf('sitemap.xml'), filter: {} });
  await until(async () => expect((await summary()).coverage).toMatch(/^Compared 2 of 4 URLs with the site\. 2 URLs /));
});
