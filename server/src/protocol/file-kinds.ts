/** Which files are ours, by their names and first characters. The client has to know before it starts the server. */

export const CONFIG_NAME = 'sitemap.config.json';

/** Where frameworks keep the files that they publish as they are, unless their config says otherwise. */
export const PUBLIC_FOLDERS = ['public', 'static'];

/** The files that may be routes, or the pages that routes show. */
export const ROUTE_FILES = '**/{app,pages,routes}/**/*.{js,jsx,ts,tsx,vue,svelte,astro,md,mdx}';

/** Enough for the prolog and the root's name of any sitemap. */
export const SNIFF_LENGTH = 65_536;

const PROLOG_PART = /\s+|<\s*\?[^>]*>?|<!--.*?(?:-->|$)|<![^>]*>?|[^<]+|<(?!\s*[A-Za-z_])/sy;

/** Not `js` and the like: those are programs that print a sitemap. */
export const TEMPLATE_ENDINGS = ['blade.php', 'ejs', 'erb', 'j2', 'jinja', 'jinja2', 'liquid', 'njk', 'tmpl', 'twig'];
const TEMPLATE_ENDING = TEMPLATE_ENDINGS.join('|').replaceAll('.', '\\.');

const SITEMAP_NAME = new RegExp(`sitemap.*\\.xml(\\.(gz|php|${TEMPLATE_ENDING}))?$|^sitemap.*\\.txt(\\.gz)?$`, 'i');
const POSSIBLE_SITEMAP_NAME = new RegExp(`\\.xml(\\.gz)?$|sitemap.*\\.(${TEMPLATE_ENDING})$`, 'i');

export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The path without `.xml` or `.txt`, and without `.gz`. */
export function stemOf(uri: string): string {
  return uri.replace(/(\.xml|\.txt)?(\.gz)?$/i, '');
}

export function isRobotsName(path: string): boolean {
  return fileName(path).toLowerCase() === 'robots.txt';
}

/** `sitemap.xml`, `post-sitemap2.xml.gz`, `sitemap.xml.erb`, `sitemap-1.txt`. */
export function isSitemapName(path: string): boolean {
  return SITEMAP_NAME.test(fileName(path));
}

/** Whether a file's root is worth a look: any XML, and `sitemap.njk`, which may as well be a page for visitors. */
export function mayBeSitemap(path: string): boolean {
  return POSSIBLE_SITEMAP_NAME.test(fileName(path));
}

export function isPageName(name: string): boolean {
  return /\.html?$/i.test(name);
}

export function mayBeRouteFile(path: string): boolean {
  return /\/(?:app|pages|routes)\/.*\.(?:[jt]sx?|vue|svelte|astro|mdx?)$/.test(path);
}

/** The local name of the root element. */
export function rootNameOf(beginning: string): string | undefined {
  let offset = (PROLOG_PART.lastIndex = 0);
  while (PROLOG_PART.test(beginning)) offset = PROLOG_PART.lastIndex;
  return /^<\s*(?:[\w.-]+:)?([\w.-]+)/.exec(beginning.slice(offset))?.[1];
}

export function hasSitemapRoot(beginning: string): boolean {
  const name = rootNameOf(beginning);
  return name === 'urlset' || name === 'sitemapindex';
}
