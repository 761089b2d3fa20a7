import { expect, test } from 'vitest';
import { SITE } from '../support/sitemaps';
import { expectSilent, offers, ruleIds, withLoc } from '../support/values';

const ofLength = (length: number) => `${SITE}/`.padEnd(length, 'a');

test('2,047 characters are allowed, and an entity counts as one', () => {
  expectSilent(withLoc(ofLength(2047)));
  expectSilent(withLoc(`${ofLength(2046)}&amp;`));
  expect(offers('url-too-long', withLoc, `⟦${ofLength(2048)}⟧`).message).toContain('has 2,048 characters');
});

test.each(['a', ' a', '%', '/', 'é', '#', 'sitemap', '404', '%2520'])('a megabyte of %j is one problem', (piece) => {
  expect(ruleIds(withLoc(`${SITE}/a${piece.repeat(1e6 / piece.length)}`))).toEqual(['url-too-long']);
});
