/** HTML files that a site serves, but that nobody should find in a search. */

export type NonPage = 'an error page' | 'an ownership-verification file' | 'a template' | 'empty or a fragment of HTML';

const HTML_NAME = /\.html?$/i;
/** `404/index.html` counts only at the top or in a language's folder: `rooms/404/` is a room. */
const ERROR_PAGE = /(?:^|\/)404\.html?$|^\/?(?:(?:[a-z]{2}(?:[-_][a-z]{2,4})?\/)?404\/index|200|500|503)\.html?$/i;
const VERIFICATION = /(?:^|\/)(?:google[\da-f]{8,}|yandex_[\da-f]{8,}|baidu_verify_[\w-]{1,64})\.html?$/i;
const TEMPLATE = /(?:^|\/)_(?:includes|layouts)\//;

/** What the file is, if it is no page. The path is from the site's root, with forward slashes; the first is optional. */
export function nonPageAt(path: string): NonPage | undefined {
  const isHtml = HTML_NAME.test(path);
  if (isHtml && ERROR_PAGE.test(path)) return 'an error page';
  if (TEMPLATE.test(path)) return 'a template';
  return isHtml && VERIFICATION.test(path) ? 'an ownership-verification file' : undefined;
}

/** The name alone does not settle it: a manual may well have a chapter on partials. */
export function isInPartialsFolder(path: string): boolean {
  return /(?:^|\/)_?(?:partials|includes)\//i.test(path);
}
