import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, write } from '../support/files';
import { startServer, until, withTextEdits } from '../support/lsp';
import { listing, SITE, url, urlset } from '../support/sitemaps';
import { COMPONENT, each, manifest, NEXT, reactRoutes, under } from './support';

const SITEMAP = 'public/sitemap.xml';

test('a dead URL gets the nearest route, and a saved route is offered', async () => {
  const server = await startServer({ files: NEXT });
  const sitemap = await server.open(SITEMAP, listing('/', '/abuot'));
  await until(async () => expect(await sitemap.rules()).toContain('missing-page'));
  expect(await sitemap.resultOf((await sitemap.actions('/abuot'))[0])).toBe(listing('/', '/about'));

  write(server.root, { 'app/pricing/page.tsx': COMPONENT });
  await server.touch('app/pricing/page.tsx');
  await until(() => expect(server.messagesOf(SITEMAP)?.join()).toContain('/pricing'));
});

test('a change to the router shows in the open sitemap', async () => {
  const server = await startServer({ files: reactRoutes('<Route path="a" element={<A />} />') });
  const sitemap = await server.open(SITEMAP, listing('/', '/a', '/b'));
  await until(async () => expect(await sitemap.rules()).toEqual(['missing-page']));
  write(server.root, reactRoutes('<Route path="a" element={<A />} /><Route path="b" element={<A />} />'));
  await server.touch('src/App.tsx');
  await until(async () => expect(await sitemap.rules()).toEqual([]));
});

test('a server beside the app may answer a URL, and a router by hash is named as the cause', async () => {
  const files = {
    ...under('client', reactRoutes('', '<HashRouter />;')),
    'package.json': manifest('express'),
    'index.js': "app.get('/blog/:slug', render);",
  };
  const server = await startServer({ files });
  await server.open(`client/${SITEMAP}`, listing('/', '/blog/ferns', '/team'));
  await until(() =>
    expect(server.messagesOf(`client/${SITEMAP}`)).toEqual([expect.stringMatching(/^"\/team" .* after a "#"/)]),
  );
});

test('hover, Go to Definition and completion know the routes', async () => {
  const routes = '<Route path="about" element={<About />} />\n<Route path="p/:id" /><Route path="help" />';
  const server = await startServer({
    files: reactRoutes(routes, "import About from './About';", { 'src/About.tsx': COMPONENT }),
  });
  const { textDocument, rangeOf, position } = await server.open(
    SITEMAP,
    urlset(url(`${SITE}/about`) + url(`${SITE}/p/7`) + url('¦')),
  );
  const ask = (method: string, part: string) =>
    server.request(`textDocument/${method}`, { textDocument, position: rangeOf(part).start });
  await until(async () => expect((await ask('hover', '/about')).contents.value).toContain('src/About.tsx'));
  expect(JSON.stringify(await ask('definition', '/about'))).toContain('src/About.tsx');
  expect(JSON.stringify(await ask('definition', '/p/7'))).toMatch(/src\/App\.tsx.*"line":2/);
  const offered = await server.request('textDocument/completion', { textDocument, position });
  expect((offered.items ?? offered).map(({ label }) => label)).toEqual(['/', '/help']);
});

test.each<[string, string | undefined, string[]]>([
  ['app/about', 'app/team', ['/team', '/blog/ferns?page=2', '/help']],
  ['app/about', 'app/(site)/about', []],
  ['app/about/page.tsx', 'app/about/page.jsx', []],
  ['app/about/page.tsx', 'app/about/old.tsx', ['/blog/ferns?page=2', '/help']],
  ['app/about', undefined, ['/blog/ferns?page=2', '/help']],
  ['app/blog', 'app/news', ['/about', '/news/ferns?page=2', '/help']],
  ['app/blog/[slug]', 'app/blog/[id]', []],
  ['pages/help.tsx', 'pages/faq/index.tsx', ['/about', '/blog/ferns?page=2', '/faq']],
  ['pages/help.tsx', 'app/help/page.tsx', []],
])('moving %s to %s', async (from, to, expected) => {
  const text = listing('/', '/about', '/blog/ferns?page=2', '/help');
  const files = { ...NEXT, ...each(COMPONENT, 'app/blog/[slug]/page.tsx', 'pages/help.tsx'), [SITEMAP]: text };
  const server = await startServer({ files });
  const edit = await (to
    ? server.request('workspace/willRenameFiles', { files: [{ oldUri: server.uriOf(from), newUri: server.uriOf(to) }] })
    : server.request('workspace/willDeleteFiles', { files: [{ uri: server.uriOf(from) }] }));
  const after = withTextEdits(text, edit?.changes[server.uriOf(SITEMAP)] ?? []);
  expect(after).toBe(expected.length > 0 ? listing('/', ...expected) : text);
});

test('a saved route is added by itself', async () => {
  const server = await startServer({ files: { ...NEXT, 'app/help/page.tsx': COMPONENT, [SITEMAP]: listing('/') } });
  await server.run('updateForPage', 'app/help/page.tsx', {});
  expect(read(server.root, SITEMAP).match(/(?<=test)\/\w*/g)).toEqual(['/', '/help']);
});

test('a project in a subfolder is the site to update', async () => {
  const server = await startServer({
    files: under('web', { ...reactRoutes('<Route path="a" />'), [SITEMAP]: listing('/') }),
  });
  expect(await server.run('findSites', undefined, {})).toMatchObject([
    { uri: server.uriOf('web'), pageCount: 2, hasSitemap: true },
  ]);
  await server.run('update', undefined, {});
  expect(read(server.root, 'web', SITEMAP)).toContain(`${SITE}/a<`);
});

test('the fix for a sitemap that is not published moves it byte for byte, and Undo moves it back', async () => {
  const text = `\uFEFF${listing('/', '/about').replaceAll('\n', '\r\n')}`;
  const server = await startServer({ files: { ...NEXT, 'sitemap.xml': text } });
  const sitemap = await server.open('sitemap.xml', text.slice(1));
  await until(async () => expect(await sitemap.rules()).toEqual(['sitemap-not-published']));
  await sitemap.close();
  const { undoId } = await server.run('moveToPublic', 'sitemap.xml', {});
  expect([read(server.root, SITEMAP), existsSync(join(server.root, 'sitemap.xml'))]).toEqual([text, false]);
  await server.run('undo', undefined, { undoId });
  expect([read(server.root, 'sitemap.xml'), existsSync(join(server.root, SITEMAP))]).toEqual([text, false]);
});
