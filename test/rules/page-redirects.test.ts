import { expect, test } from 'vitest';
import { parseUrl, type Url } from '../../server/src/core/sitemap/url';
import { expectProblems } from '../support/check';
import { expectAudit, PAGES, pagesAnd } from '../support/site';
import { listing, page, SITE } from '../support/sitemaps';

const RULE = 'page-redirects';
const refreshing = (content: string, more = '') => ({
  files: { ...PAGES, 'old.html': page(`<meta http-equiv="refresh" content="${content}">${more}`) },
});

test('the target can take the stub’s place', async () => {
  const { fixes, related } = await expectAudit(RULE, pagesAnd('⟦/old.html⟧'), refreshing("0;URL='new?a=1&amp;b=2'"));
  expect(fixes.map(({ result }) => result)).toEqual([pagesAnd('/new?a=1&amp;b=2'), pagesAnd()]);
  expect(related).toBe('old.html:1');
});

test.each(['/a.html', 'https://other.test/'])('a stub for %s can only be removed', async (target) => {
  const { fixes } = await expectAudit(RULE, pagesAnd('⟦/old.html⟧'), refreshing(`0; url=${target}`));
  expect(fixes.map(({ result }) => result)).toEqual([pagesAnd()]);
});

test('a stub that also says noindex and names a canonical URL has one problem', async () => {
  const more = '<meta name="robots" content="noindex"><link rel="canonical" href="/a.html">';
  await expectAudit(RULE, pagesAnd('⟦/old.html⟧'), refreshing('0; url=/a.html', more));
});

test.each(['30', '30; url=old.html'])('a page that reloads itself with "%s" is no redirect', async (content) => {
  await expectAudit(RULE, pagesAnd('/old.html'), refreshing(content));
});

test('a redirect of the live site needs no files', () => {
  const [url, to] = [parseUrl(`${SITE}/old`), parseUrl(`${SITE}/new`)] as [Url, Url];
  const signal = { from: 'status', statuses: [301], isPermanent: true };
  const live = { pages: [{ url, indexability: { kind: 'redirect', signal, target: to } }], unreachable: new Map() };
  const { message, fixes } = expectProblems(RULE, listing('⟦/old⟧'), { live });
  expect(message).toContain('redirects (301)');
  expect(fixes[0]?.result).toBe(listing('/new'));
});
