/** Web addresses, as people type them. */

const SCHEME = /^[a-z][a-z+.-]*:\//i;
const LOOPBACK = /^(?:[^/]*@)?(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|\[::1\])(?:$|[:/])/i;

/** Whether a text is meant as an address, and not as a path. It may still be no valid URL. */
export function hasWebScheme(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** `example.com` stands for `https://example.com/`, and `localhost:3000` for `http://localhost:3000/`. */
export function withScheme(typed: string): string {
  const text = typed.trim();
  return SCHEME.test(text) ? text : `${LOOPBACK.test(text) ? 'http' : 'https'}://${text}`;
}

/** In place of `URL.canParse`, which in Node 20 starts to refuse hosts such as `café.fr` after some thousand calls. */
export function standardUrl(text: string, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}
