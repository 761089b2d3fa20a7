/** A site map for visitors: a plain page of links, nested by folder. */

import { decodeHTMLAttribute } from 'entities/decode';
import { escapeUTF8 } from 'entities/escape';
import { replace, type Edit } from '../../../base/edits';
import { remember } from '../../../base/memo';
import type { Span } from '../../../base/span';
import { lineEndIn } from '../../../base/strings';
import { hostOf } from '../../http/address';
import { ALL_TAGS, attributesOf, HtmlScanner } from '../../pages/html-scanner';
import type { Page } from '../../pages/page';
import { nameOf } from '../../site/paths';
import { GONE, type NewUrl } from '../../sitemap/entry-edits';
import { gapBefore, removeWithLine } from '../../sitemap/layout';
import { parseUrl, type Url } from '../../sitemap/url';

interface Branch {
  page?: Page;
  readonly below: Map<string, Branch>;
}

const STYLE =
  ':root { color-scheme: light dark } body { font: 1rem/1.5 system-ui, sans-serif; max-width: 48rem; ' +
  'margin: 2rem auto; padding: 0 1rem } li { margin: 0.4rem 0 } li p { margin: 0 }';

/** An update replaces what stands in this element, and leaves the rest of the page to its owner. */
const LIST_ID = 'site-map-pages';
const ITEM = /<li><a href="([^"]*)">([^<]*)<\/a>(?:<p>[^<]*<\/p>)?(<\/li>)?/g;

export function htmlMap(pages: readonly Page[], base: Url): string {
  const language = pages.find(({ signals }) => signals.language)?.signals.language ?? 'en';
  return [
    '<!doctype html>',
    `<html lang="${asText(language)}">`,
    '<head>',
    '  <meta charset="utf-8">',
    '  <meta name="viewport" content="width=device-width, initial-scale=1">',
    `  <title>Site map of ${asText(hostOf(base.origin))}</title>`,
    `  <style>${STYLE}</style>`,
    '</head>',
    '<body>',
    '  <main>',
    '    <h1 id="site-map">Site map</h1>',
    `    <nav id="${LIST_ID}" aria-labelledby="site-map">${listOf(pages, base, '\n')}`,
    '    </nav>',
    '  </main>',
    '</body>',
    '</html>',
    '',
  ].join('\n');
}

/** `undefined` for a page that has no list of ours. */
export function updatedHtmlMap(html: string, pages: readonly Page[], base: Url): string | undefined {
  const content = contentOfList(html);
  if (!content) return undefined;
  const closingGap = gapBefore(html, content.end).length;
  const end = Math.max(content.end - closingGap, content.start);
  return html.slice(0, content.start) + listOf(pages, base, lineEndIn(html) ?? '\n') + html.slice(end);
}

/** Keeps the list's links in step with pages that move or go. */
export function followMovesInMap(html: string, newUrlOf: (url: Url) => NewUrl): Edit[] {
  const { start, end } = contentOfList(html) ?? { start: 0, end: 0 };
  return [...html.slice(start, end).matchAll(ITEM)].flatMap(
    ({ 0: item, 1: href = '', 2: title = '', 3: ending, index }) => {
      const url = parseUrl(decodeHTMLAttribute(href));
      const next = url && newUrlOf(url);
      const span = { start: start + index, end: start + index + item.length };
      if (next !== GONE)
        return next === undefined
          ? []
          : replace(
              span,
              item.replace(href, () => asText(next)),
            );
      // A page that heads others stays as their heading.
      return ending ? removeWithLine(html, span) : replace(span, `<li>${title}`);
    },
  );
}

/** None for an element that is never closed, as its end would be a guess. */
function contentOfList(html: string): Span | undefined {
  const scanner = new HtmlScanner(html, ALL_TAGS);
  for (let tag; (tag = scanner.next());) {
    if (attributesOf(tag).id !== LIST_ID) continue;
    const endTag = scanner.skipElement(tag);
    return endTag && { start: tag.end, end: endTag.start };
  }
  return undefined;
}

function listOf(pages: readonly Page[], base: Url, lineEnd: string): string {
  const top: Branch = { below: new Map() };
  for (const page of pages) place(page, page.file ?? nameOf(page.url.path, base.path) ?? '', top);
  // The home page stands beside the sections, which would otherwise all be one level deeper.
  const home = top.page ? [['', { page: top.page, below: new Map() }] as const] : [];
  return ['', ...listLines([...home, ...top.below], '      ')].join(lineEnd);
}

/** `docs/index.html` heads the folder `docs`, and so does `docs.html`. */
function place(page: Page, name: string, top: Branch): void {
  const segments = name.replace(/(?:(?:^|\/)index)?\.html?$/i, '').split('/');
  const descend = ({ below }: Branch, segment: string): Branch =>
    remember(below, segment, () => ({ below: new Map() }));
  const branch = segments.filter(Boolean).reduce(descend, top);
  (branch.page ? descend(branch, page.url.href) : branch).page = page;
}

function* listLines(branches: Iterable<readonly [string, Branch]>, indent: string): Generator<string> {
  yield `${indent}<ul>`;
  for (const [segment, { page, below }] of branches) {
    const item = `${indent}  <li>${page ? linkTo(page) : asText(segment)}`;
    if (below.size === 0) yield `${item}</li>`;
    else yield* [item, ...listLines(below, `${indent}    `), `${indent}  </li>`];
  }
  yield `${indent}</ul>`;
}

function linkTo({ file, signals: { title, description }, url }: Page): string {
  const link = `<a href="${asText(url.href)}">${asText(title ?? file ?? url.path)}</a>`;
  return description ? `${link}<p>${asText(description)}</p>` : link;
}

/** Braces are escaped too, since a site generator may run the page through its templates. */
function asText(text: string): string {
  return escapeUTF8(text).replaceAll('{', '&#123;');
}
