import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { siteOf } from '../support/site';
import { page, SITE } from '../support/sitemaps';
import { RUNS, SEED } from './mutations';

const OPTIONS = { seed: SEED, numRuns: RUNS };
const HOSTS = ['cloudflare-pages', 'netlify', 'vercel'];
const segments = (...choices: string[]) => fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 3 });
const urlOf = (parts: string[], ending = '') => parseUrl(`${SITE}/${parts.join('/')}${ending}`);

test('the rule that redirects is the first that matches, segment by segment', async () => {
  const source = fc.record({ parts: segments('a', 'b', 'ab', ':'), hasSplat: fc.boolean() });
  let redirected = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(source, { maxLength: 8 }), segments('a', 'b', 'ab'), async (sources, asked) => {
      const written = (splat: string) =>
        sources.map(({ parts, hasSplat }) =>
          ['', ...parts.map((part, at) => (part === ':' ? `:p${at}` : part)), ...(hasSplat ? [splat] : [])].join('/'),
        );
      /** `fewest` is how many segments a splat must stand for. */
      const expected = (fewest: number) =>
        sources.findIndex(
          ({ parts, hasSplat }) =>
            (hasSplat ? asked.length >= parts.length + fewest : asked.length === parts.length) &&
            parts.every((part, at) => part === ':' || part === asked[at]),
        );
      const files = {
        _redirects: written('*')
          .map((from, index) => `${from} https://other.test/${index} 301\n`)
          .join(''),
        'vercel.json': JSON.stringify({
          redirects: written(':rest*').map((from, index) => ({
            source: from,
            destination: `https://other.test/${index}`,
          })),
        }),
      };
      const answers = await Promise.all(
        HOSTS.map(async (hosting) => (await siteOf(files, { hosting })).resolve(urlOf(asked))),
      );
      expect(answers.map((each) => (each.kind === 'redirect' ? Number(each.target.path.slice(1)) : -1))).toEqual(
        [1, 0, 0].map(expected),
      );
      if (expected(1) >= 0) redirected++;
    }),
    OPTIONS,
  );
  expect(redirected).toBeGreaterThan(RUNS / 10);
});

test('without rules, every respelling of a page ends at a file', async () => {
  const stem = segments('a', 'v1.2', 'é');
  const [fileEnding, urlEnding] = [
    fc.constantFrom('.html', '/index.html'),
    fc.constantFrom('', '/', '.html', '/index', '/index.html'),
  ];
  const host = fc.record({ hosting: fc.constantFrom('github-pages', ...HOSTS), trailingSlash: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(
      host,
      stem,
      fc.array(fileEnding),
      urlEnding,
      async ({ hosting, trailingSlash }, parts, endings, ending) => {
        const files = Object.fromEntries(endings.map((each) => [parts.join('/') + each, page()]));
        const site = await siteOf(
          { ...files, 'vercel.json': JSON.stringify({ cleanUrls: true, trailingSlash }) },
          { hosting },
        );
        const answer = site.resolve(urlOf(parts, ending));
        const next =
          answer.kind === 'redirect' ? answer.target : answer.kind === 'missing' ? answer.correctUrl : undefined;
        if (next) expect(site.resolve(next).kind).toBe('page');
      },
    ),
    OPTIONS,
  );
});

test('any text in a file of rules gives an answer, and blames only a line that is there', async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      '\n/a ',
      ' /a',
      '/*',
      ':x',
      ':splat',
      ' 301!',
      ' 404',
      'https://',
      '\n X-Robots-Tag: noindex\n',
      ...'#?=()[\\%$+ \r\uD800',
    ),
    fc.string({ maxLength: 3 }),
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(text, text, segments('a', '%', '$1'), async (first, second, asked) => {
      const json = JSON.stringify({ redirects: [{ source: `/${first}`, destination: second }] });
      const files = { _redirects: first + second, _headers: first + second, 'a.html': page() };
      for (const hosting of ['auto', ...HOSTS]) {
        const site = await siteOf(hosting === 'vercel' ? { ...files, 'vercel.json': json } : files, { hosting });
        const answer = site.resolve(urlOf(asked));
        const rule = answer.at ?? answer.evidence?.at ?? site.host.noindexRule?.(urlOf(asked));
        expect(rule?.line ?? 0).toBeLessThan((first + second).split(/\r\n?|\n/).length);
      }
    }),
    OPTIONS,
  );
});
