/** The parts of a URL that tell who is visiting, or from where, and never which page is meant. */

import type { Span } from '../../base/span';
import { anyOf } from '../../base/strings';

/** The span is that of `name=value` in the URL. */
export interface TrackingParameter extends Span {
  readonly name: string;
  readonly purpose: 'tracking' | 'session';
}

/** Not every `utm_` name: on a map, `utm_zone` is part of a place. `ref` and `source` often choose the page. */
const TRACKING = anyOf(
  'utm_(?:source(?:_platform)?|medium|campaign|term|content|id|name|referrer|creative_format|marketing_tactic)',
  '(?:mtm|pk)_(?:campaign|source|medium|keyword|kwd|content|cid)',
  '(?:g|d|fb|ms|tt|tw|y)clid|gclsrc|[gw]braid|gad_(?:source|campaignid)|srsltid|_ga|_gl',
  'igshid|li_fat_id|mc_[ce]id|mkt_tok|_hsenc|_hsmi|__hs(?:tc|sc|fp)',
);
const SESSION = anyOf('phpsessid|jsessionid|aspsessionid[a-z]{8}|cfid|cftoken|oscsid|zenid');
/** These also number a story or a conference's session, so the value must look like a random token. */
const PERHAPS_SESSION = anyOf('sess(?:ion)?_?id|sid');
const TOKEN = /^(?=.*\d)(?=.*[a-z])[a-z\d]{26,}$/i;

const ANY_NAME = new RegExp(
  `[?&;](?:${[TRACKING, SESSION, PERHAPS_SESSION].map(({ source }) => source.slice(1, -1)).join('|')})=`,
  'i',
);

/** Java's servers put the session in the path, and so does ASP.NET, as a folder named `(S(…))`. */
const PATH_SESSION = /(?<=;)(jsessionid)=[^;/]*|(?<=\/)\((?:[A-Z]\([\w-]+\))+\)(?=\/|$)/gi;
const WITH_SEPARATOR = new RegExp(`[;/](?:${PATH_SESSION.source})`, 'gi');
const QUERY_PARAMETER = /(?<=^\?|&)([^&=]+)=([^&]*)/g;

/** In the order in which they are written. */
export function trackingParametersIn(href: string): TrackingParameter[] {
  if (!(href.includes('=') && ANY_NAME.test(href)) && !href.includes('))')) return [];
  const [path, query] = pathAndQuery(href);
  const found: TrackingParameter[] = [];
  for (const { 0: whole, 1: name = '(S(…))', index } of path.matchAll(PATH_SESSION)) {
    found.push({ name, purpose: 'session', start: index, end: index + whole.length });
  }
  for (const { 0: whole, 1: name = '', 2: value = '', index } of query.matchAll(QUERY_PARAMETER)) {
    const purpose = purposeOf(name, value);
    const start = path.length + index;
    if (purpose) found.push({ name, purpose, start, end: start + whole.length });
  }
  return found;
}

/** All else stays as it is written: the other parameters, their order and their escapes, and the fragment. */
export function withoutTrackingParameters(href: string): string {
  if (trackingParametersIn(href).length === 0) return href;
  const [path, query] = pathAndQuery(href);
  const kept = query
    .slice(1)
    .split('&')
    .filter((parameter) => parameter !== '' && trackingParametersIn(`?${parameter}`).length === 0);
  const fragment = href.slice(path.length + query.length);
  return path.replace(WITH_SEPARATOR, '') + (kept.length > 0 ? `?${kept.join('&')}` : '') + fragment;
}

function purposeOf(name: string, value: string): TrackingParameter['purpose'] | undefined {
  if (TRACKING.test(name)) return 'tracking';
  return SESSION.test(name) || (PERHAPS_SESSION.test(name) && TOKEN.test(value)) ? 'session' : undefined;
}

/** All that comes before the query, and the query with its `?`. */
function pathAndQuery(href: string): [string, string] {
  const [, path = '', query = ''] = /^([^?#]*)([^#]*)/.exec(href) ?? [];
  return [path, query];
}
