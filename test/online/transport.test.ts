/** Proxies, TLS and encodings, through the built CLI where the environment plays a part. */

import { execFileSync } from 'node:child_process';

import { join } from 'node:path';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createHttp } from '../../server/src/hosts/node/http';
import { checkJson, cli, folderWith, read } from '../support/files';
import { page } from '../support/sitemaps';
import { answer, redirect } from '../support/web';
import { listing, proxyTo, site } from './support';

function withEnvironment(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A new authority, and its certificate for `shop.test` and loopback. */
function privateAuthority() {
  const cwd = folderWith();
  const make = (name: string, ...args: string[]) =>
    execFileSync(
      'openssl',
      [
        'req',
        '-x509',
        '-nodes',
        '-newkey',
        'ec',
        '-pkeyopt',
        'ec_paramgen_curve:P-256',
        '-subj',
        `/CN=${name}`,
        '-keyout',
        `${name}.key`,
        '-out',
        `${name}.pem`,
        ...args,
      ],
      { cwd, stdio: 'ignore' },
    );
  make('authority');
  make(
    'site',
    '-CA',
    'authority.pem',
    '-CAkey',
    'authority.key',
    '-addext',
    'subjectAltName=DNS:shop.test,IP:127.0.0.1',
  );
  const tls = { key: read(cwd, 'site.key'), cert: read(cwd, 'site.pem') + read(cwd, 'authority.pem') };
  return { tls, file: join(cwd, 'authority.pem') };
}

test('a private authority is named with the way out, which works', async () => {
  const { tls, file } = privateAuthority();
  const { origin, routes } = await site({}, tls);
  routes['/sitemap.xml'] = listing(origin, '/a');
  const refused = await cli(folderWith(), 'check', `${origin}/sitemap.xml`);
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringMatching(/private authority.*NODE_EXTRA_CA_CERTS/),
  ]);
  withEnvironment({ NODE_EXTRA_CA_CERTS: file });
  expect((await cli(folderWith(), 'check', `${origin}/sitemap.xml`)).status).toBe(0);
});

test.each([
  ['br', brotliCompressSync],
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['gzip, br', (text: string) => brotliCompressSync(gzipSync(text))],
  ['UTF-8', (text: string) => text],
])('a sitemap and its page are read when sent as %s, under long headers', async (encoding, pack) => {
  const { origin, routes } = await site();
  const headers = { 'content-encoding': encoding, 'content-security-policy': 'x'.repeat(100_000) };
  routes['/sitemap.xml'] = answer(200, headers, pack(listing(origin, '/a')));
  routes['/a'] = answer(200, headers, pack(page('<meta name="robots" content="noindex">')));
  const [{ problems }] = await checkJson(
    folderWith(),
    `${origin}/sitemap.xml`,
    '--online',
    '--rule',
    'url-not-public=off',
  );
  expect(problems.map(({ rule }) => rule)).toEqual(['page-noindex']);
});

test.each([
  ['headers past the limit', answer(200, { a: 'x'.repeat(300_000) }), 'its headers are over 256 KB'],
  [
    'Brotli that unpacks past the limit',
    answer(200, { 'content-encoding': 'br' }, brotliCompressSync(Buffer.alloc(101 * 2 ** 20), { params: { 1: 2 } })),
    'holds over 100 MB',
  ],
  ['damaged Brotli', answer(200, { 'content-encoding': 'br' }, 'plain text'), 'the Brotli data is damaged'],
])('a reply with %s is refused', async (_, route, cause) => {
  const { origin } = await site({ '/sitemap.xml': route });
  expect(await cli(folderWith(), 'check', `${origin}/sitemap.xml`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('a host with an accent is still valid after thousands of requests', async () => {
  const http = createHttp();
  // Cancelled beforehand, so that nothing is looked up or sent.
  const request = {
    url: 'http://café.test/',
    mayBePrivate: true,
    maxBytes: 0,
    timeout: 1,
    signal: AbortSignal.abort(),
  };
  const outcomes = new Set();
  for (let sent = 0; sent < 20_000; sent++) outcomes.add(await http.send(request).catch(({ message }) => message));
  expect([...outcomes]).toEqual([request.signal.reason.message]);
});

describe('a proxy', () => {
  test('carries HTTP, with its password and long headers', async () => {
    const shop = await site({
      '/sitemap.xml': answer(200, { a: 'x'.repeat(50_000) }, listing('http://shop.test', '/a')),
    });
    const proxy = await proxyTo(shop, 'me:hush');
    withEnvironment({ HTTP_PROXY: proxy.origin.replace('//', '//me:hush@') });
    expect((await cli(folderWith(), 'check', 'http://shop.test/sitemap.xml')).status).toBe(0);
    expect(proxy.asked).toEqual(['http://shop.test/sitemap.xml']);
  });

  test('tunnels HTTPS', async () => {
    const { tls, file } = privateAuthority();
    const proxy = await proxyTo(await site({ '/sitemap.xml': listing('https://shop.test', '/a') }, tls));
    withEnvironment({ HTTPS_PROXY: proxy.origin.replace('http://', ''), NODE_EXTRA_CA_CERTS: file });
    expect((await cli(folderWith(), 'check', 'https://shop.test/sitemap.xml')).status).toBe(0);
    expect(proxy.asked).toEqual(['shop.test:443']);
  });

  test.each(['http', 'https'])('that refuses the password for %s is named, and the password is not', async (scheme) => {
    const proxy = await proxyTo(await site(), 'me:right');
    withEnvironment({ [`${scheme}_proxy`]: proxy.origin.replace('//', '//me:hush@') });
    const { status, stderr } = await cli(folderWith(), 'check', `${scheme}://shop.test/sitemap.xml`);
    expect([status, stderr]).toEqual([2, expect.stringContaining('the proxy wants a user name and password')]);
    expect(stderr).not.toContain('hush');
  });

  test('whose address is not valid is refused', async () => {
    withEnvironment({ HTTP_PROXY: 'ftp://me:hush@' });
    const { status, stderr } = await cli(folderWith(), 'check', 'http://shop.test/sitemap.xml');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^(?!.*hush).*proxy’s address is not valid/)]);
  });

  test('is not asked for a redirect to a private address', async () => {
    const other = await site();
    const proxy = await proxyTo(await site({ '*': redirect(`${other.origin}/sitemap.xml`) }));
    withEnvironment({ HTTP_PROXY: proxy.origin });
    expect((await cli(folderWith(), 'check', 'http://shop.test/sitemap.xml')).stderr).toContain('private address');
    expect([proxy.asked, other.requests]).toEqual([['http://shop.test/sitemap.xml'], []]);
  });

  /** Requests a name that leads to a server of ours. */
  async function requestByName(mayBePrivate: boolean, environment: Record<string, string> = {}) {
    const shop = await site({ '*': page() });
    const proxy = await proxyTo(shop);
    withEnvironment({ HTTP_PROXY: proxy.origin, ...environment });
    const http = createHttp((_, { all }, found) =>
      all ? found(null, [{ address: '127.0.0.1', family: 4 }]) : found(null, '127.0.0.1', 4),
    );
    const url = `http://inside.test:${shop.port}/`;
    const outcome = await http
      .send({ url, mayBePrivate, maxBytes: 1000, timeout: 5000, signal: new AbortController().signal })
      .then(
        ({ status }) => status,
        ({ stage }) => stage,
      );
    return { outcome, proxied: proxy.asked.length, served: shop.requests.length };
  }

  test('is passed by for the hosts of NO_PROXY', async () => {
    expect(await requestByName(true)).toEqual({ outcome: 200, proxied: 1, served: 1 });
    expect(await requestByName(true, { NO_PROXY: 'other.test, .inside.test' })).toEqual({
      outcome: 200,
      proxied: 0,
      served: 1,
    });
  });

  test.each([{}, { NO_PROXY: '*' }, { HTTP_PROXY: '' }])(
    'opens no way to a name with a private address: %j',
    async (environment) => {
      expect(await requestByName(false, environment)).toEqual({ outcome: 'withheld', proxied: 0, served: 0 });
    },
  );
});
