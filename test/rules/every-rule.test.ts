/** Proves each rule's examples true and its fixes sound. */

import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import { RULE_GROUPS, RULES } from '../../server/src/core/rules';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { check, fixed, loudRules, type Options } from '../support/check';
import { checkJson, folderWith, read } from '../support/files';
import { EXTENSIONS, NS, numbered, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const { Site: SITE_RULES, ...OTHER_GROUPS } = RULE_GROUPS;

const overLimit = (example: string) =>
  example.startsWith('<urlset') ? numbered(3) : example.replace('…', `xmlns="${NS}"`);
const tenTimes = (example: string) =>
  Array.from({ length: 10 }, (_, i) => example.replace('…', '').replaceAll('</loc>', `${i}</loc>`)).join('');

/** What the "…" in an example stands for. */
const WRITTEN_OUT: Record<string, (example: string) => string> = {
  'too-many-entries': overLimit,
  'file-too-large': overLimit,
  'url-too-long': (example) => example.replace(/….*…/, 'a'.repeat(2100)),
  'too-many-elements': (example) => example.replace(/….*…/, '<video:tag>a</video:tag>'.repeat(33)),
  'uniform-lastmod': tenTimes,
  'uniform-priority': tenTimes,
};

const NOT_FOUND = { url: parseUrl(`${SITE}/sold-out`), failure: { reason: 'answers 404 Not Found', status: 404 } };
const MISSPELT = parseUrl('https://shpo.test/ferns');
const NO_SUCH_HOST = { url: MISSPELT, cause: 'there is no such host', skipped: new Set([MISSPELT.href]) };

/** What an example takes for granted. The limits are lowered here, and tested in full beside their rules. */
const CONTEXTS: Record<string, Options> = {
  'too-many-entries': { settings: { maxUrls: 2 } },
  'file-too-large': { settings: { maxBytes: 100 } },
  'url-not-absolute': { settings: { baseUrl: SITE } },
  'url-not-public': { settings: { baseUrl: SITE } },
  'placeholder-host': { settings: { baseUrl: SITE, rules: { 'outside-scope': 'off' } } },
  'http-error': { live: { pages: [NOT_FOUND], checked: new Map(), unreachable: new Map() } },
  'soft-404': {
    live: { pages: [{ url: NOT_FOUND.url, catchAll: 'gets a page' }], checked: new Map(), unreachable: new Map() },
  },
  'host-unreachable': {
    live: { pages: [], checked: new Map(), unreachable: new Map([[MISSPELT.origin, NO_SUCH_HOST]]) },
  },
  'orphan-page': {
    live: {
      pages: [{ url: parseUrl(`${SITE}/spring-sale`), isOrphan: true }],
      checked: new Map(),
      unreachable: new Map(),
    },
  },
};

const LAYOUTS: Record<string, (text: string) => string> = {
  'as shown': (text) => text,
  'with a byte order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'on one line': (text) => text.replace(/\n */g, ''),
  'under other prefixes': (text) =>
    text
      .replace(/(?<=<\/?)(?=\w+[\s/>])/g, 's:')
      .replace('xmlns=', 'xmlns:s=')
      .replace(/(?<=<\/?|xmlns:)(image|video|news|xhtml)\b/g, '$1_'),
  'with CDATA and comments': (text) => text.replace(/>([^<>&\n]+)<\//g, '><![CDATA[$1]]><!-- note --></'),
};

/** A long file is read by a shortcut, which sets in after some dozen entries of one shape. */
const MANY = 100;
const ONLY_FOR_PAGES = ['not-a-page', 'uniform-lastmod'];
const WHOLE_FILE = /<urlset|<sitemapindex/i;

const inFile = (example: string) => (WHOLE_FILE.test(example) ? example : urlset(`${example}\n`, EXTENSIONS));
const asIndex = (entries: string) =>
  inFile(entries).replace(/(?<=<\/?)url(set)?\b/g, (_, isRoot) => (isRoot ? 'sitemapindex' : 'sitemap'));

test.each(RULES)('$id has its page', ({ id, about }) => {
  expect(RULES.filter((rule) => rule.id === id)).toHaveLength(1);
  for (const sentences of [about.finds, about.why]) expect(sentences).toMatch(/\.$/);
  expect(about.source).toMatch(/^https:\/\//);
});

describe.each(Object.values(OTHER_GROUPS).flat())('$id', ({ id, examples, about, element, container }) => {
  const options = CONTEXTS[id];

  test.each(Object.entries(LAYOUTS))('%s', (_, layOut) => {
    const whole = (example: string) => layOut(inFile(WRITTEN_OUT[id]?.(example) ?? example));
    expect(check(whole(examples.good), options).problems.map(({ message }) => message)).toEqual([]);

    const bad = whole(examples.bad);
    const result = check(bad, options);
    expect([...new Set(result.problems.map(({ rule }) => rule.id))]).toEqual([id]);
    for (const { message } of result.problems) expect(message).toMatch(/^\S.*[.?]$/);

    const fixes = result.problems.flatMap((problem) => result.fixesOf(problem));
    if (fixes.length > 0) expect(about.fixes).toBeDefined();
    for (const { edits, safe } of fixes) {
      const after = applyEdits(bad, edits);
      expect(loudRules(after, options)).not.toContain('xml-syntax');
      if (safe) expect(check(after, options).problems).toEqual([]);
      if (bad.includes('\r\n')) expect(after).not.toMatch(/(?<!\r)\n/);
      if (!bad.includes('\n')) expect(after).not.toContain('\n');
    }
    for (const unsafe of [false, true]) {
      const once = fixed(bad, { ...options, unsafe });
      expect(fixed(once, { ...options, unsafe })).toBe(once);
    }
  });

  const [bad, good] = [examples.bad, examples.good].map((example) => WRITTEN_OUT[id]?.(example) ?? example);
  const found = (text: string) =>
    check(text, options)
      .problems.filter(({ rule }) => rule.id === id)
      .map(({ start, end }) => text.slice(start, end));
  const copies = (example: string) =>
    Array.from({ length: MANY }, (_, index) => example.replaceAll(`${SITE}/`, `${SITE}/${index}/`)).join('\n');

  if (WHOLE_FILE.test(bad)) return;
  const fitsIndex = !/<(?!\/?(?:url|loc|lastmod)\b|!--)/.test(bad) && !ONLY_FOR_PAGES.includes(id);
  // These rules speak of what all entries share, so the entries before are copies of the bad one.
  const before = copies(id.startsWith('uniform-') ? bad : good);

  test.each(fitsIndex ? ['sitemap', 'index'] : ['sitemap'])('after 100 entries like it: %s', (kind) => {
    const file = kind === 'index' ? asIndex : inFile;
    const alone = found(file(bad));
    expect(alone).not.toEqual([]);
    expect(found(file(`${before}\n${bad}`))).toEqual(alone);
    if (element ?? container) expect(found(file(copies(bad))).length).toBe(MANY * alone.length);
  });
});

/** The files that the site rules' examples tell of. */
const SITES: Record<string, Record<string, string>> = {
  'nested-index': {
    'journal-index.xml': sitemapIndex(`${SITE}/journal-1.xml`),
    'journal-1.xml': urlset(url(`${SITE}/a`)),
  },
  'sitemap-not-published': { 'package.json': '{ "dependencies": { "next": "*" } }', 'app/ferns/page.js': '' },
  'missing-file': { 'img/fern.png': '', 'fern.html': page() },
  'missing-sitemap': { 'sitemap-1.xml': urlset(url(`${SITE}/a`)) },
  'page-noindex': { 'thanks.html': page('<meta name="robots" content="noindex">') },
  'page-redirects': { 'old.html': page('<meta http-equiv="refresh" content="0; url=/ferns.html">') },
  'page-not-canonical': { 'ferns.html': page('<link rel="canonical" href="/ferns">') },
  'blocked-by-robots': { 'robots.txt': 'User-agent: *\nDisallow: /basket\n', 'basket.html': page() },
  'stale-lastmod': { 'ferns.html': page('<meta property="article:modified_time" content="2025-06-01">') },
};

describe.each(SITE_RULES)('$id', ({ id, examples }) => {
  const folder = id === 'outside-scope' ? 'journal/' : '';
  const path = id.startsWith('robots-') ? 'robots.txt' : `${folder}sitemap.xml`;
  const goodPath = examples.good.includes('In public/') ? `public/${path}` : path;
  const isIndex = examples.bad.startsWith('<sitemapindex');
  const names = Array.from({ length: MANY }, (_, index) => `${folder}${index}.${isIndex ? 'xml' : 'html'}`);
  const [entry = url('')] = /<(url|sitemap)>.*?<\/\1>/.exec(examples.bad) ?? [];
  const clean = names.map((name) => entry.replace(/(?<=<loc>).*?(?=<)/, `${SITE}/${name}`)).join('\n');

  const siteWith = (example: string, at = path) =>
    folderWith({
      'sitemap.config.json': JSON.stringify({ baseUrl: SITE, root: '.' }),
      ...Object.fromEntries(['index.html', `${folder}ferns.html`].map((name) => [name, page()])),
      ...Object.fromEntries(names.map((name) => [name, isIndex ? urlset(url(`${SITE}/${name}.html`)) : page()])),
      ...SITES[id],
      ...(path === 'robots.txt'
        ? { 'sitemap.xml': urlset(clean), [path]: example }
        : { [at]: inFile(example).replace(/<(url|sitemap)>/, `${clean}\n$&`) }),
    });
  const rulesIn = async (root: string, at = path, ...flags: string[]) => {
    const files: { path: string; problems: { rule: string }[] }[] = await checkJson(root, at, ...flags);
    return files.find((file) => file.path === at)?.problems.map(({ rule }) => rule);
  };

  test('on a site, after 100 entries like it', async () => {
    expect(await rulesIn(siteWith(examples.good, goodPath), goodPath)).not.toContain(id);
    const root = siteWith(examples.bad);
    expect(await rulesIn(root)).toContain(id);

    expect(await rulesIn(root, path, '--fix', '--unsafe-fixes')).not.toContain('xml-syntax');
    const once = read(root, path);
    await rulesIn(root, path, '--fix', '--unsafe-fixes');
    expect(read(root, path)).toBe(once);
  });
});
