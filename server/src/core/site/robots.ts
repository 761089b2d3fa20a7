import { insert, type Edit } from '../../base/edits';
import { splitLines } from '../../base/lines';
import { remember } from '../../base/memo';
import type { Span } from '../../base/span';
import { lineEndIn, withoutByteOrderMark } from '../../base/strings';
import { isSameAddress, parseUrl, type Url } from '../sitemap/url';
import { parseGroups, ruleMatcher, rulesFor } from './robots-rules';

export const ROBOTS_NAME = 'robots.txt';

/** Search engines read no more bytes than this. */
export const MAX_ROBOTS_LENGTH = 512_000;

/** The value of a `Sitemap:` line, without the white space and the comment around it. It may be empty. */
export interface SitemapLine extends Span {
  readonly value: string;
  /** Where the word `Sitemap` starts. */
  readonly keyStart: number;
}

export interface Robots {
  readonly sitemaps: readonly SitemapLine[];
  /** Whether there is any URL that Googlebot may be kept from. */
  readonly disallowsAny: boolean;
  /** Whether there is any URL that some crawler may be kept from. */
  readonly disallowsAnyone: boolean;
  /** The line, counted from zero, that keeps Googlebot or another crawler from the URL. The host is not compared. */
  blockingLine(url: Url, userAgent?: string): number | undefined;
}

const SITEMAP_LINE = /^([ \t\uFEFF]*)(site-?map[ \t]*:[ \t]*)([^#\r\n]*)/gim;
const GOOGLEBOT = 'Googlebot';

export function parseRobots(text: string): Robots {
  const groups = parseGroups(linesWithinLimit(text));
  const matchers = new Map<string, ReturnType<typeof ruleMatcher>>();
  return {
    sitemaps: sitemapLines(text),
    disallowsAny: rulesFor(groups, GOOGLEBOT).some(({ allows }) => !allows),
    disallowsAnyone: groups.some(({ rules }) => rules.some(({ allows, pattern }) => !allows && pattern)),
    blockingLine(url, userAgent = GOOGLEBOT) {
      const rule = remember(matchers, userAgent, () => ruleMatcher(rulesFor(groups, userAgent)))(url);
      return rule?.allows ? undefined : rule?.line;
    },
  };
}

/** A line that the limit cuts is left out: the start of its pattern would block far more than was meant. */
function linesWithinLimit(text: string): string[] {
  const { read, written } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_ROBOTS_LENGTH));
  const lines = splitLines(withoutByteOrderMark(text.slice(0, read)));
  return read < text.length || written === MAX_ROBOTS_LENGTH ? lines.slice(0, -1) : lines;
}

export function sitemapLines(text: string): SitemapLine[] {
  return Array.from(text.matchAll(SITEMAP_LINE), ({ index, 1: indent = '', 2: key = '', 3: rest = '' }) => {
    const keyStart = index + indent.length;
    const value = rest.trim();
    const start = keyStart + key.length + rest.indexOf(value);
    return { value, keyStart, start, end: start + value.length };
  });
}

/** Names one more sitemap: in an empty `Sitemap:` line, below the last one, or else at the end after a blank line. */
export function addSitemapLine(text: string, url: string): Edit {
  const lineEnd = lineEndIn(text) ?? '\n';
  const lines = sitemapLines(text);
  const empty = lines.find(({ value }) => !value);
  if (empty) return insert(empty.start, text[empty.start - 1] === ':' ? ` ${url}` : url);

  const line = `Sitemap: ${url}`;
  const last = lines.at(-1);
  if (last) return insert(last.end + text.slice(last.end).search(/[\r\n]|$/), lineEnd + line);

  const content = text.trimEnd();
  const breaks = content ? (text.slice(content.length).match(/\r\n?|\n/g)?.length ?? 0) : 2;
  return insert(text.length, lineEnd.repeat(Math.max(2 - breaks, 0)) + line + lineEnd);
}

export function namesSitemap(lines: Robots['sitemaps'], address: string): boolean {
  const url = parseUrl(address);
  return lines.some(({ value }) => {
    const named = parseUrl(value);
    return url && named && isSameAddress(named, url);
  });
}
