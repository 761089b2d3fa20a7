/** What a URL's query does, as far as the names of its parameters tell. */

import { anyOf } from '../../text/strings';
import type { Url } from '../../sitemap/url';

/**
 * - `naming`: it says which page is meant, as in `item.php?id=7`.
 * - `paging`: it asks for a later part of a list.
 * - `arranging`: it sorts or filters a list, or turns a calendar.
 */
export type QueryRole = 'naming' | 'unknown' | 'paging' | 'arranging';

const NAMING = anyOf(
  '[a-z]?id|.+[_-]id|(?:item|product|post|article|page|cat|category|news|topic|thread|user)id',
  'slug|sku|title|name|post|article|product|item|topic|route|lang|language|locale|hl',
);
const PAGING = anyOf('p|pg|paged?|page[_-]?(?:n[or]|num(?:ber)?|index)|.+[_-]page|pagina|seite|offset|start|skip');
const CURSOR = anyOf('cursor|after|before');
const ARRANGING = anyOf(
  '(?:.+[_-])?(?:sort|order)(?:[_-]?(?:by|order|dir|field)|ing)?|dir|direction|limit|per[_-]?page|page[_-]?size',
  'filters?(?:[^a-z].*)?|facets?(?:[^a-z].*)?|(?:min|max)[_-]?price|price(?:[^a-z].*)?|colou?r|size|display|layout',
  'month|year|week|day|date|search|query|print|share|replytocom|add[_-]to[_-](?:cart|wishlist)',
  '(?:redirect|return)(?:[_-]?(?:to|url))?|next',
);
/** From the role that says most for a page of its own to the one that says least. */
const ROLES: readonly QueryRole[] = ['naming', 'unknown', 'paging', 'arranging'];

export function hasQuery({ href }: Url): boolean {
  return href.includes('?');
}

/** That of the parameter which says least for a page of its own. */
export function roleOfQuery(url: Url): QueryRole {
  const roles = rolesOf(url);
  return ROLES.findLast((role) => roles.includes(role)) ?? 'naming';
}

/** One for each parameter. */
export function rolesOf(url: Url): QueryRole[] {
  return parametersOf(url).map((parameter) => roleOf(parameter, url));
}

/** The URL with only the parameters that name a page. */
export function namedPageOf(url: Url): string {
  const kept = parametersOf(url).filter((parameter) => roleOf(parameter, url) === 'naming');
  return url.origin + url.path + (kept.length > 0 ? `?${kept.join('&')}` : '');
}

/** One such path often serves a whole site, and its query then chooses the page. */
export function isScriptUrl({ path }: Url): boolean {
  return /^\/$|\.(?:php|aspx?|jsp|cfm|cgi|pl)$/i.test(path);
}

function parametersOf(url: Url): string[] {
  const query = hasQuery(url) ? url.href.slice(url.href.indexOf('?') + 1) : '';
  return query.split('&').filter(Boolean);
}

function roleOf(parameter: string, url: Url): QueryRole {
  const [name = '', value = ''] = parameter.split('=');
  if (ARRANGING.test(name)) return 'arranging';
  if (PAGING.test(name)) {
    // `?page=about` is a page, and so is WordPress's `/?p=123`.
    return /\D/.test(value) || (name === 'p' && isScriptUrl(url)) ? 'naming' : 'paging';
  }
  if (CURSOR.test(name)) return 'paging';
  return NAMING.test(name) ? 'naming' : 'unknown';
}
