/** Decides which URL rule a value belongs to, so that one fault gets one problem. */

import { hasWebScheme } from '../../../base/address';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';
import { parseUrl, type Url } from '../../sitemap/url';
import type { ValueOf } from '../rule';
import { trailingTextIn } from './trailing-text';
import { originalOf } from './wrongly-decoded';

export type UrlValue = ValueOf<'url'>;

/** What keeps a value from being one URL and nothing else. The offsets are in its text. */
export interface ExtraText {
  readonly type: 'before' | 'after' | 'second-url' | 'trailing-text' | 'line-break' | 'backslash' | 'space-in-host';
  readonly from: number;
  readonly to: number;
  /** Of trailing text: whether the URL is likely to end here, and not just may. */
  readonly isLikely?: boolean;
}

const BLANK = /[\s\p{Cf}]/u;
const BLANKS = /[\s\u200B]+/g;

/** A comment or a date, which some lists put beside each URL. */
const SECOND_COLUMN = /^(?:#|\d{4}-\d\d-\d\d(?:$|[T\s]))/;

/** Each URL rule asks about the same value in turn. */
let latest: { readonly value: UrlValue; readonly extra: ExtraText | undefined } | undefined;

/** The URL, where the value is that alone. A value for which this is `undefined` gets one URL problem at most. */
export function soleUrl(value: UrlValue): Url | undefined {
  return extraTextIn(value) ? undefined : (value.url ?? parseUrl(asHttp(value)));
}

/** The same, unless it is too long to be read at all. */
export function checkableUrl(value: UrlValue): Url | undefined {
  return value.text.length > MAX_URL_LENGTH ? undefined : soleUrl(value);
}

export function extraTextIn(value: UrlValue): ExtraText | undefined {
  if (latest?.value !== value) {
    const { text } = value;
    const { from, to } = visiblePart(text);
    const mayHaveExtra = to - from < text.length || /[\s\u200B\\"<>]/.test(text);
    latest = { value, extra: mayHaveExtra ? findExtraText(value) : undefined };
  }
  return latest.extra;
}

function findExtraText(value: UrlValue): ExtraText | undefined {
  const { text } = value;
  const { from, to } = visiblePart(text);
  if (from > 0) return hasWebScheme(text.slice(from)) ? { type: 'before', from: 0, to: from } : undefined;
  const address = asHttp(value);
  if (!/^https?:[/\\]{2}/i.test(address)) return undefined;
  // A wrongly decoded `à` ends in a no-break space.
  if (to < text.length && !originalOf(text)) return { type: 'after', from: to, to: text.length };

  const gap = gapIn(value);
  if (gap) return gap;
  const backslash = text.includes('\\') && /^[^?#\\]*\\/.exec(text)?.[0].length;
  if (backslash) return { type: 'backslash', from: backslash - 1, to: backslash };
  const space = (value.url ?? parseUrl(address)) ? -1 : text.search(/\s/);
  const isUrlOtherwise = space >= 0 && parseUrl(withoutSpaceInHost(address));
  const trailing = /[ "<>]/.test(text) ? trailingTextIn(text) : undefined;
  if (isUrlOtherwise && !trailing?.isLikely && /^\s*(?:[/.]|[^\s.]*\.[a-z])/i.test(text.slice(space))) {
    return { type: 'space-in-host', from: space, to: space + 1 };
  }
  const isAfterUrl = trailing && parseUrl(address.slice(0, trailing.from + address.length - text.length));
  return isAfterUrl ? { type: 'trailing-text', to: text.length, ...trailing } : undefined;
}

/** Whether it is the address of a page, and not of an image, a video or its player. */
export function namesPage({ elementSpec }: UrlValue): boolean {
  return elementSpec?.family !== 'image' && elementSpec?.family !== 'video';
}

export function withoutSpaceInHost(url: string): string {
  return url.replace(/^[^/]*\/\/[^/?#]*/, (origin) => origin.replace(/\s/g, ''));
}

/** The text without the spaces and invisible characters at its ends. */
export function visiblePart(text: string): { from: number; to: number } {
  let from = 0;
  let to = text.length;
  while (from < to && isBlank(text.charAt(from))) from++;
  while (from < to && isBlank(text.charAt(to - 1))) to--;
  return { from, to };
}

function isBlank(character: string): boolean {
  const code = character.charCodeAt(0);
  return (code <= 0x20 || code > 0x7e) && BLANK.test(character);
}

function gapIn({ text, syntax }: UrlValue): ExtraText | undefined {
  let lineBreak: ExtraText | undefined;
  BLANKS.lastIndex = 0;
  // `matchAll` would copy the pattern each time, which takes longer than the search.
  for (let match; (match = BLANKS.exec(text));) {
    const { 0: gap, index: from } = match;
    const to = from + gap.length;
    const next = text.slice(to, to + 12);
    if (hasWebScheme(next)) return { type: 'second-url', from: to, to: text.length };
    if (/[\r\n]/.test(gap)) lineBreak ??= { type: 'line-break', from, to };
    else if (
      !lineBreak &&
      (gap.includes('\t') || next.startsWith('www.') || (syntax === 'line' && SECOND_COLUMN.test(next)))
    ) {
      // Cells that commas part may come before the tab.
      const end = Math.min(from, trailingTextIn(text)?.from ?? from);
      return { type: 'trailing-text', from: end, to: text.length, isLikely: !next.startsWith('www.') };
    }
  }
  return lineBreak;
}

/** Where FTP is allowed, it is held to the same rules as HTTP. */
function asHttp({ text, spec }: UrlValue): string {
  return spec.allowsFtp ? text.replace(/^ftp(?=s?:)/i, 'http') : text;
}
