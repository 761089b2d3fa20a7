/** Builders of small sitemaps. */

export const SITE = 'https://shop.test';
export const NS = 'http://www.sitemaps.org/schemas/sitemap/0.9';
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
export const EXTENSIONS = [
  ' xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"',
  ' xmlns:video="http://www.google.com/schemas/sitemap-video/1.1"',
  ' xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"',
  ' xmlns:xhtml="http://www.w3.org/1999/xhtml"',
].join('');

export const urlset = (entries: string, attributes = '') =>
  `${DECLARATION}<urlset xmlns="${NS}"${attributes}>\n${entries}</urlset>\n`;
export const url = (loc: string, rest = '') => `  <url><loc>${loc}</loc>${rest}</url>\n`;
export const sitemapIndex = (...locs: string[]) =>
  `${DECLARATION}<sitemapindex xmlns="${NS}">\n${locs.map((loc) => `  <sitemap><loc>${loc}</loc></sitemap>\n`).join('')}</sitemapindex>\n`;

/** A sitemap of these paths or URLs. One may be marked as a whole: `⟦/a⟧`. */
export const listing = (...paths: string[]) =>
  urlset(paths.map((path) => url(path.replace(/^(⟦?)(?=\/)/, `$1${SITE}`))).join(''));
export const indexOf = (...names: string[]) => sitemapIndex(...names.map((name) => `${SITE}/${name}`));
export const dated = (path: string, lastmod: string, rest = '') =>
  url(SITE + path, `<lastmod>${lastmod}</lastmod>${rest}`);

/** A sitemap of one page with these further children, and every extension declared. */
export const entryWith = (children: string) => urlset(url(`${SITE}/a`, children), EXTENSIONS);
/** Its one problem is `date-format`, which has a safe fix. */
export const BAD_DATE = entryWith('<lastmod>2005-7-4</lastmod>');
export const numbered = (count: number, rest = '') =>
  urlset(Array.from({ length: count }, (_, i) => url(`${SITE}/p${i}`, rest)).join(''));
export const page = (head = '', body = '') =>
  `<!doctype html><html><head><title>A page</title>${head}</head><body>${body}</body></html>`;
export const locsIn = (xml: string) => [...xml.matchAll(/<loc>(.*?)<\/loc>/gs)].map((match) => match[1]);
