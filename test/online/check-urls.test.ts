import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../server/src/base/task';
import { HttpClient } from '../../server/src/core/http/client';
import { LiveSite } from '../../server/src/core/http/live-site';
import { checkUrls } from '../../server/src/core/operations/online/check-urls';
import { LiveFindings } from '../../server/src/core/operations/online/findings';
import { reasonOf } from '../../server/src/core/pages/indexability';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { nodeHttp } from '../../server/src/hosts/node/http';
import { page } from '../support/sitemaps';
import { answer, anyRealPath, hang, inTurn, redirect, type Route } from '../support/web';
import { manyPaths, site, unreachable } from './support';

const impatient = { send: (request) => nodeHttp.send({ ...request, timeout: 500 }) };

async function run(origin: string, paths: string[], { http = nodeHttp, task = UNWATCHED } = {}) {
  const client = new HttpClient(http, task.signal, { namedOrigins: [origin], concurrency: 4 });
  const findings = new LiveFindings(client);
  await checkUrls(
    paths.map((path) => parseUrl(origin + path)),
    new LiveSite(client, { ignoreRobots: true }),
    findings,
    task,
  );
  return findings.results;
}

/** What is found of `/a`, in words, with the origin left out of URLs. */
async function found(a: Route, others: Record<string, Route> = {}, http = nodeHttp) {
  const { origin } = await site({ '/a': a, ...others });
  const [result] = (await run(origin, ['/a'], { http })).pages;
  return result && (result.failure?.reason ?? reasonOf(result.indexability)).replaceAll(origin, '');
}

describe('a page', () => {
  test.each([
    ['a plain page', page(), undefined],
    ['its own canonical', page('<link rel="canonical" href="a#top">'), undefined],
    ['another canonical', page('<link rel="canonical" href="/b">'), 'has the canonical URL /b'],
    [
      'a Link header',
      answer(200, { link: '</x.css>; rel=preload, </b>; rel="canonical"' }),
      'has the canonical URL /b',
    ],
    ['a noindex tag', page('<META NAME="Robots" CONTENT="NOINDEX">'), 'says noindex'],
    [
      'a tag in what is no HTML',
      answer(200, { 'content-type': 'text/plain' }, '<meta name=robots content=none>'),
      undefined,
    ],
    ['a meta refresh', page('<meta http-equiv="refresh" content="0; url=/b">'), 'redirects to /b'],
    ['404', answer(404), 'answers 404 Not Found'],
    ['503', answer(503), 'answers 503 Service Unavailable'],
  ])('%s', async (_, route, expected) => {
    expect(await found(route)).toEqual(expected);
  });

  test.each([
    [['NoIndex, nofollow'], true],
    [['nofollow', 'googlebot: none'], true],
    [['unavailable_after: Friday, 25 Jun 2010 15:00:00 PST, noindex'], true],
    [['otherbot: nofollow', 'noindex'], true],
    [['otherbot: nofollow, noindex'], false],
    [['max-image-preview: none'], false],
  ])('X-Robots-Tag %j', async (lines, isNoindex) => {
    expect(await found(answer(200, { 'x-robots-tag': lines }))).toEqual(isNoindex ? 'says noindex' : undefined);
  });

  test('an endless body is read only in part', async () => {
    const endless = (response) => {
      const more = () => response.write('x'.repeat(65_536), (error) => error || more());
      response.write('<meta name="robots" content="noindex">', more);
    };
    expect(await found(endless)).toEqual('says noindex');
  });

  test.each([
    ['no answer', hang, 'it timed out after 0.5 seconds'],
    ['a body that stalls', (response) => response.write('<html>'), 'it timed out after 0.5 seconds'],
    ['a cut connection', (response) => response.destroy(), 'the connection was cut'],
    ['no HTTP', (response) => response.socket.end('\x1b[2Jhello\r\n'), 'its answer is not valid HTTP'],
    ['bad gzip', answer(200, { 'content-encoding': 'gzip' }, 'plain'), 'the gzip data is damaged'],
  ])('%s', async (name, route, cause) => {
    const reason = await found(route, {}, cause.includes('timed') ? impatient : nodeHttp);
    expect(reason).toBe(`cannot be fetched: ${cause}`);
  });
});

describe('a redirect', () => {
  test('gives the last URL, and is temporary if any step is', async () => {
    const inUtf8 = Buffer.from('/café#top').toString('latin1');
    const result = await found(redirect('b', 302), { '/b': redirect(inUtf8), '/caf%C3%A9': page() });
    expect(result).toEqual('redirects for now to /caf%C3%A9');
  });

  test.each([
    ['/gone', 'redirects (301) to "/gone", which answers 404 Not Found'],
    ['/a', 'redirects over 10 times'],
    ['file:///a', 'answers 301 with no http(s) address'],
  ])('to %s is a failure', async (target, reason) => {
    expect(await found(redirect(target))).toContain(reason);
  });

  test.each(['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])(
    'never leads to a private server as %s',
    async (host) => {
      const other = await site({ '*': page() });
      const reason = await found(redirect(`http://${host}:${other.port}/`));
      expect(reason).toContain('private address');
      expect(other.requests).toEqual([]);
    },
  );

  test('does not reach a private server through the socket of an earlier check', async () => {
    const other = await site({ '*': page() });
    const origin = `http://localhost:${other.port}`;
    await run(origin, ['/named']);
    await found(redirect(`${origin}/steered`));
    expect(other.paths()).toEqual(['/named']);
  });
});

describe('a host', () => {
  test('gets four requests at a time', async () => {
    let [open, most] = [0, 0];
    const held = [];
    const { origin, paths } = await site({
      '*': anyRealPath((response) => {
        most = Math.max(most, ++open);
        if (held.push(response) < 4) return;
        for (const each of held.splice(0)) setTimeout(() => (open--, each.end()), 10);
      }),
    });
    await run(origin, manyPaths(20));
    expect([most, paths().length]).toEqual([4, 20]);
  });

  test('is left alone for as long as Retry-After says', async () => {
    const { origin, requests } = await site({ '/a': inTurn(answer(429, { 'retry-after': '1' }), answer(200)) });
    expect((await run(origin, ['/a'])).pages).toEqual([]);
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  test.each([
    [
      'asks for a long pause',
      answer(429, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }),
      '429 Too Many Requests, and asks for a pause',
    ],
    ['always answers 429', answer(429, { 'retry-after': '0' }), 'keeps answering 429'],
    ['always answers 503', answer(503, { 'retry-after': '0' }), 'keeps answering 503'],
    ['never answers', hang, 'timed out'],
  ])('that %s is one problem', async (_, route, cause) => {
    const { origin, requests } = await site({ '*': route });
    const results = await run(origin, manyPaths(1000), { http: route === hang ? impatient : nodeHttp });
    expect([results.pages, results.unreachable.get(origin)?.skipped.size]).toEqual([[], 1000]);
    expect(results.unreachable.get(origin)?.cause).toContain(cause);
    expect(requests.length).toBeLessThan(40);
  });

  test('that cannot be connected to is one problem', async () => {
    const origin = unreachable(await site());
    const { pages, unreachable: hosts } = await run(origin, manyPaths(50_000));
    expect([pages, hosts.get(origin)?.cause]).toEqual([[], 'it does not speak HTTPS']);
  });

  test('whose pages all fail is still reachable', async () => {
    const { origin } = await site({ '*': answer(500) });
    const results = await run(origin, manyPaths(20));
    expect([results.pages.length, results.unreachable.size]).toEqual([20, 0]);
  });
});

test.each([
  ['a request', hang],
  ['a pause', answer(429, { 'retry-after': '50' })],
])('a cancel ends %s', async (_, route) => {
  const controller = new AbortController();
  const { origin, requests } = await site({
    '*': (response, request) => (route(response, request), setTimeout(() => controller.abort(), 50)),
  });
  const task = { ...UNWATCHED, signal: controller.signal };
  await expect(run(origin, manyPaths(100), { task })).rejects.toMatchObject({ name: 'AbortError' });
  expect(requests.length).toBeLessThanOrEqual(4);
});
