import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { expectProblems } from '../support/check';
import { folderWith } from '../support/files';
import { amid, expectAudit, NOINDEX, PAGES, pagesAnd } from '../support/site';
import { listing, page, SITE } from '../support/sitemaps';

const RULE = 'page-noindex';
const withPage = (content: string | Uint8Array) => ({ files: { ...PAGES, 'c.html': content } });

test('it links to the tag, and offers to remove the entry', async () => {
  const place = withPage(page('\r\n\r\n<META NAME=Googlebot CONTENT="follow, NONE">'));
  const { related, fixes } = await expectAudit(RULE, pagesAnd('⟦/c⟧'), place);
  expect(related).toBe('c.html:3');
  expect(fixes).toMatchObject([{ safe: false, result: pagesAnd() }]);
});

test('a site of one page is audited', async () => {
  await expectAudit(RULE, listing('⟦/⟧', '/pricing', '/blog'), { files: { 'index.html': NOINDEX } });
});

test('a page that cannot be read is passed over, and the others are not', async () => {
  const files = folderWith({ ...PAGES, 'c.html': NOINDEX, 'huge.html': NOINDEX });
  truncateSync(join(files, 'huge.html'), 2 ** 26);
  await expectAudit(RULE, pagesAnd('/huge.html', '⟦/c⟧'), { files });
});

test('the live site and the file give one problem between them', async () => {
  const marked = pagesAnd('⟦/c⟧');
  const pages = [parseUrl(`${SITE}/c`)].flatMap((url) =>
    url ? { url, indexability: { kind: 'noindex', signal: { from: 'header' } } as const } : [],
  );
  const options = { ...(await amid(marked, withPage(NOINDEX))), live: { pages, unreachable: new Map() } };
  expect(expectProblems(RULE, marked, options).message).toContain('X-Robots-Tag');
});
