import { UserError } from '../../../base/errors';
import { quote } from '../../../base/words';
import { withoutSignIn } from '../../http/address';
import { inOneSpelling, parseUrl, type Url } from '../../sitemap/url';

/** The new text of a URL, or `undefined` if it stays. */
export type Move = (text: string, url: Url) => string | undefined;

/** Replaces the start of a URL at a segment's edge: `/blog` takes `/blog/a` and `/blog?p=2` along, but not `/blogs`. */
export function movePrefix(from: string, to: string): Move {
  const target = prefixOf(to);
  const [source, arrived] = [inOneSpelling(prefixOf(from)), inOneSpelling(target)];
  if (source === arrived) throw new UserError(`The old and the new address are the same, ${quote(source)}.`);
  // In a move to a subfolder, URLs that are there already stay. A second run would otherwise make /shop/shop/.
  const isDeeper = restAfter(source, arrived) !== undefined;
  const isOrigin = parseUrl(target)?.path === '/';
  return (text, { href }) => {
    const rest = restAfter(source, text) ?? restAfter(source, href) ?? restAfter(source, inOneSpelling(href));
    if (rest === undefined || (isDeeper && restAfter(arrived, inOneSpelling(href)) !== undefined)) return undefined;
    return target + (isOrigin && !rest.startsWith('/') ? '/' : '') + rest;
  };
}

function prefixOf(address: string): string {
  const url = parseUrl(withoutSignIn(address.trim()));
  if (!url || /[?#]/.test(url.href)) {
    throw new UserError(`${quote(address)} cannot start a URL. Give an address such as https://example.com/docs.`);
  }
  return url.href.replace(/\/$/, '');
}

function restAfter(prefix: string, url: string): string | undefined {
  // `startsWith` takes three times as long.
  return url.indexOf(prefix) === 0 && '/?#'.includes(url.charAt(prefix.length)) ? url.slice(prefix.length) : undefined;
}
