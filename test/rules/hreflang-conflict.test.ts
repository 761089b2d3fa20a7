import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { link } from '../support/extensions';
import { entryWith, SITE } from '../support/sitemaps';
import { expectSilent } from '../support/values';

const SELF = link('en', `${SITE}/a`);

test('the later link is reported, whatever the letter case', () => {
  const { message } = expectProblems('hreflang-conflict', entryWith(SELF + link('⟦EN⟧', `${SITE}/b`)));
  expect(message).toContain(`already leads to "${SITE}/a"`);
});

test('a repeated link and two codes for one target are fine', () => {
  expectSilent(entryWith(SELF + link('en', 'https://SHOP.test/a') + link('x-default', `${SITE}/a`)));
});
