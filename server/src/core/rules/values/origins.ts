/** Where a file's URLs point, and how to move one elsewhere. */

import { memoised } from '../../../base/memo';
import type { Span } from '../../../base/span';
import { baseOf, underBase } from '../../site/paths';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import type { Value } from '../../sitemap/parsed-block';
import { parseUrl, type Url } from '../../sitemap/url';
import { rewrite } from '../fixes';
import type { CheckedFile, Fix } from '../rule';

const WRITTEN_ORIGIN = /^[^/]*\/\/[^/\\?#]*/;
const LOCAL_NAME = /[/.](?:localhost|localdomain|local|internal|home\.arpa)\.?(?::\d+)?$/;
/** Not the words that a faulty build leaves in the host's place, which have a rule of their own. */
const NO_DOT = /\/\/(?!(?:undefined|null|none|https?)$)[\w-]+(?::\d+)?$/;
const PRIVATE_IPV4 = /\/(?:(?:0|10|127)\.\d+|169\.254|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+(?::\d+)?$/;
const PRIVATE_IPV6 = /\/\[(?:::1?\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:)/;

/** Whether a `Url.origin` can be reached only from its own machine or network. */
export function isPrivate(origin: string): boolean {
  return [LOCAL_NAME, NO_DOT, PRIVATE_IPV4, PRIVATE_IPV6].some((pattern) => pattern.test(origin));
}

/** The `baseUrl` setting, unless it is the address of another site than this file's. */
export function baseUrlOf({ site, settings }: CheckedFile): Url | undefined {
  return site ? site.base : baseOf(settings);
}

function publicOrigins({ facts }: CheckedFile): string[] {
  return [...facts.origins.values()].filter((origin) => !isPrivate(origin));
}

/** A project's origin comes from the URLs alone. `outside-scope` compares them with a `baseUrl`. */
function originByFiles({ site }: CheckedFile): string | undefined {
  const isByUrls = site?.framework !== undefined || site?.address?.evidence === 'the sitemap’s URLs';
  return isByUrls || site?.base ? undefined : site?.address?.url.origin;
}

/**
 * The origin from which a file's others differ: the site's own, where its files show that. Or else the commonest, and
 * the first on a tie. Two stray URLs can pass for another site's home page and page, and must not put all others at fault.
 */
export const usualOrigin = memoised((file: CheckedFile): string | undefined => {
  const { origins } = file.facts;
  const candidates = publicOrigins(file);
  const own = originByFiles(file);
  if (own && candidates.includes(own)) return own;
  const most = candidates.reduce((max, origin) => Math.max(max, origins.count(origin)), 0);
  const leaders = new Set<string | undefined>(candidates.filter((origin) => origins.count(origin) === most));
  return leaders.size < 2 ? [...leaders][0] : file.entries.find(({ origin }) => leaders.has(origin))?.origin;
});

/** Every fix in a file asks, and the file may have as many origins as entries. */
const onlyPublicOrigin = memoised((file: CheckedFile): Url | undefined => {
  const [only = '', other] = publicOrigins(file);
  return other ? undefined : parseUrl(only);
});

/** The entries' URLs on these origins, as they are written. */
export function urlsOn({ entries }: CheckedFile, origins: readonly string[]): string[] {
  return entries.filter(({ origin = '' }) => origins.includes(origin)).map(({ loc = '' }) => loc);
}

/** How much of a URL, as it is written, is its scheme, host and port. */
export function originLength(url: string): number {
  return WRITTEN_ORIGIN.exec(url)?.[0].length ?? 0;
}

export function originSpan(entry: EntryFacts): Span {
  const { start, end } = locSpan(entry);
  const { loc = '' } = entry;
  return { start, end: end - start === loc.length ? start + originLength(loc) : end };
}

export function locOf(file: CheckedFile, entry: EntryFacts): Value | undefined {
  return file.parsedBlockAt(entry.block.start).entry?.loc;
}

/** Nothing unless `site` is a better place than the URL has. */
export function moveTo(site: Url | undefined, value: Value, path = value.text.slice(originLength(value.text))): Fix[] {
  if (!site || isPrivate(site.origin) || site.origin === value.url?.origin) return [];
  return [rewrite(value, underBase(site, path), 'preferred', `Move to ${withoutFinalSlash(site)}`)];
}

/** For a guess. A file outside `root` that names no origin may well be the source of the one inside. */
export function likelySite(file: CheckedFile): Url | undefined {
  const found = file.site?.address?.url;
  const publicAddress = found && !isPrivate(found.origin) ? found : undefined;
  return baseUrlOf(file) ?? publicAddress ?? onlyPublicOrigin(file) ?? baseOf(file.settings);
}

export function withoutFinalSlash({ href }: Url): string {
  return href.slice(0, -1);
}
