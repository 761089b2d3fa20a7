/** What `diff` says became of a removed URL. */

import { expect, test } from 'vitest';
import { site } from '../online/support';
import { folderWith } from '../support/files';
import { listing, page } from '../support/sitemaps';
import { answer, redirect } from '../support/web';
import { diffIn } from './support';

const outcomes = ({ removed }) => Object.fromEntries(removed.map(({ url, outcome }) => [url, outcome]));

test('comes from the build’s pages', async () => {
  const root = folderWith({
    'old.xml': listing('/', '/refresh/', '/slow/', '/live/', '/gone/', '/app/x'),
    'dist/sitemap.xml': listing('/', '/new/'),
    'dist/index.html': page(),
    'dist/new/index.html': page(),
    'dist/live/index.html': page(),
    'dist/refresh/index.html': page('<meta http-equiv="refresh" content="0; url=/new/">'),
    'dist/slow/index.html': page('<meta http-equiv="refresh" content="5; url=/new/">'),
  });
  expect(outcomes(await diffIn(root, 'old.xml', 'dist/sitemap.xml', '--routes', 'app/**'))).toEqual({
    '/refresh/': 'moved',
    '/slow/': 'redirected',
    '/live/': 'live',
    '/gone/': 'gone',
    '/app/x': 'unknown',
  });
});

test('comes from the host’s redirects', async () => {
  const root = folderWith({
    'old.xml': listing('/', '/moved', '/twice', '/for-now', '/home', '/astray'),
    'dist/sitemap.xml': listing('/', '/new/'),
    'dist/index.html': page(),
    'dist/new/index.html': page(),
    'dist/live/index.html': page(),
    'dist/_redirects': '/moved /new/ 301\n/twice /moved 308\n/for-now /new/ 302\n/home / 301\n/astray /live/ 301\n',
  });
  expect((await diffIn(root, 'old.xml', 'dist/sitemap.xml')).removed).toEqual([
    { url: '/moved', outcome: 'moved', status: 301, target: '/new/' },
    { url: '/twice', outcome: 'moved', status: 308, target: '/new/' },
    { url: '/for-now', outcome: 'redirected', status: 302, target: '/new/' },
    { url: '/home', outcome: 'redirected', status: 301, target: '/' },
    { url: '/astray', outcome: 'redirected', status: 301, target: '/live/' },
  ]);
});

test('is not told by a folder of assets', async () => {
  const root = folderWith({
    'old.xml': listing('/', '/a', '/b'),
    'www/sitemap.xml': listing('/', '/a'),
    'www/404.html': page(),
  });
  expect(outcomes(await diffIn(root, 'old.xml', 'www/sitemap.xml'))).toEqual({ '/b': 'unknown' });
});

test('is no move behind a login, and is one from an old name of the home page', async () => {
  const live = await site({
    '/': page(),
    '/login': page('', 'Sign in'),
    '/index.php': redirect('/'),
    '/club': redirect('/in?next=/club'),
    '/in?next=/club': page('', 'Sign in'),
    '*': (response, request) =>
      (request.url?.startsWith('/shop/') ? redirect('/login') : answer(404))(response, request),
  });
  const root = folderWith({
    'old.xml': listing('/index.php', '/shop/a', '/club'),
    'new.xml': listing('/', '/login', '/in?next=/club'),
  });
  expect(outcomes(await diffIn(root, 'old.xml', 'new.xml', '--online', '--served-at', live.origin))).toEqual({
    '/index.php': 'moved',
    '/shop/a': 'redirected',
    '/club': 'redirected',
  });
});

test('comes from the site with --online, and only then', async () => {
  const live = await site({
    '/': page(),
    '/new': page(),
    '/live': page(),
    '/moved': redirect('/new'),
    '/for-now': redirect('/new', 302),
    '/via': redirect('/for-now'),
    '/broken': redirect('/listed'),
    '/closed': answer(403),
    '/gone': answer(410),
  });
  const root = folderWith({
    'old.xml': listing('/', '/moved', '/for-now', '/via', '/broken', '/live', '/gone', '/closed'),
    'new.xml': listing('/', '/new', '/listed'),
  });
  await diffIn(root, 'old.xml', 'new.xml', '--served-at', live.origin);
  expect(live.requests).toEqual([]);
  expect(outcomes(await diffIn(root, 'old.xml', 'new.xml', '--online', '--served-at', live.origin))).toEqual({
    '/moved': 'moved',
    '/for-now': 'redirected',
    '/via': 'redirected',
    '/broken': 'redirected',
    '/live': 'live',
    '/gone': 'gone',
    '/closed': 'unknown',
  });
});
