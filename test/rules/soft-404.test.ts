import { describe, expect, test } from 'vitest';
import { listing, manyPaths, site } from '../online/support';
import { folderWith } from '../support/files';
import { checkJsonInProcess, cliInProcess } from '../support/in-process';
import { page, SITE } from '../support/sitemaps';
import { answer, redirect, type Route } from '../support/web';

async function check(routes: Record<string, Route>, ...paths: string[]) {
  const { origin } = await site({ '/robots.txt': '', ...routes });
  const cwd = folderWith({ 'sitemap.xml': listing(SITE, ...paths) });
  const flags = ['--online', '--served-at', origin];
  const [{ problems, coverage }] = await checkJsonInProcess(cwd, ...flags);
  const found = problems.map(({ rule, url }) => `${rule} ${url.replace(SITE, '')}`);
  return { found, coverage, text: () => cliInProcess(cwd, 'check', ...flags) };
}

const home = page('', '<a href="/a">Ferns</a>');
const real = { '/': home, '/a': page('', 'Ferns like the shade.') };

describe('a URL that gets what any URL gets', () => {
  test.each<[string, Route]>([
    ['a not-found page', (response, { url }) => response.end(page('', `Die Seite ${url} gibt es nicht.`))],
    ['a not-found page that says noindex', page('<meta name="robots" content="noindex">', 'Oops')],
    ['the home page', home],
    ['a redirect to the home page', redirect('/')],
  ])('is reported where that is %s', async (_, fallback) => {
    const { found, coverage } = await check({ ...real, '*': fallback }, '/', '/a', '/gone');
    expect([found, coverage]).toMatchObject([['soft-404 /gone'], { checked: 3, unchecked: 0 }]);
  });

  test('is reported where only its own section hides its 404s', async () => {
    const products: Route = (response, { url = '' }) =>
      url.startsWith('/en/p/') ? response.end(page('', 'No such product')) : response.writeHead(404).end();
    const { found } = await check(
      { ...real, '/en/p/1': page('', 'Lady fern'), '*': products },
      '/a',
      '/en/p/1',
      '/en/p/2',
    );
    expect(found).toEqual(['soft-404 /en/p/2']);
  });

  test.each<[string, Route]>([
    ['a maintenance page', page('', 'Back in spring.')],
    ['a challenge', answer(202, {}, page('<script src="/check.js"></script>'))],
  ])('gets no all-clear behind %s', async (_, wall) => {
    const { found, text } = await check({ '*': wall }, '/', '/a');
    expect([found, (await text()).status]).toEqual([['soft-404 /a'], 1]);
  });
});

test('an app’s shell is no fault, and is not checked', async () => {
  const shell = page('<script type="module" src="/app.js"></script>', '<div id="root"></div>');
  const { found, coverage, text } = await check({ '*': shell }, '/', '/a');
  expect([found, coverage]).toMatchObject([
    [],
    { checked: 0, unchecked: 2, reasons: [expect.stringContaining('source')] },
  ]);
  expect(await text()).toMatchObject({ status: 0, stdout: expect.not.stringContaining('no problems') });
});

test('a challenge that begins half way is blamed on no page', async () => {
  let count = 0;
  const { found, coverage } = await check(
    {
      '*': (response, { url = '' }) => {
        if (++count > 12) return response.end('<title>Wait</title><meta name="robots" content="noindex">');
        return response.writeHead(url.startsWith('/p') ? 200 : 404).end(page('', url));
      },
    },
    ...manyPaths(30),
  );
  expect([found, coverage.unchecked > 15]).toEqual([[], true]);
});

test('a redirect to a login is reported, so that no fix lists the login in its place', async () => {
  const login = { '/club': redirect('/login', 302), '/login': page('', '<input type=password>') };
  expect((await check({ ...real, ...login }, '/', '/club')).found).toEqual(['soft-404 /club']);
});
