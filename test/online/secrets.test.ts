import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withoutPasswords } from '../../server/src/base/words';
import { cli, folderWith, read } from '../support/files';
import { startServer } from '../support/lsp';
import { page, SITE, url, urlset } from '../support/sitemaps';
import { listing, site } from './support';

const HEADER = ['--header', 'X-Key: hush'];
const gotHeader = ({ requests }) => requests.some(({ headers }) => headers['x-key'] === 'hush');
const listOf = (...locs: string[]) => urlset(locs.map((loc) => url(loc)).join(''));

/** The name and the text of every file. */
function everythingIn(root: string) {
  const names = readdirSync(root, { recursive: true }).map(String);
  return names.map((name) => name + (statSync(join(root, name)).isFile() ? read(root, name) : '')).join('\n');
}

describe('a header', () => {
  test('goes to the site, though most of the removed URLs are a partner’s', async () => {
    const [ours, partner] = [await site(), await site()];
    const cwd = folderWith({
      'old.xml': listOf(`${partner.origin}/`, `${partner.origin}/b`, `${ours.origin}/kept`, `${ours.origin}/a`),
      'new.xml': listOf(`${ours.origin}/kept`),
    });
    await cli(cwd, 'diff', 'old.xml', 'new.xml', '--online', ...HEADER);
    expect([gotHeader(ours), gotHeader(partner), partner.paths()]).toEqual([
      true,
      false,
      expect.arrayContaining(['/b']),
    ]);
  });

  test('goes to the origin whose home page is listed with another, and nowhere if that leaves a doubt', async () => {
    const [ours, partner] = [await site(), await site()];
    const theirs = [`${partner.origin}/a`, `${partner.origin}/b`];
    const cwd = folderWith({
      'doubt.xml': listOf(...theirs, `${ours.origin}/a`),
      'link.xml': listOf(`${partner.origin}/`, `${ours.origin}/a`),
      'home.xml': listOf(...theirs, `${ours.origin}/`, `${ours.origin}/a`),
    });
    for (const name of ['doubt.xml', 'link.xml']) {
      const refused = await cli(cwd, 'check', name, '--online', ...HEADER);
      expect([refused.status, refused.stderr, ours.requests]).toEqual([2, expect.stringContaining('--base-url'), []]);
    }
    await cli(cwd, 'check', 'home.xml', '--online', ...HEADER);
    expect([gotHeader(ours), gotHeader(partner)]).toEqual([true, false]);
  });

  test('goes to no server that would stand in for a guessed origin', async () => {
    const [ours, partner, local] = [await site(), await site(), await site()];
    const cwd = folderWith({ 'sitemap.xml': listOf(`${partner.origin}/a`, `${partner.origin}/b`, `${ours.origin}/a`) });
    for (const flags of [HEADER, []]) {
      const { status, stderr } = await cli(cwd, 'check', '--online', '--served-at', local.origin, ...flags);
      expect([status, stderr, local.requests]).toEqual([2, expect.stringContaining('--base-url'), []]);
    }
  });

  test('is refused where a folder holds two sites', async () => {
    const [a, b] = [await site(), await site()];
    const filesOf = (name, { origin }) => ({
      [`${name}/sitemap.xml`]: listing(origin, '/'),
      [`${name}/sitemap.config.json`]: JSON.stringify({ baseUrl: origin }),
    });
    const { status, stderr } = await cli(
      folderWith({ ...filesOf('a', a), ...filesOf('b', b) }),
      'check',
      '--online',
      ...HEADER,
    );
    expect([status, stderr, a.requests, b.requests]).toEqual([2, expect.stringContaining('goes to one site'), [], []]);
  });

  test('goes to the first of two addresses alone', async () => {
    const routes = { '/sitemap.xml': listing(SITE, '/') };
    const [a, b] = [await site(routes), await site(routes)];
    await cli(folderWith(), 'check', `${a.origin}/sitemap.xml`, `${b.origin}/sitemap.xml`, ...HEADER);
    expect([gotHeader(a), gotHeader(b), b.paths()[0]]).toEqual([true, false, '/sitemap.xml']);
  });

  test('for the staging server does not go to the deployed sitemap that it is compared with', async () => {
    const [deployed, staging] = [await site({ '/sitemap.xml': listing(SITE, '/', '/a') }), await site()];
    const cwd = folderWith({ 'sitemap.xml': listing(SITE, '/') });
    const flags = ['--online', '--served-at', staging.origin, ...HEADER];
    await cli(cwd, 'diff', `${deployed.origin}/sitemap.xml`, 'sitemap.xml', ...flags);
    expect([gotHeader(deployed), gotHeader(staging)]).toEqual([false, true]);
  });
});

describe('a password', () => {
  const filesFor = (origin: string) => ({
    'sitemap.xml': listing(origin, '/', '/a'),
    'index.html': page(),
    'pages.csv': 'url\n/a\n',
  });

  test.each([
    'edit sitemap.xml --from ORIGIN --to SECRET/new',
    'edit sitemap.xml --from SECRET --to https://other.test',
    'split SECRET/s.xml',
    'split sitemap.xml --max-urls 1 --base-url SECRET',
    'split sitemap.xml --max-urls 1 --out SECRET/s.xml',
    'convert pages.csv --out new.xml --base-url SECRET',
    'generate . --overwrite --base-url SECRET',
    'generate SECRET --base-url SECRET',
    'generate . --out SECRET/s.xml',
    'generate BARE',
    'check BARE/sitemap.xml',
    'check --root SECRET',
    'check --format SECRET',
    'check --bse-url=SECRET',
    'check --format json --online --served-at SECRET --base-url SECRET/docs',
    'diff BARE/s.xml sitemap.xml',
    'submit sitemap.xml --dry-run --endpoint SECRET --base-url SECRET',
  ])('reaches no file or message in: %s', async (line) => {
    const { origin } = await site({ '/': page() });
    const secret = origin.replace('//', '//me:hush@');
    const cwd = folderWith(filesFor(origin));
    const args = line.replaceAll('SECRET', secret).replace('BARE', secret.slice(7)).replace('ORIGIN', origin);
    const { stdout, stderr } = await cli(cwd, ...args.split(' '));
    expect(stdout + stderr + everythingIn(cwd)).not.toMatch(/hush|internal error/);
  });

  test('in a sitemap’s own URL reaches no report of a comparison', async () => {
    const cwd = folderWith({ 'old.xml': listOf('https://me:hush@shop.test/a'), 'new.xml': listing(SITE, '/') });
    expect((await cli(cwd, 'diff', 'old.xml', 'new.xml', '--format', 'json')).stdout).toContain('me:****@shop.test/a');
  });

  test('reaches no file, result or message of the editor’s commands, from an option or a setting', async () => {
    const { origin } = await site({ '/': page() });
    const secret = origin.replace('//', '//me:hush@');
    const settings = { baseUrl: secret, servedAt: secret, maxPages: secret };
    const server = await startServer({ files: filesFor(origin), settings });
    const optionSets = [
      { url: secret, against: secret, from: origin, to: `${secret}/new`, endpoint: secret, sources: [secret] },
      { baseUrl: secret, servedAt: secret, sources: [secret] },
      { out: `${secret}/s.xml` },
      { root: secret },
    ];
    const said: unknown[] = [];
    for (const id of server.capabilities.executeCommandProvider.commands) {
      for (const options of optionSets) {
        const running = server.run(id.replace('sitemap.server.', ''), 'sitemap.xml', options);
        said.push(id, await running.catch(({ message, data }) => [message, data]));
      }
    }
    said.push(...['window/showMessage', 'window/logMessage', 'workspace/applyEdit'].map(server.paramsOf));
    expect(JSON.stringify(said) + everythingIn(server.root)).not.toMatch(/.{0,80}hush/);
  });

  test.each([
    ['https://me:hu/sh@a.test/', 'https://me:*****@a.test/'],
    ['"https://me:hu sh@a.test"', '"https://me:*****@a.test"'],
    ['https://me:hu@sh@a.test/@ann', 'https://me:*****@a.test/@ann'],
    ['/work/https:/me:hush@a.test', '/work/https:/me:****@a.test'],
    ['no file me:hush@a.test/s.xml', 'no file me:****@a.test/s.xml'],
    ...['https://a.test:8080/@ann', 'mailto:ann@a.test', 'HEAD:sites/@a/s.xml', 'https://a.test/b:c@d'].map((text) => [
      text,
      text,
    ]),
  ])('in %s is shown as %s', (text, shown) => {
    expect(withoutPasswords(text)).toBe(shown);
  });
});

test('the value of a mistyped flag is not repeated', async () => {
  const { status, stderr } = await cli(folderWith(), 'check', "--heder=X-Key: it's hush");
  expect([status, stderr.split('\n')[0]]).toEqual([2, "error: unknown option '--heder'"]);
});
