/** Sort Entries and Remove Duplicates. */

import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../support/sitemaps';
import { openInNewServer, sharedServer } from './support';

const open = sharedServer();

const [a, b] = [url(`${SITE}/a`), url(`${SITE}/b`)];
const commented = `  <!-- above -->\n${b.trimEnd()} <!-- beside -->\n`;

test.each([
  ['sortEntries', 'sitemap.xml', urlset(`${commented}\n${a}`), urlset(`${a}\n${commented}`)],
  ['sortEntries', 'sitemap.txt', `\uFEFF${SITE}/b\r\n\r\n${SITE}/a`, `\uFEFF${SITE}/a\r\n\r\n${SITE}/b`],
  ['removeDuplicates', 'sitemap.xml', urlset(b + a + url('https://SHOP.test/b') + a), urlset(b + a)],
  ['removeDuplicates', 'sitemap.txt', `${SITE}/a\n${SITE}/a\n${SITE}/b\n`, `${SITE}/a\n${SITE}/b\n`],
])('%s in %s', async (kind, name, before, after) => {
  const { document } = await open(before, { name });
  const [action] = await document.actions(SITE, `source.${kind}`);
  expect(await document.resultOf(action)).toBe(after);
});

test.each([
  [urlset(b + a.replace('</url>', '') + b), /structure/],
  [urlset(`{% if a %}${b}{% endif %}${a}${b}`), /template/],
  [urlset(a + b), /already sorted|No URL is listed twice/],
])('say why they cannot be done (%#)', async (text, reason) => {
  const { document } = await openInNewServer(text, {
    capabilities: { textDocument: { codeAction: { disabledSupport: true } } },
  });
  for (const kind of ['source.sortEntries', 'source.removeDuplicates']) {
    expect(await document.actions(SITE, kind)).toMatchObject([{ disabled: { reason: expect.stringMatching(reason) } }]);
  }
});
