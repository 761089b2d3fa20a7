import { withScheme } from '../../base/address';
import { UserError } from '../../base/errors';
import { quote } from '../../base/words';
import { parseUrl, pathAndQueryOf, type Url } from '../sitemap/url';

/** An address that the user typed. */
export interface TypedAddress {
  /** Without a user name or a password, so it is fit to show and to write. */
  readonly url: Url;
  /** The user name and the password, as the value of an `Authorization` header. */
  readonly authorization?: string;
  /** The public address of the site, once its sitemap has shown that this server only stands in for it. */
  readonly standsFor?: Url | undefined;
}

export function parseAddress(typed: string): TypedAddress {
  const text = typed.trim();
  const whole = withScheme(text);
  const parsed = parseUrl(whole) && new URL(whole);
  const url = parsed && parseUrl(parsed.origin + parsed.pathname + parsed.search);
  if (!url) throw new UserError(`${quote(text.replace(/^(\w+:\/\/)?.*@/s, '$1…@'))} is not an http(s) address.`);
  const { username, password } = parsed;
  if (!username && !password) return { url };
  return { url, authorization: `Basic ${btoa(bytesOf(`${username}:${password}`))}` };
}

/** An address as it may be stored, in settings that are shared or in a sitemap. All else in it stays as written. */
export function withoutSignIn(address: string): string {
  return address.replace(/^(\s*https?:\/\/)?[^/]*@/i, '$1');
}

/** The host, with its port unless that is the scheme's own. */
export function hostOf(origin: string): string {
  return origin.slice(origin.indexOf('//') + 2);
}

/** One character for each byte, as `btoa` wants. */
function bytesOf(percentEncoded: string): string {
  return percentEncoded.replace(/%([\dA-F]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

export function withOrigin(url: Url, origin: string): Url {
  return parseUrl(origin + pathAndQueryOf(url)) ?? url;
}
