import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../server/src/base/task';
import { HttpClient } from '../../server/src/core/http/client';
import { LiveSite } from '../../server/src/core/http/live-site';
import { indexabilityOf } from '../../server/src/core/pages/indexability';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { Crawl } from '../../server/src/core/sources/crawl/crawl';
import { collect } from '../../server/src/core/workspace/text-file';
import { page, SITE } from '../support/sitemaps';
import { isProbe } from '../support/web';
import { RUNS, SEED } from './mutations';

const SIZE = 12;
const pathOf = (index: number) => (index === 0 ? '/' : `/p${index}`);
const SPELLINGS = [
  (path) => path,
  (path) => `.${path}#top`,
  (path) => `${SITE}${path}?utm_source=a`,
  (path) => `//shop.test${path}`,
];

const resource = fc.record({
  kind: fc.constantFrom('page', 'page', 'page', 'noindex', 'moved', 'gone', 'failing'),
  links: fc.array(fc.tuple(fc.nat(SIZE - 1), fc.constantFrom(...SPELLINGS)), { minLength: 1, maxLength: 4 }),
  delay: fc.nat(20),
});
const web = fc
  .array(resource, { minLength: SIZE, maxLength: SIZE })
  .map(([home, ...others]) => [{ ...home, kind: 'page' }, ...others]);

function serve(resources, requests: string[]) {
  return {
    async send({ url }) {
      if (isProbe(url)) return { status: 404, statusLine: '404', headers: {}, body: Buffer.alloc(0), isCut: false };
      requests.push(url);
      const { kind, links, delay } = resources[Number(new URL(url).pathname.slice(2))];
      for (let turn = 0; turn < delay; turn++) await Promise.resolve();
      const hrefs = links.map(([index, spell]) => spell(pathOf(index)));
      const html = page(
        kind === 'noindex' ? '<meta name=robots content=noindex>' : '',
        hrefs.map((href) => `<a href="${href}">`).join(''),
      );
      const status = { moved: 301, gone: 404, failing: 500 }[kind] ?? 200;
      return {
        status,
        statusLine: String(status),
        headers: { location: [pathOf(links[0][0])] },
        body: Buffer.from(html),
        isCut: false,
      };
    },
  };
}

test('a crawl finds just the pages that links lead to, asks for each once, and calls gone only what is', async () => {
  const property = fc.asyncProperty(web, fc.integer({ min: 1, max: 5 }), async (resources, concurrency) => {
    const reached = new Set([0]);
    for (const index of reached) {
      const { kind, links } = resources[index];
      for (const [target] of kind === 'moved' ? links.slice(0, 1) : kind === 'page' || kind === 'noindex' ? links : [])
        reached.add(target);
    }

    const requests: string[] = [];
    const client = new HttpClient(serve(resources, requests), UNWATCHED.signal, { namedOrigins: [], concurrency });
    const site = new LiveSite(client, { ignoreRobots: true });
    const urls = resources.map((_, index) => parseUrl(SITE + pathOf(index)));
    const settings = { folder: `${SITE}/`, maxPages: 100, usesLastModified: false, nameOption: String };
    const crawl = new Crawl(site, urls[0], await site.download(urls[0]), settings);

    const found = (await collect(crawl.pages(UNWATCHED)))
      .flat()
      .filter((each) => indexabilityOf(each).kind === 'indexable');
    const expected = [...reached].filter((index) => resources[index].kind === 'page');
    expect(found.map(({ url }) => url.path).sort()).toEqual(expected.map(pathOf).sort());
    expect(crawl.remarks.isCutShort).toBe([...reached].some((index) => resources[index].kind === 'failing'));

    expect(requests.toSorted()).toEqual([...reached].map((index) => SITE + pathOf(index)).sort());

    const ending = (index: number, hops = 0) =>
      resources[index].kind === 'moved' && hops < 10
        ? ending(resources[index].links[0][0], hops + 1)
        : resources[index].kind;
    const gone = (await crawl.lookUp(urls, UNWATCHED)).map((each) => 'absence' in each && each.absence !== 'unknown');
    expect(gone).toEqual(resources.map((_, index) => ending(index) === 'gone'));
    // An entry whose page says noindex gets a second look, and so does the start before anything goes.
    const twice = urls.filter((_, index) => resources[index].kind === 'noindex');
    const isOfStart = (href: string) => href === urls[0].href;
    const others = [...urls, ...twice].map(({ href }) => href).filter((href) => !isOfStart(href));
    expect(requests.filter((href) => !isOfStart(href)).sort()).toEqual(others.sort());
  });
  await fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 10) });
});
