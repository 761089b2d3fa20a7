/** What a URL may be, as far as its form and the names of its parameters tell. What its page shows has the last word. */

import { anyOf } from '../../../base/strings';
import { parseUrl, splitAtQuery, type Url } from '../../sitemap/url';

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

const SEARCH = anyOf('q|s|search|query|terms?|keywords?');

const YEAR = String.raw`(?:19|20)\d\d`;
/** `/2024`, `/2024/05/` and `/2024-05-07`. */
const DATE_AT_END = new RegExp(String.raw`/(${YEAR})(?:[-/]\d\d?){0,2}/?$`);
/** `?m=202405`, or a day in the same place. */
const DATE_AS_QUERY = new RegExp(String.raw`\?\w+=(${YEAR})(?:-?(?:0[1-9]|1[0-2])(?:-?[0-3]\d)?)$`);
const PAGE_NUMBER = /\/page[-/]?\d+(?:\/|\.html?)?$/i;
/** A month, with or without more after it. A calendar has any number of those. */
const DATE_IN_PATH = /\/[12]\d{3}[-/](?:0?[1-9]|1[0-2])(?!\d)/;

export function mayBeView(url: Url): boolean {
  return hasQuery(url) || DATE_AT_END.test(url.path) || isPageNumber(url);
}

export function isPageNumber({ path }: Url): boolean {
  return PAGE_NUMBER.test(path);
}

export function isPageOfComments({ href }: Url): boolean {
  return /\/comment-page-\d+\/?$|[?&]cpage=\d/.test(href);
}

/** Whether its path counts pages or dates, which a program can go on with for ever. */
export function isCounted(url: Url): boolean {
  return DATE_IN_PATH.test(url.path) || isPageNumber(url);
}

/** What paths share that differ only in their numbers. */
export function seriesOfPath({ path }: Url): string {
  return path.replace(/\d+/g, '0');
}

/** The year of the date that the URL ends in. */
export function yearAtEnd(url: Url): string | undefined {
  return (hasQuery(url) ? DATE_AS_QUERY.exec(url.href) : DATE_AT_END.exec(url.path))?.[1];
}

export function isSearch(url: Url): boolean {
  return parametersOf(url).some((parameter) => SEARCH.test(parameter.split('=', 1).join()));
}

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
export function namedPageOf(url: Url): Url {
  return withParameters(
    url,
    parametersOf(url).filter((parameter) => roleOf(parameter, url) === 'naming'),
  );
}

/** The URL with one parameter less, in each way, and then with fewer still. */
export function widerUrlsOf(url: Url): Url[] {
  const all = parametersOf(url);
  const fewer = [...all.map((_, left) => all.filter((_each, index) => index !== left)), []];
  return [...fewer.map((parameters) => withParameters(url, parameters)), namedPageOf(url)].filter(
    ({ href }) => href !== url.href,
  );
}

/** Whether a URL is the other one with more parameters. */
export function isNarrower(url: Url, other: Url): boolean {
  const [own, others] = [parametersOf(url), parametersOf(other)];
  return url.path === other.path && own.length > others.length && others.every((each) => own.includes(each));
}

/** Its query may choose the page. */
export function isScript({ path }: Url): boolean {
  return /^\/$|\.(?:php|aspx?|jsp|cfm|cgi|pl)$/i.test(path);
}

/** The one script that serves a whole site, asked for no page in particular. */
export function isFrontController(url: Url): boolean {
  return !hasQuery(url) && isScript(url) && /\/(?:(?:index|default)\.\w+)?$/i.test(url.path);
}

/** Each as `name=value`. */
export function parametersOf({ href }: Url): string[] {
  return splitAtQuery(href)[1].slice(1).split('&').filter(Boolean);
}

export function withParameters(url: Url, parameters: readonly string[]): Url {
  return parseUrl(url.origin + url.path + (parameters.length > 0 ? `?${parameters.join('&')}` : '')) ?? url;
}

function roleOf(parameter: string, url: Url): QueryRole {
  const [name = '', value = ''] = parameter.split('=');
  if (ARRANGING.test(name)) return 'arranging';
  if (PAGING.test(name)) {
    // `?page=about` is a page, and so is WordPress's `/?p=123`.
    return /\D/.test(value) || (name === 'p' && isScript(url)) ? 'naming' : 'paging';
  }
  if (CURSOR.test(name)) return 'paging';
  return NAMING.test(name) ? 'naming' : 'unknown';
}
