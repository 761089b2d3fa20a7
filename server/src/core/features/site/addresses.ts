/** From a URL in a sitemap or a robots.txt to the local file that it stands for. */

import { touches, type Span } from '../../../base/span';
import { join, type Uri } from '../../../base/uri';
import type { SitemapDocument } from '../../check/document';
import type { LineInFile } from '../../site/resolution';
import { MAX_ROBOTS_LENGTH, sitemapLines } from '../../site/robots';
import type { SiteSnapshot } from '../../site/snapshot';
import { locSpan } from '../../sitemap/facts';
import { parseUrl, type Url } from '../../sitemap/url';

export interface WrittenUrl extends Span {
  /** As written, but for XML's escapes. */
  readonly text: string;
  readonly url: Url;
}

export interface SitemapLink extends WrittenUrl {
  /** The local file, where there is one. */
  readonly uri: Uri | undefined;
}

/** An index may list 50,000 sitemaps, and the editor asks for its links after every edit. */
const MAX_LINKS = 5000;

export function addressAt(document: SitemapDocument, offset: number): WrittenUrl | undefined {
  if (document.kind === 'robots') return robotsAddresses(document).find((address) => touches(address, offset));
  const value = document.parsedBlockAt(offset).values.find((each) => touches(each, offset));
  return value?.url && { start: value.start, end: value.end, text: value.text, url: value.url };
}

/** The page's file or route, the rule that redirects it, or the sitemap that an index or a robots.txt names. */
export function placeBehind({ text, url }: WrittenUrl, snapshot: SiteSnapshot | undefined): LineInFile | undefined {
  const child = snapshot?.children?.get(text);
  if (child?.exists) return { uri: child.uri, line: 0 };
  const site = snapshot?.audit?.site;
  if (!site) return undefined;
  const found = site.resolve(url);
  const name = found.kind === 'page' ? found.page.file : site.fileAt(url)?.name;
  if (name !== undefined) return { uri: join(snapshot.root, name), line: 0 };
  if (found.kind === 'page') return found.page.route;
  if (found.kind === 'file') return { uri: found.uri, line: 0 };
  return found.kind === 'redirect' ? found.at : found.evidence.at;
}

/** The sitemaps that an index or a robots.txt names. */
export function sitemapLinks(document: SitemapDocument, site: SiteSnapshot | undefined): SitemapLink[] {
  const addresses =
    document.kind === 'robots'
      ? robotsAddresses(document)
      : document.entries.slice(0, MAX_LINKS).flatMap((entry) => asAddress(locSpan(entry), entry.loc ?? ''));
  return addresses.map((address) => ({ ...address, uri: placeBehind(address, site)?.uri }));
}

function robotsAddresses({ text }: SitemapDocument): WrittenUrl[] {
  return sitemapLines(text.slice(0, MAX_ROBOTS_LENGTH)).flatMap((line) => asAddress(line, line.value));
}

function asAddress({ start, end }: Span, text: string): WrittenUrl[] {
  const url = parseUrl(text);
  return url ? [{ start, end, text, url }] : [];
}
