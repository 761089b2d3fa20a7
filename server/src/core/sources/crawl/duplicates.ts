/** Pages that could be indexed, but that only show another page again and have no canonical link to say so. */

import type { Url } from '../../sitemap/url';
import { haveSameTitle, lookAlike, type Link } from './link';
import { hasQuery, isScriptUrl, namedPageOf, roleOfQuery } from './queries';

type Links = ReadonlyMap<string, Link>;

/** For an indexable page. The reason is worded to follow its URL. */
export function whyNotListed(link: Link, links: Links): string | undefined {
  if (link.answer?.page?.signals.canonical) return undefined;
  return hasQuery(link.url) ? asViewOfList(link, links) : asOtherSpelling(link, links);
}

function asViewOfList(link: Link, links: Links): string | undefined {
  const role = roleOfQuery(link.url);
  if (role === 'paging') return 'is a later part of a list';
  if (role === 'arranging') return 'only sorts or filters a list';
  const plain = role === 'unknown' ? links.get(namedPageOf(link.url)) : undefined;
  const isView =
    plain?.answer?.length !== undefined && (isScriptUrl(link.url) ? lookAlike : haveSameTitle)(link, plain);
  return isView ? `is another view of ${plain.url.href}` : undefined;
}

/** Many servers give one page for `/a`, `/a/` and `/a/index.html`. */
function asOtherSpelling(link: Link, links: Links): string | undefined {
  const twins = spellingsOf(link.url)
    .flatMap((href) => links.get(href) ?? [])
    .filter((twin) => twin.answer?.indexability?.kind === 'indexable' && lookAlike(twin, link));
  const isIndexFile = ({ url }: Link): number => Number(INDEX_FILE.test(url.path));
  const [best = link] = twins.sort((a, b) => isIndexFile(a) - isIndexFile(b) || b.timesLinked - a.timesLinked);
  return best === link ? undefined : `is the same page as ${best.url.href}`;
}

const INDEX_FILE = /\/index\.(?:html?|php)$/;

function spellingsOf({ href }: Url): string[] {
  const stem = href.replace(INDEX_FILE, '').replace(/\/$/, '');
  return ['/', '', '/index.html', '/index.htm', '/index.php'].map((ending) => stem + ending);
}
