/** What a page has to say, apart from what its site puts around every page. */

import { remember } from '../../base/memo';
import type { Span } from '../../base/span';
import { attributesOf, HtmlScanner, isEmptySvg, tagsNamed, textIn, type Tag, type TagFilter } from './html-scanner';
import { hashOfText } from './text-hash';

/** The element that each ARIA role stands for. */
const ROLES = new Map([
  ['main', 'main'],
  ['navigation', 'nav'],
  ['contentinfo', 'footer'],
  ['banner', 'header'],
  ['complementary', 'aside'],
]);
/** The same for an id or a class, as pages marked their parts before HTML had elements for them. */
const OLD_NAMES = new Map([
  ['nav', 'nav'],
  ['navbar', 'nav'],
  ['footer', 'footer'],
  ['header', 'header'],
  ['sidebar', 'aside'],
]);

const NEVER_CONTENT = new Set(['nav', 'footer', 'noscript', 'svg']);
/** Within `<main>` or an article, these hold its heading or a note. */
const AROUND_CONTENT = new Set(['header', 'aside']);

const MARKED = `(?:div|section|ul)(?=\\s[^>]{0,300}?(?:role=|(?:id|class)=["']?(?:${[...OLD_NAMES.keys()].join('|')})\\b))`;
const PARTS = ['main', 'article', ...NEVER_CONTENT, ...AROUND_CONTENT, MARKED];
const [WITH_LINKS, WITHOUT_LINKS] = [tagsNamed(...PARTS), tagsNamed(...PARTS, '/?a')];
const endFilters = new Map<string, TagFilter>();

/** On one line. */
export function mainTextOf(html: string): string {
  const pieces = contentOf(html, WITH_LINKS).map(({ start, end }) => textIn(html.slice(start, end), ' '));
  return pieces.join(' ').replace(/\s+/g, ' ').trim();
}

/** The stretches of markup that hold the main text, less its links. */
export function mainMarkupOutsideLinks(html: string): string[] {
  return contentOf(html, WITHOUT_LINKS).map(({ start, end }) => html.slice(start, end));
}

/** Fingerprints are stored in sitemap.dates.json, so any change to what they cover needs a new version of that file. */
export function fingerprintOf(html: string): string {
  return hashOfText(html, [...titleIn(html), ...contentOf(html, WITH_LINKS)]);
}

function titleIn(html: string): Span[] {
  const scanner = new HtmlScanner(html, WITH_LINKS);
  for (let tag; (tag = scanner.next());) {
    if (tag.name === 'title') return [{ start: tag.end - (tag.text?.length ?? 0), end: tag.end }];
    if (tag.name === 'svg') skip(scanner, tag);
  }
  return [];
}

/** Where the main text is, from `from` on: in `<main>` if there is one, and otherwise anywhere. */
function contentOf(html: string, filter: TagFilter, from = 0, within?: 'main' | 'article'): Span[] {
  const spans: Span[] = [];
  const scanner = new HtmlScanner(html, filter, from);
  let isInLink = false;
  for (let tag; (tag = scanner.next());) {
    if (!isInLink) spans.push({ start: from, end: tag.start });
    from = tag.end;
    if (tag.name === 'a' || tag.name === '/a') isInLink = tag.name === 'a';
    const part = partOf(tag, within === undefined);
    const isContent = (part === 'main' && within !== 'main') || (part === 'article' && !within);
    if (!isContent && !NEVER_CONTENT.has(part) && (within || !AROUND_CONTENT.has(part))) continue;

    const { start = html.length, end = html.length } = skip(scanner, tag) ?? {};
    const inside = isContent ? contentOf(html.slice(0, start), filter, tag.end, part) : [];
    if (part === 'main' && !within) return inside;
    for (const span of inside) spans.push(span);
    from = end;
  }
  if (!isInLink) spans.push({ start: from, end: html.length });
  return spans;
}

/** The name of the element that the tag is, or stands in for. */
function partOf(tag: Tag, mayHaveOldName: boolean): string {
  if (tag.name !== 'div' && tag.name !== 'section' && tag.name !== 'ul') return tag.name;
  const { role = '', id = '', class: classes = '' } = attributesOf(tag);
  const oldName = mayHaveOldName ? (OLD_NAMES.get(id) ?? OLD_NAMES.get(classes.split(' ', 1).join())) : undefined;
  return ROLES.get(role) ?? oldName ?? tag.name;
}

function skip(scanner: HtmlScanner, tag: Tag): Tag | undefined {
  if (isEmptySvg(tag)) return tag;
  return scanner.skipElement(
    tag,
    remember(endFilters, tag.name, (name) => tagsNamed(`/?${name}`)),
  );
}
