import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { SITE } from '../support/sitemaps';
import { BASE, expectSilent, offers, ruleIds, withImage, withLocs } from '../support/values';

const amongOthers = (loc: string) => withLocs(loc, `${SITE}/b`, `${SITE}/c`);

test.each([
  ['⟦http://shop.test⟧/a', `preferred: ${SITE}/a`],
  ['⟦https://www.shop.test⟧/a', `preferred: ${SITE}/a`],
  [`⟦${SITE}:8443⟧/a`, `preferred: ${SITE}/a`],
  ['⟦https://other.test⟧/a', `unsafe: ${SITE}/a`],
  [`⟦${SITE}About.html⟧`, `unsafe: ${SITE}/About.html`],
])('%s', (loc, fix) => expect(offers('mixed-origin', amongOthers, loc).fixes).toEqual([fix]));

test('the first wins a tie', () => {
  expect(expectProblems('mixed-origin', withLocs('https://b.test/', '⟦https://a.test⟧/')).message).toContain(
    'usual origin, "https://b.test"',
  );
});

test('an entry on baseUrl is no stray, and an image may be anywhere', () => {
  expect(ruleIds(withLocs(`${SITE}/a`, 'https://old.test/a', 'https://old.test/b'), BASE)).not.toContain(
    'mixed-origin',
  );
  expectSilent(withImage('https://cdn.test/a.png'));
});
