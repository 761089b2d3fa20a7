/** Values that read alike in a meta tag and in a header. */
import { DAY } from '../../base/calendar';
import { today } from '../../base/w3c-date';
import { readLoosely } from '../sitemap/dates/loose';
import { parseUrl, type Url } from '../sitemap/url';
import { resolveUrl, type LinkSignal, type Redirect } from './page';

/** In `X-Robots-Tag`, any other word before a colon names a crawler. */
const RULES_WITH_VALUES = new Set(['max-snippet', 'max-image-preview', 'max-video-preview', 'unavailable_after']);
/** A date may have a comma after the day of the week, and one before the year. */
const EXPIRY = /unavailable_after\s*:\s*(?:[a-z]+,\s*)?([^,;]+(?:,\s*\d{4}[^,;]*)?)/i;
const REFRESH = /^\s*([\d.]+)[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))/is;

/** `max-image-preview: none` is no `none`. People also leave the commas out, and mean it. */
export function saysNoindex(directives: string): boolean {
  return /(?:^|[\s,;])(?:noindex|none)(?![^\s,;])/i.test(directives.replace(/:\s*[^\s,]*/g, ':'));
}

export function saysNofollow(directives: string): boolean {
  return /(?:^|[\s,;])(?:nofollow|none)(?![^\s,;])/i.test(directives.replace(/:\s*[^\s,]*/g, ':'));
}

/** The day in `unavailable_after`, once it is over in every time zone. */
export function expiryIn(directives: string, now = Date.now()): string | undefined {
  const written = EXPIRY.exec(directives)?.[1];
  if (!written) return undefined;
  // RFC 850 writes the year in two digits.
  const { readings, isSure } = readLoosely(written.trim().replace(/(?<=^\d\d-[a-z]{3}-)(?=\d\d\b)/i, '20'), now);
  const day = isSure ? readings[0]?.date : undefined;
  return day !== undefined && day < today(now - DAY / 2) ? day : undefined;
}

/** What `X-Robots-Tag` tells Google, as a meta tag would say it. A crawler's name holds for the rest of its line. */
export function robotsHeaderForGoogle(lines: readonly string[]): string {
  const directives = lines.flatMap((line) => {
    let applies = true;
    return line.split(',').flatMap((item) => {
      const [prefix = '', name = ''] = /^\s*([a-z][\w-]*)\s*:/i.exec(item) ?? [];
      const isCrawler = name !== '' && !RULES_WITH_VALUES.has(name.toLowerCase());
      if (isCrawler) applies = name.toLowerCase() === 'googlebot';
      return applies ? item.slice(isCrawler ? prefix.length : 0) : [];
    });
  });
  return directives.join(',');
}

/** The first of a page's canonical links, unless another leads elsewhere. `base` is what they are relative to, if known. */
export function agreedCanonical(links: readonly LinkSignal[], base?: Url): LinkSignal | undefined {
  const [first, second] = links;
  if (!second) return first;
  const from = base ?? links.map(({ href }) => parseUrl(href)).find(Boolean);
  const targets = new Set(links.map(({ href }) => (from ? resolveUrl(href, from)?.href : href)));
  return targets.size === 1 ? first : undefined;
}

/** A refresh is a redirect only when it has a URL. */
export function refreshIn(content: string): Pick<Redirect, 'href' | 'isPermanent'> | undefined {
  const [, delay, single, double, bare] = REFRESH.exec(content) ?? [];
  const href = (single ?? double ?? bare)?.trim();
  return href ? { href, isPermanent: Number(delay) < 1 } : undefined;
}

/** A header is read as Latin-1, but browsers send on the bytes of a URL in one as they are. */
export function headerUrl(value: string): string {
  return value.replace(/[\x80-\xFF]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}
