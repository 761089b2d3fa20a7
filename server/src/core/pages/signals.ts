/** What an HTML page tells a crawler, read as Google reads it. Of each kind of signal, the first counts. */

import { splitLines } from '../../base/lines';
import { compacted } from '../../base/strings';
import { dateModifiedIn, portableDate } from './dates';
import { agreedCanonical, expiryIn, refreshIn, saysNofollow, saysNoindex } from './directives';
import { ALL_TAGS, attributesOf, decodeReferences, HtmlScanner, isEmptySvg, textIn } from './html-scanner';
import type { Attributes, Tag } from './html-scanner';
import { fingerprintOf } from './main-text';
import type { HreflangLink, LinkSignal, PageSignals, ReadOptions, Signal } from './page';

type Draft = { -readonly [Key in keyof PageSignals]: PageSignals[Key] } & {
  alternates: HreflangLink[];
  images: string[];
};

/** Any other element ends the head, for a browser and for a crawler, even before `</head>`. */
const HEAD_ELEMENTS = new Set('html head title base meta link style script noscript template'.split(' '));
/** A file with none of these, and no doctype, is a fragment. */
const DOCUMENT_ELEMENTS = new Set(['html', 'head', 'title', 'meta', 'body']);
/** A page with one of these shows something without its scripts. */
const CONTENT_ELEMENTS = new Set('a p h1 h2 h3 h4 h5 h6 li td pre form frame iframe video'.split(' '));
const DATE_NAMES = new Set(['article:modified_time', 'og:updated_time', 'dcterms.modified']);
const DATE_PROPERTY = /(?:^|[\s:/])dateModified(?:\s|$)/;
const VOID_ELEMENTS = new Set(['meta', 'link', 'img', 'input']);
/** More disagree for sure, and finding each one's line costs time. */
const MAX_CANONICAL_LINKS = 10;

export function signalsIn(html: string, options: ReadOptions = {}): PageSignals {
  const signals = new SignalReader(html, options).read();
  return options.fingerprint ? { ...signals, fingerprint: fingerprintOf(html) } : signals;
}

/** The same from the `beginning` of a page alone, unless the `rest` may hold more. That is only searched, and may be undecoded. */
export function signalsInBeginning(beginning: string, rest: string, options: ReadOptions): PageSignals | undefined {
  const reader = new SignalReader(beginning, options);
  const signals = reader.read();
  return reader.hasStoppedEarly && !reader.mayFindSignalsIn(rest) ? signals : undefined;
}

class SignalReader {
  /** The page has shown some content, and has no signal after that. */
  hasStoppedEarly = false;

  private readonly signals: Draft = { isFragment: true, alternates: [], images: [] };
  private readonly scanner: HtmlScanner;
  private place: 'head' | 'after the head' | 'body' = 'head';
  private isInNoscript = false;

  private readonly canonicalLinks: LinkSignal[] = [];
  private readonly linksInBody: Tag[] = [];
  /** Next.js sends a page's metadata after its content, title and all. For Google it moves them into the head. */
  private hasTitleInBody = false;
  private readonly markedDates = new Set<string | undefined>();
  /** Where the item ends that is being read, such as a comment, whose dates are not the page's. */
  private nestedItemEnd = 0;

  private hasContent = false;
  private hasAppScript = false;
  private hasMountPoint = false;
  private hasText = false;

  constructor(
    private readonly html: string,
    private readonly options: ReadOptions,
  ) {
    this.scanner = new HtmlScanner(html, ALL_TAGS);
  }

  read(): PageSignals {
    const { html, signals } = this;
    let from = 0;
    for (let tag; (tag = this.scanner.next());) {
      if (from === 0 && /<!doctype/i.test(html.slice(0, tag.start))) signals.isFragment = false;
      const hadContent = this.hasContent;
      if (!hadContent && !this.isInNoscript) this.noteText(html.slice(from, tag.start));
      from = this.take(tag);
      this.hasStoppedEarly = this.hasContent && !hadContent && !this.mayFindSignalsIn(html.slice(from));
      if (this.hasStoppedEarly) break;
    }
    if (from === 0 && /<!doctype/i.test(html)) signals.isFragment = false;
    if (!this.hasContent) this.noteText(html.slice(from));
    return this.finish();
  }

  /** Going through a body tag by tag costs many times more than searching it, and few bodies hold a signal. */
  mayFindSignalsIn(rest: string): boolean {
    if (this.options.images || this.hasTitleInBody) return true;
    return (this.signals.title === undefined ? /<(?:meta|title)/i : /<meta/i).test(rest) || /dateModified/i.test(rest);
  }

  private finish(): PageSignals {
    const { signals, markedDates } = this;
    if (this.hasTitleInBody) for (const tag of this.linksInBody) this.takeLink(tag);
    // A list marks up a date for each of its items, and none of them is its own.
    if (markedDates.size === 1) signals.modified ??= [...markedDates][0];
    signals.canonical = agreedCanonical(this.canonicalLinks);
    // A mount point may say "Loading…".
    if (this.hasAppScript && !this.hasContent && (this.hasMountPoint || !this.hasText)) signals.isShell = true;
    return signals;
  }

  private noteText(markup: string): void {
    const text = /\S/.test(markup) ? textIn(markup).trim() : '';
    this.hasText ||= text !== '';
    this.hasContent ||= /\S\s+\S+\s+\S+\s+\S/.test(text.slice(0, 200));
  }

  /** Gives the offset up to which the page has then been read. */
  private take(tag: Tag): number {
    const { signals } = this;
    const { name } = tag;
    if (name === 'noscript' || name === '/noscript') this.isInNoscript = name === 'noscript';
    if (name.startsWith('/')) return tag.end;
    if (DOCUMENT_ELEMENTS.has(name)) signals.isFragment = false;
    if (!this.isInNoscript && !HEAD_ELEMENTS.has(name)) this.takeBodyElement(tag);
    if (name === 'svg' && !isEmptySvg(tag)) return this.scanner.skipElement(tag)?.end ?? this.html.length;

    if (name === 'meta') this.takeMeta(tag);
    else if (name === 'link' && this.place === 'head') this.takeLink(tag);
    else if (name === 'link' && this.place === 'body') this.linksInBody.push(tag);
    else if (name === 'base' && this.place === 'head') signals.base ??= kept(attributesOf(tag).href);
    else if (name === 'html') signals.language ??= kept(attributesOf(tag).lang);
    else if (name === 'img' && this.options.images) this.takeImage(attributesOf(tag));
    else if (name === 'script') this.takeScript(tag);
    else if (name === 'title' && signals.title === undefined) {
      signals.title = oneLine(decodeReferences(tag.text ?? ''));
      this.hasTitleInBody = this.place === 'body';
    }
    if (tag.start >= this.nestedItemEnd && /item|Modified/.test(tag.attributes)) this.takeMarkedUpDate(tag);
    return tag.end;
  }

  private takeBodyElement(tag: Tag): void {
    if (tag.name === 'body') this.place = 'body';
    else if (this.place === 'head') this.place = 'after the head';
    if (this.hasContent || tag.name === 'body') return;
    this.hasContent = CONTENT_ELEMENTS.has(tag.name);
    this.hasMountPoint ||= tag.name.includes('-') || attributesOf(tag).id !== undefined;
  }

  private takeMeta(tag: Tag): void {
    const { signals } = this;
    const { name: written, property, content = '', 'http-equiv': header } = attributesOf(tag);
    const name = written?.trim().toLowerCase();
    if (name === 'robots' || name === 'googlebot') {
      const expiredOn = expiryIn(content, this.options.now);
      if (saysNoindex(content)) signals.noindex ??= this.placeOf(tag);
      else if (expiredOn) signals.noindex ??= { ...this.placeOf(tag), expiredOn };
      if (saysNofollow(content)) signals.nofollow = true;
    } else if (name === 'description') {
      signals.description ??= oneLine(content);
    } else if (DATE_NAMES.has(name ?? '') || DATE_NAMES.has(property?.trim().toLowerCase() ?? '')) {
      signals.modified ??= kept(portableDate(content));
    } else if (header?.trim().toLowerCase() === 'refresh' && !this.isInNoscript) {
      const refresh = refreshIn(content);
      if (refresh) signals.redirect ??= { ...refresh, href: compacted(refresh.href), ...this.placeOf(tag) };
    }
  }

  private takeLink(tag: Tag): void {
    if (!/canonical|alternate|next/i.test(tag.attributes)) return;
    const { rel = '', href: written, hreflang, lang, media, type } = attributesOf(tag);
    const href = kept(written?.trim());
    if (!href) return;
    const relations = rel.toLowerCase().split(/\s+/);
    // Google ignores a canonical link that is meant for only some readers.
    const isCanonical = relations.includes('canonical') && !(hreflang ?? lang ?? media ?? type);
    if (isCanonical && this.canonicalLinks.length < MAX_CANONICAL_LINKS) {
      this.canonicalLinks.push({ href, ...this.placeOf(tag) });
    }
    if (relations.includes('next')) this.signals.next ??= href;
    if (relations.includes('alternate') && hreflang?.trim()) {
      this.signals.alternates.push({ hreflang: compacted(hreflang.trim()), href });
    }
  }

  private takeScript(tag: Tag): void {
    const { type = '', src } = attributesOf(tag);
    const { text = '' } = tag;
    if (/ld\+json/i.test(type)) this.signals.modified ??= kept(dateModifiedIn(text));
    else if (!this.hasContent) this.hasAppScript ||= src !== undefined || type === 'module' || text.includes('import(');
  }

  private takeImage(attributes: Attributes): void {
    const isTracker = attributes.width === '1' && attributes.height === '1';
    const source = kept((attributes['data-src'] ?? attributes.src)?.trim());
    if (source && !isTracker) this.signals.images.push(source);
  }

  /** Microdata or RDFa, as in `<time itemprop="dateModified" datetime="2024-03-05">`. */
  private takeMarkedUpDate(tag: Tag): void {
    const { html } = this;
    const { itemscope, itemtype = '', itemprop, property, content, datetime } = attributesOf(tag);
    if (itemscope !== undefined && /(?:Comment|Review|Answer|Object)$/.test(itemtype) && !VOID_ELEMENTS.has(tag.name)) {
      this.nestedItemEnd = new HtmlScanner(html, ALL_TAGS, tag.end).skipElement(tag)?.end ?? html.length;
    } else if (DATE_PROPERTY.test(itemprop ?? property ?? '')) {
      const [text = ''] = html.slice(tag.end, tag.end + 100).split('<', 1);
      this.markedDates.add(kept(portableDate(content ?? datetime ?? text)));
    }
  }

  private placeOf({ start }: Tag): Signal {
    const lines = splitLines(this.html.slice(0, start));
    return { from: 'tag', at: { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 } };
  }
}

/** A copy, since a slice of the page would keep all of it in memory. */
function kept(text: string | undefined): string | undefined {
  return text && compacted(text);
}

function oneLine(text: string): string | undefined {
  return kept(text.replace(/\s+/g, ' ').trim() || undefined);
}
