import { expect, test } from 'vitest';
import { expectProblems, fixed } from '../support/check';
import { SITE } from '../support/sitemaps';
import { BASE, expectSilent, withLoc, withLocs } from '../support/values';

test.each([
  'example.com',
  'www.example.org',
  'your-docusaurus-site.example.com',
  'www.yourdomain.com',
  'username.github.io',
])('%s is reported once', (host) => {
  expect(expectProblems('placeholder-host', withLocs(`⟦https://${host}⟧/a`, `https://${host}/b`)).fixes).toEqual([]);
});

test('its fix moves every entry to baseUrl', () => {
  expect(fixed(withLocs('https://example.com', 'https://example.com/b'), { ...BASE, unsafe: true })).toBe(
    withLocs(SITE, `${SITE}/b`),
  );
});

test.each(['shop.example', 'counterexample.com', 'example.com.test'])('%s is none', (host) =>
  expectSilent(withLoc(`https://${host}/`)),
);
