import { parseUrl } from '../../sitemap/url';
import { fileUrl, pageUrl, type FixedStyle } from '../file-to-url';
import { isPageName } from '../url-to-file';
import type { Location, SitePages } from './site-pages';

/** The URL of the page `name`, written as the one at `location` is: with its origin, its style and its query. */
export function respell({ url, name: written }: Location, name: string, { basePath }: SitePages): string {
  const base = parseUrl(url.origin + basePath) ?? url;
  const spellsIndex = /(?:^|\/)index\.html?$/i.test(written);
  const { href } = spellsIndex ? fileUrl(name, base) : pageUrl(name, base, styleOf(written));
  return href + (/[?#].*/.exec(url.href)?.[0] ?? '');
}

function styleOf(written: string): FixedStyle {
  if (isPageName(written) || written === '') return 'file';
  return written.endsWith('/') ? 'slash' : 'bare';
}
