import { expect, test } from 'vitest';
import { check, expectProblems, fixed } from '../support/check';
import { amid } from '../support/site';
import { SITE, url, urlset } from '../support/sitemaps';
import {
  atom,
  BASE,
  expectSilent,
  offers,
  ruleIds,
  TEXT,
  withImage,
  withLoc,
  withLocs,
  withVideo,
} from '../support/values';

const afterHome = (loc: string) => withLocs(`${SITE}/`, loc);

test.each([
  ['/ferns', 'is relative', [`preferred: ${SITE}/ferns`]],
  ['about.html', 'is relative', [`preferred: ${SITE}/about.html`]],
  ['./a/b', 'is relative', [`preferred: ${SITE}/a/b`]],
  ['v1.2/notes', 'is relative', [`preferred: ${SITE}/v1.2/notes`]],
  ['../a', 'is relative', []],
  ['//shop.test/a', 'no scheme', [`preferred: ${SITE}/a`]],
  ['shop.test/a', 'no scheme', [`preferred: ${SITE}/a`]],
  ['shop.test:8080/a', 'no scheme', [`preferred: ${SITE}:8080/a`]],
  ['https:/shop.test/a', 'Write https://', [`preferred: ${SITE}/a`]],
  ['htps://shop.test/a', 'Write https://', [`preferred: ${SITE}/a`]],
  ['https//shop.test/a', 'Write https://', [`preferred: ${SITE}/a`]],
  ['https:/a', 'no host', [`preferred: ${SITE}/a`]],
  ['https:///a.html', 'no host', [`preferred: ${SITE}/a.html`]],
  ['https://shop.test:port/a', '"shop.test:port" is not a valid host', []],
  [`"${SITE}/a"`, 'wrapped in quotes', [`preferred: ${SITE}/a`]],
  ['ftp://shop.test/a', 'only http and https', []],
  ['mailto:a@shop.test', 'uses mailto:', []],
  ['C:/site/a.html', 'a path on a disk', []],
  ['{{ site.url }}/a', 'a placeholder', []],
  [`URL: ${SITE}/a`, 'other text before', [`unsafe: ${SITE}/a`]],
  ['None', 'site_url', []],
  ['undefined/a', 'no site address', []],
  ['coming soon', 'is not a URL', []],
  ['\u00A0', 'no-break space', ['unsafe: Remove this entry']],
])('%s', (loc, words, fixes) => {
  expect(offers('url-not-absolute', afterHome, `⟦${loc}⟧`)).toEqual({ message: expect.stringContaining(words), fixes });
});

test('an empty loc shows on its element', () => {
  expect(expectProblems('url-not-absolute', urlset('<url>⟦<loc/>⟧</url>')).message).toContain('is empty');
});

test('only a path from the root resolves safely against baseUrl', () => {
  expect(offers('url-not-absolute', withLoc, '⟦/a?b&amp;c⟧', BASE).fixes).toEqual([`safe: ${SITE}/a?b&amp;c`]);
  expect(offers('url-not-absolute', withLoc, '⟦a.html⟧', BASE).fixes).toEqual([`preferred: ${SITE}/a.html`]);
  expect(offers('url-not-absolute', withLoc, '⟦/a\n/b⟧', BASE).fixes[0]).toMatch(/^preferred/);
  expect(offers('url-not-absolute', withLoc, '⟦None⟧', BASE).fixes).toEqual([]);
  expect(offers('url-not-absolute', withLoc, '⟦/a⟧').fixes).toEqual([]);
});

test.each(['https://ann:secret@shop.test', `${SITE}/index.html`])(
  'of the baseUrl %s, only the address is written',
  (baseUrl) => {
    const options = { settings: { baseUrl }, unsafe: true };
    expect(fixed(withLocs('/a', 'http://localhost/b'), options)).toBe(withLocs(`${SITE}/a`, `${SITE}/b`));
    expect(expectProblems('wrong-root', '⟦⟧', options).fixes[0]?.result).toContain(`<loc>${SITE}/</loc>`);
  },
);

test.each([
  ['https://docs.test/', 'https://docs.test'],
  ['/', SITE],
])('outside root, baseUrl is at most a guess: beside %s', async (home, origin) => {
  const text = withLocs(home, '/a');
  const options = await amid(text, { files: {}, name: 'docs/sitemap.xml', settings: { root: 'dist', baseUrl: SITE } });
  expect(fixed(text, options)).toBe(text);
  expect(fixed(text, { ...options, unsafe: true })).toBe(withLocs(`${origin}/`, `${origin}/a`));
});

test('a site in a folder leaves two readings, unless the path names the folder', () => {
  const options = { settings: { baseUrl: `${SITE}/docs/` } };
  expect(offers('url-not-absolute', withLoc, '⟦/docs/a⟧', options).fixes).toEqual([`safe: ${SITE}/docs/a`]);
  expect(offers('url-not-absolute', withLoc, '⟦/docsify⟧', options).fixes).toEqual([
    `preferred: ${SITE}/docs/docsify`,
    `unsafe: ${SITE}/docsify`,
  ]);
});

test('a value that is no URL gets no other URL rule, until it is resolved', () => {
  expect(ruleIds(withLoc('/café au lait//undefined#top'))).toEqual(['url-not-absolute']);
  expect(fixed(withLoc('/café au lait'), BASE)).toBe(withLoc(`${SITE}/caf%C3%A9%20au%20lait`));
});

test('a text sitemap has no comments', () => {
  const { message, fixes } = expectProblems('url-not-absolute', `⟦# pages⟧\r\n${SITE}/a\r\n`, TEXT);
  expect(message).toContain('no comments');
  expect(fixes).toMatchObject([{ safe: false, result: `${SITE}/a\r\n` }]);
});

test('FTP is for a video’s content alone', () => {
  expectSilent(withVideo('<video:content_loc>ftp://files.test/a.mp4</video:content_loc>'));
  expectProblems('url-not-absolute', withImage('⟦ftp://files.test/a.png⟧'));
});

test.each([SITE, 'HTTPS://SHOP.TEST/a', `\n  ${SITE}/a\n`, `${SITE}?a`])('%j is absolute', (loc) =>
  expectSilent(withLoc(loc)),
);

test.each([
  ['Address', 'holds only URLs', ['unsafe: Remove this line']],
  ['\x1A', 'U+001A', ['unsafe: Remove this line']],
  ['=======', 'merge conflict', []],
  [`- ${SITE}/b`, 'other text before', [`unsafe: ${SITE}/b`]],
])('the line %j is not taken for a path', (line, words, fixes) => {
  const offered = offers('url-not-absolute', (value) => `${SITE}/a\n${value}\n`, `⟦${line}⟧`, TEXT);
  expect(offered).toEqual({ message: expect.stringContaining(words), fixes });
});

test('an Atom link may be relative to xml:base', () => {
  const feed = (href: string) => atom('2024-03-05T09:30:00Z').replace(`${SITE}/a`, href);
  expectProblems('url-not-absolute', feed('⟦a.html⟧'));
  expectSilent(feed('a.html').replace('<feed', `<feed xml:base="${SITE}/"`));
});

test('URLs that a development server wrote are one error, and no fix keeps its host', () => {
  const pages = (site: string) => urlset(Array.from({ length: 42 }, (_, index) => url(`${site}/${index}/`)).join(''));
  const text = pages('//localhost:1313');
  expect(check(text).problems).toMatchObject([
    { rule: { id: 'url-not-absolute' }, severity: 'error', message: expect.stringContaining('a development server') },
  ]);
  expect(fixed(text, { unsafe: true })).toBe(text);
  expect(fixed(text, { ...BASE, unsafe: true })).toBe(pages(SITE));
});
