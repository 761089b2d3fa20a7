/** The `ignoreUrls` setting: the URLs for which a rule reports nothing. */
import type { Span } from '../../base/span';
import { globsOf } from '../settings/config';
import { decideUrl, routeGlob } from '../site/globs';
import { baseOf, urlOfEntry } from '../site/paths';
import { entryIndexAt } from '../sitemap/facts';
import { parseUrl, type Url } from '../sitemap/url';
import type { CheckedFile } from './rule';

export function ignoresUrl(file: CheckedFile, ruleId: string, url: Url | undefined): boolean {
  const patterns = file.settings.ignoreUrls[ruleId];
  return patterns !== undefined && url !== undefined && decideUrl(globsOf(patterns), url, baseFor(file, url)) === true;
}

/** A problem is ignored by the URL of its entry, or by the URL that it underlines, such as an image's. */
export function ignoresProblemAt(file: CheckedFile, ruleId: string, at: Span): boolean {
  if (file.settings.ignoreUrls[ruleId] === undefined) return false;
  const underlined = parseUrl(file.text.slice(at.start, at.end));
  return ignoresUrl(file, ruleId, entryUrlAt(file, at)) || ignoresUrl(file, ruleId, underlined);
}

/** The glob that ignores the entry at a place, if it has a URL. */
export function globForEntryAt(file: CheckedFile, at: Span): string | undefined {
  const url = entryUrlAt(file, at);
  return url && routeGlob(url.href, baseFor(file, url));
}

function entryUrlAt(file: CheckedFile, { start }: Span): Url | undefined {
  return urlOfEntry(file.entries[entryIndexAt(file.entries, start)]?.loc, addressOf(file));
}

/** Globs start at the site's address, and for a URL outside it at the top of its host. */
function baseFor(file: CheckedFile, url: Url): Url {
  const address = addressOf(file);
  return address && `${url.path}/`.startsWith(address.path) ? address : (parseUrl(`${url.origin}/`) ?? url);
}

function addressOf({ site, settings }: CheckedFile): Url | undefined {
  return site ? (site.audit?.site.base ?? site.address?.url) : baseOf(settings);
}
