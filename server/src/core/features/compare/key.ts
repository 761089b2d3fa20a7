import { parseUrl, withoutNeedlessEscapes } from '../../sitemap/url';

/** The escapes of printable ASCII, but for those that have a meaning in a query: `#`, `%`, `&`, `+` and `=`. */
const NEEDLESS_IN_QUERY = /%(?!2[356B]|3D)[2-7][\dA-F]/g;

/** Equal for two encodings of one URL. A text that is no URL equals only itself. */
export function comparisonKey(loc: string, ignoreOrigin = false): string {
  const url = parseUrl(loc);
  if (!url) return loc;
  const key = ignoreOrigin ? url.key.slice(url.key.indexOf('/', 8)) : url.key;
  if (!key.includes('%') && !key.includes('+')) return key;
  const [path, query] = splitAtQuery(key);
  return withoutNeedlessEscapes(path) + query.replaceAll('+', ' ').replace(NEEDLESS_IN_QUERY, decodeURIComponent);
}

export function splitAtQuery(url: string): [path: string, query: string] {
  const start = url.indexOf('?');
  return start < 0 ? [url, ''] : [url.slice(0, start), url.slice(start)];
}
