import { expect, test } from 'vitest';
import { fixed } from '../support/check';
import { SITE } from '../support/sitemaps';
import { expectSilent, offers, ruleIds, withImage, withLoc, withLocs } from '../support/values';

const RULE = 'url-tracking-parameter';
const TOKEN = '0f3a9c1e7b2d4f6a8c0e1b3d5f7a9c2e';

const withPath = (path: string) => withLoc(SITE + path.replaceAll('&', '&amp;'));
/** A fragment is a fault of its own, whose fix would take it off. */
const OPTIONS = { settings: { rules: { 'url-fragment': 'off' } }, unsafe: true } as const;

test.each([
  ['/a?⟦utm_source=mail&amp;gclid=x⟧', 'source in utm_source and gclid', '/a'],
  ['/a?id=7&amp;⟦PHPSESSID=ab12⟧', 'session in PHPSESSID', '/a?id=7'],
])('%s', (path, words, clean) => {
  expect(offers(RULE, withLoc, SITE + path)).toEqual({
    message: expect.stringContaining(words),
    fixes: [`preferred: ${SITE}${clean}`],
  });
});

test('where the page is listed already, no fix lists it twice', () => {
  const { fixes } = offers(RULE, (loc) => withLocs(`${SITE}/a`, loc), `${SITE}/a?⟦fbclid=x⟧`);
  expect(fixes).toEqual(['unsafe: Remove this entry']);
});

test('an ordinary query and an image’s address are left alone', () => {
  expectSilent(withLoc(`${SITE}/item?id=7&amp;source=cork`));
  expectSilent(withImage('https://photos.test/1?utm_source=shop'));
});

test.each([
  ['/a?utm_source=mail', '/a'],
  ['/a?UTM_Medium=&gclid=x', '/a'],
  ['/a?id=7&utm_campaign=spring&q=a+b%2c#top', '/a?id=7&q=a+b%2c#top'],
  ['/a?fbclid=x&print', '/a?print'],
  ['/a?PHPSESSID=ab12cd34', '/a'],
  [`/viewtopic.php?t=7&sid=${TOKEN}`, '/viewtopic.php?t=7'],
  ['/cart.do;jsessionid=1A2B.node1?item=7', '/cart.do?item=7'],
  ['/a;jsessionid=1A2B', '/a'],
])('%s becomes %s', (written, clean) => {
  expect(fixed(withPath(written), OPTIONS)).toBe(withPath(clean));
});

test.each([
  '/item?id=7&source=cork&ref=main',
  '/story?sid=20240305',
  '/talks?session_id=opening-keynote-on-ferns-2024',
  '/map?utm_zone=32',
  '/go?to=https://other.test/?utm_source=x',
  '/utm_source=mail',
  '/a#?utm_source=mail',
  '/a?',
  '/a?x=1&&y=2',
])('%s tracks nobody', (path) => {
  expect(ruleIds(withPath(path))).not.toContain(RULE);
});
