/** What holds for any rule, however it is written. */

import { expect, test } from 'vitest';
import { insert } from '../../server/src/base/edits';
import { fileUri } from '../../server/src/base/uri';
import { SitemapDocument } from '../../server/src/core/check/document';
import { RuleRunner } from '../../server/src/core/check/run-rules';
import { RULES } from '../../server/src/core/rules';
import type { Checks } from '../../server/src/core/rules/rule';
import { judge, NOW } from '../support/check';
import { EXTENSIONS, numbered, SITE, url, urlset } from '../support/sitemaps';

function checkWith(checks: Checks, text: string) {
  const failed: string[] = [];
  const rule = {
    id: 'new',
    severity: 'warning',
    about: RULES[0].about,
    examples: RULES[0].examples,
    ...checks,
  } as const;
  const runner = new RuleRunner([rule, ...RULES], ({ id }) => failed.push(id));
  const document = new SitemapDocument(fileUri('/site/sitemap.xml'), [text], {
    runner,
    now: () => NOW,
    keepsFixes: true,
  });
  return { problems: judge(document).problems, failed, document };
}

const isAdmin = (value) => !value?.attribute && value?.url?.path.startsWith('/admin/');
const message = 'This page is private.';

const NO_ADMIN_PAGES: Record<string, Checks> = {
  'a URL': { value: { url: (value, { report }) => isAdmin(value) && report({ at: value, message }) } },
  'an entry': { entry: ({ loc }, { report }) => isAdmin(loc) && report({ at: loc, message }) },
  'an element': {
    entry: ({ node }, { report }) =>
      node.children.forEach(({ value }) => isAdmin(value) && report({ at: value, message })),
  },
  'the neighbour of a value that repeats': {
    value: { priority: (_, { parsed: { entry }, report }) => isAdmin(entry.loc) && report({ at: entry.loc, message }) },
  },
  'the text of a block': {
    entry: ({ loc }, { parsed, report }) => parsed.block.text.includes('/admin/') && report({ at: loc, message }),
  },
  'an attribute': {
    entry: ({ loc, node }, { report }) =>
      node.children.at(-1).element.attributes.some(({ value }) => value.includes('/admin/')) &&
      report({ at: loc, message }),
  },
};

test.each(Object.entries(NO_ADMIN_PAGES))('a rule that reads %s reports after 100 clean entries', (name, checks) => {
  const plain = (loc: string) => url(loc, '<priority>0.5</priority>');
  const linked = (loc: string) =>
    url(loc, `<priority>0.5</priority><xhtml:link rel="alternate" hreflang="en" href="${loc}"/>`);
  const locs = [...Array(100).keys(), 'admin/users', 100].map((path) => `${SITE}/${path}`);
  for (const entry of name === 'an attribute' ? [linked] : [plain, linked]) {
    const text = urlset(locs.map(entry).join(''), EXTENSIONS);
    const { problems, failed } = checkWith(checks, text);
    const found = problems.filter(({ rule }) => rule.id === 'new').map(({ start, end }) => text.slice(start, end));
    expect([found, failed]).toEqual([[`${SITE}/admin/users`], []]);
  }
});

test('a rule on markup reports each entry that has it, among 100 that do not', () => {
  const text = urlset(
    Array.from({ length: 200 }, (_, index) =>
      url(`${SITE}/${index}`, index % 2 ? '<priority>0.5</priority>' : ''),
    ).join(''),
  );
  const markup = ({ elements }, { report }) =>
    elements.forEach(({ element }) => element.name === 'priority' && report({ at: element, message }));
  const found = checkWith({ markup }, text).problems.filter(({ rule }) => rule.id === 'new');
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(Array(100).fill('<priority>0.5</priority>'));
});

test('URLs with an invalid host hide no problem in those after them', () => {
  const locs = [...Array.from({ length: 100 }, (_, index) => `https://xn--a.test/${index}`), 'https://site.local/a'];
  const { problems } = checkWith({}, urlset(locs.map((loc) => url(loc)).join('')));
  expect(problems.map(({ rule }) => rule.id)).toContain('url-not-public');
});

test('a rule that reads only the clock reports on every entry', () => {
  const check = (value, { now, report }) => now > 0 && report({ at: value, message });
  const { problems } = checkWith({ value: { priority: check } }, numbered(100, '<priority>0.5</priority>'));
  expect(problems.filter(({ rule }) => rule.id === 'new')).toHaveLength(100);
});

test('a rule that throws is logged once, and the others still report', () => {
  const fail = () => expect.fail('broken');
  const text = numbered(2, '<priority>7</priority>');
  const { problems, failed } = checkWith({ entry: fail, file: fail, value: { priority: fail } }, text);
  expect(problems.map(({ rule }) => rule.id)).toEqual(['priority-value', 'priority-value']);
  expect(failed).toEqual(['new']);
});

test('a safe fix that throws is logged, and its problem is still reported', () => {
  const check = (value, { report }) => report({ at: value, message, safeFix: () => expect.fail('broken') });
  const { problems, failed } = checkWith({ value: { priority: check } }, numbered(1, '<priority>0.5</priority>'));
  expect([problems.map(({ rule }) => rule.id), failed]).toEqual([['new'], ['new']]);
});

test('a safe fix that edits the root still finds it once its entry has moved', () => {
  const check = (value, { parsed: { root }, report }) => {
    const edits = [insert(root.node.element.nameStart + 'urlset'.length, ' id="a"')];
    report({ at: value, message, fixes: [{ title: 'Add an id', safe: true, edits }] });
  };
  const text = urlset(url(`${SITE}/a`) + url(`${SITE}/b`) + url(`${SITE}/c`, '<priority>0.5</priority>'));
  const { document } = checkWith({ value: { priority: check } }, text);
  document.edit([insert(text.indexOf('/a<') + 1, 'longer-')]);
  const result = judge(document);
  expect(result.safeEditsOf(result.problems[0])).toEqual([insert(text.indexOf('urlset') + 'urlset'.length, ' id="a"')]);
});
