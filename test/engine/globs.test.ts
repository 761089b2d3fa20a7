import fc from 'fast-check';
import picomatch from 'picomatch/posix';
import { expect, test } from 'vitest';
import { urlMatcher } from '../../server/src/core/site/globs';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { Globs, literalGlob } from '../../server/src/core/text/globs';
import { checkJson, folderWith } from '../support/files';
import { listing, SITE } from '../support/sitemaps';

const joined = (...segments: string[]) =>
  fc.array(fc.constantFrom(...segments), { minLength: 1, maxLength: 3 }).map((each) => each.join('/'));

test('the index decides as trying each glob in turn does', async () => {
  const glob = fc.tuple(
    fc.constantFrom('', '', '!'),
    joined('a', 'b.html', '*', '**', '*.html', 'a*', '{a,c}', '?', '[ab]', '+(a|c)', 'c\\(1\\)'),
  );
  const decisions = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(glob, { maxLength: 4 }),
      joined('a', 'ab', 'b.html', 'c', 'c(1)', '.d'),
      async (globs, path) => {
        const stems = globs.map(([sign, each]) => [sign, each.replace(/(?<=.)\/\*\*$/, '')]);
        const last = stems.findLast(([, stem]) => picomatch([stem, `${stem}/**`], { dot: true })(path));
        const decision = new Globs(globs.map((each) => each.join(''))).decide(path);
        expect(decision).toBe(last && last[0] === '');
        decisions.add(decision);
      },
    ),
    { seed: 25, numRuns: 1000 },
  );
  expect(decisions.size).toBe(3);
});

test.each(['a (1).html', '[slug]/index.html', '!new', 'c++/what?.html', '{a,b}'])(
  '%s can be named exactly',
  async (path) => {
    const globs = new Globs([literalGlob(path)]);
    expect([globs.decide(path), globs.decide('a')]).toEqual([true, undefined]);
  },
);

test.each([
  [
    'shop?colour=*',
    ['/shop?colour=red', '/shop/?size=s&colour=red', '/shop/pots?colour=a/b'],
    ['/shop', '/shop?size=s', '/blog?colour=red'],
  ],
  ['?s=*', ['/?s=fern', '/blog/?s='], ['/', '/?posts=1']],
  ['*?sort=*&page=*', ['/a/b?page=2&sort=up'], ['/a/b?page=2']],
  ['?*', ['/a?b'], ['/a']],
  ['**attachment_id=*', ['/?attachment_id=4', '/attachment_id=4'], ['/?p=1']],
  ['shop', ['/shop/', '/shop?page=2'], ['/shops']],
])('the glob %s for URLs', async (glob, matched, others) => {
  const matches = urlMatcher([glob], parseUrl(SITE));
  expect([...matched, ...others].filter((path) => matches(parseUrl(SITE + path)))).toEqual(matched);
});

test('ignoreFiles takes exceptions', async () => {
  const config = JSON.stringify({ ignoreFiles: ['old/**', '!old/sitemap.xml'] });
  const files = {
    'a (1)/sitemap.config.json': config,
    'a (1)/old/sitemap.xml': listing('/a'),
    'a (1)/old/sitemap-2.xml': listing('/b'),
  };
  expect((await checkJson(folderWith(files))).map(({ path }) => path)).toEqual(['a (1)/old/sitemap.xml']);
});
