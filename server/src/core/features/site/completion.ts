/** Completes the addresses that a file lacks: pages in a sitemap, and sitemaps in a robots.txt. */

import type { Span } from '../../../base/span';
import { basename } from '../../../base/uri';
import type { SitemapDocument } from '../../check/document';
import { MAX_ROBOTS_LENGTH, namesSitemap, sitemapLines } from '../../site/robots';
import type { SiteSnapshot } from '../../site/snapshot';
import { isComputed } from '../../sitemap/template';
import { escapeText } from '../../xml/characters';
import { caretAt, lacksEndTag, parentAt } from '../caret';
import type { Suggestion } from '../completion/suggestion';
import { decodedUrl } from '../describe';

/** The place at the cursor where an address may be written. */
export interface AddressSlot extends Span {
  /** What stands between its start and the cursor. */
  readonly typed: string;
  /** The text that puts an address there. */
  write(href: string): string;
}

/** More are found by typing part of the address before asking. */
const MAX_SUGGESTIONS = 2000;

export function addressSlotAt(document: SitemapDocument, offset: number): AddressSlot | undefined {
  if (document.kind === 'urlset') return slotInLoc(document, offset);
  if (document.kind !== 'text' && document.kind !== 'robots') return undefined;
  const { text } = document;
  const { line } = text.positionAt(offset);
  const before = text.slice(text.lineStart(line), offset);
  const end = offset + text.slice(offset, text.lineContentEnd(line)).search(/\s|$/);
  const slot = (typed: string, lead = ''): AddressSlot => ({
    start: offset - typed.length,
    end,
    typed,
    write: (href) => lead + href,
  });
  if (document.kind === 'text') return slot(before.trimStart());

  const [, space, value] = /^\s*sitemap\s*:(\s*)([^\s#]*)$/i.exec(before) ?? [];
  if (value !== undefined) return slot(value, space ? '' : ' ');
  const word = before.trimStart();
  const beginsKey = 'sitemap'.startsWith(word.toLowerCase()) && offset === text.lineContentEnd(line);
  return beginsKey ? slot(word, 'Sitemap: ') : undefined;
}

export function suggestAddresses(document: SitemapDocument, slot: AddressSlot, site: SiteSnapshot): Suggestion[] {
  const offers = document.kind === 'robots' ? unnamedSitemaps(document, site) : unlistedPages(document, slot, site);
  return offers.map(({ href, label, detail }) => {
    const text = slot.write(href);
    const keywords = `${text.trimStart()} ${detail}`;
    return { label: label ?? text.trimStart(), kind: 'value', detail, keywords, span: slot, draft: [text] };
  });
}

interface Offer {
  readonly href: string;
  /** Where the whole address would not fit in the list. */
  readonly label?: string;
  readonly detail: string;
}

function slotInLoc(document: SitemapDocument, offset: number): AddressSlot | undefined {
  const caret = caretAt(document, offset);
  const node = caret && !caret.tag ? parentAt(caret.parsed, offset) : undefined;
  if (!caret || node?.spec?.name !== 'loc' || node.spec.family !== 'core') return undefined;
  const typed = caret.before.slice(caret.before.lastIndexOf('>') + 1).trimStart();
  const span = { start: offset - typed.length, end: offset + caret.after.replace(/<.*/, '').trimEnd().length };
  const { value, element } = node;
  const isElsewhere = value?.text && (value.start < span.start || value.end > span.end);
  if (isElsewhere || isComputed(typed)) return undefined;
  const endTag = lacksEndTag(element) ? `</${element.name}>` : '';
  return { ...span, typed, write: (href) => escapeText(href) + endTag };
}

function unlistedPages({ facts }: SitemapDocument, { typed }: AddressSlot, { audit }: SiteSnapshot): Offer[] {
  const all = audit?.unlisted ?? [];
  // Up to the limit, the editor's own fuzzy matching does better.
  const wanted = all.length > MAX_SUGGESTIONS ? typed.toLowerCase() : '';
  const offers: Offer[] = [];
  for (const { url, file, signals } of all) {
    const { href, key } = url;
    if (facts.has(key) || !href.toLowerCase().includes(wanted)) continue;
    offers.push({ href, label: decodedUrl(url.path), detail: signals.title ?? file ?? '' });
    if (offers.length === MAX_SUGGESTIONS) break;
  }
  return offers;
}

function unnamedSitemaps({ text }: SitemapDocument, { sitemapsBeside = [] }: SiteSnapshot): Offer[] {
  const named = sitemapLines(text.slice(0, MAX_ROBOTS_LENGTH));
  return sitemapsBeside.flatMap(({ url, uri }) =>
    url && !namesSitemap(named, url.href) ? { href: url.href, detail: basename(uri) } : [],
  );
}
