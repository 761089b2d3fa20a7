/** Percent-encoding that leaves alone what is encoded already. */

/** ASCII that no URL may hold, and a `%` that starts no escape. */
export const FORBIDDEN = /[^!-~\u0080-\uFFFF]|[<>"\\]|%(?![\dA-Fa-f]{2})/g;
export const NOT_ASCII = /[\u0080-\uFFFF]+/g;

const HOST = /(?<=^[a-z]+:\/\/(?:[^/?#@]*@)?)[^/?#@:]+(?=$|[/?#:])/i;

export function encodeForbidden(url: string): string {
  return url.replace(FORBIDDEN, encodeURIComponent);
}

/** With Punycode for the host. The URL must be valid, and hold no lone surrogate. */
export function encodeNonAscii(url: string): string {
  const toPunycode = (host: string): string => (host.search(NOT_ASCII) < 0 ? host : new URL(url).hostname);
  return url.replace(HOST, toPunycode).replace(NOT_ASCII, encodeURIComponent);
}
