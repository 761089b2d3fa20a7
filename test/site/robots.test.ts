import { expect, test } from 'vitest';
import { MAX_ROBOTS_LENGTH, parseRobots } from '../../server/src/core/site/robots';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { SITE } from '../support/sitemaps';

const lineFor = (text: string, path: string, userAgent?: string) =>
  parseRobots(text).blockingLine(parseUrl(SITE + path), userAgent);
const ALL = 'User-agent: *\n';

test.each([
  ['a named group replaces *', `${ALL}Disallow: /\nUser-agent: Googlebot\nDisallow: /b`, ['/b'], ['/a']],
  ['another crawler’s group', 'User-agent: Googlebot-Image\nDisallow: /', [], ['/a']],
  ['the longest pattern wins', `${ALL}Disallow: /a\nAllow: /a/b`, ['/a/c'], ['/a/b']],
  ['Allow wins a tie', `${ALL}Disallow: /a\nAllow: /a`, [], ['/a']],
  ['wildcards', `${ALL}Disallow: /*.pdf$\nDisallow: /*?s=`, ['/a.pdf', '/a?s=1'], ['/a.pdf?v=1']],
  ['a lone wildcard', `${ALL}Disallow: *`, ['/'], []],
  ['letter case of paths', `${ALL}Disallow: /A`, ['/A'], ['/a']],
  ['accents', `${ALL}Disallow: /café\nDisallow: /th%c3%a9`, ['/caf%C3%A9', '/th%C3%A9'], []],
  ['as Windows saves it', '\uFEFFUSER-AGENT : *\r\n\r\n\tdisallow:/a # old\r\n', ['/a'], ['/b']],
  [
    'only a rule ends a run of agents',
    `${ALL}Crawl-delay: 9\nSitemap: /s.xml\n\nUser-agent: Other\nDisallow: /a`,
    ['/a'],
    ['/b'],
  ],
  ['an empty rule ends it too', `${ALL}Disallow:\nUser-agent: Other\nDisallow: /a`, [], ['/a']],
  ['a rule before any agent', `Disallow: /a\n${ALL}Disallow: /b`, ['/b'], ['/a']],
  ['groups of one agent add up', `${ALL}Disallow: /a\n${ALL}Disallow: /b`, ['/a', '/b'], []],
  ['a named group with no rules', `${ALL}Disallow: /\nUser-agent: googlebot`, [], ['/']],
  ['a version after the name', `User-agent: Googlebot/2.1\nDisallow: /a`, ['/a'], []],
  ['words after a star', 'User-agent: * all\nDisallow: /a\nUser-agent: *bot\nDisallow: /b', ['/a'], ['/b']],
  ['misspelt keys', 'User agent: *\nDissallow: /a\nDisalow: /b\nDisallowed: /c', ['/a', '/b', '/c'], []],
  ['no colon', 'User-agent *\nDisallow /a\nDisallow /b now', ['/a'], ['/b']],
  ['an index file', `${ALL}Disallow: /\nAllow: /a/index.html`, ['/a/b', '/a'], ['/a/', '/a/index.html']],
  ['brackets and bars', `${ALL}Disallow: /*?f[a]=1|2`, ['/s?f[a]=1|2'], ['/s?fa=1']],
  ['a dollar sign inside', `${ALL}Disallow: /a$b`, ['/a$b'], ['/a']],
  ['a fragment', `${ALL}Disallow: /a$\nDisallow: /*top`, ['/a#x'], ['/b#top']],
  ['no leading slash', `${ALL}Disallow: a\nDisallow: ${SITE}/b`, [], ['/a', '/b']],
  ['escapes are compared as written', `${ALL}Disallow: /%61`, ['/%61'], ['/a']],
  ['a no-break space', `${ALL}\u00A0Disallow: /a`, [], ['/a']],
  ['old Mac line ends', 'User-agent: *\rDisallow: /a\r', ['/a'], []],
])('%s', (_, text, blocked, allowed) => {
  expect([...blocked, ...allowed].filter((path) => lineFor(text, path) !== undefined)).toEqual(blocked);
});

test('another crawler gets its own group', () => {
  const text = `${ALL}Disallow: /a\n\nUser-agent: sitemap-tools\nDisallow: /b`;
  expect(['/a', '/b'].map((path) => lineFor(text, path, 'Sitemap-Tools/1.0 (crawl)'))).toEqual([undefined, 4]);
  expect(['/a', '/b'].map((path) => lineFor(text, path, '007'))).toEqual([1, undefined]);
});

test('the limit counts bytes, and a line that it cuts blocks nothing', () => {
  const start = `${ALL}Disallow: /a\n#`;
  const padding = 'é'.repeat((MAX_ROBOTS_LENGTH - start.length - '\nDisallow: /'.length) / 2);
  const text = `${start}${padding}\nDisallow: /private\nDisallow: /b`;
  expect(['/a', '/private', '/b'].map((path) => lineFor(text, path))).toEqual([1, undefined, undefined]);
});
