/** Builders of the extensions' elements. */

import { SITE } from './sitemaps';

export const PLAYER = `<video:player_loc>${SITE}/embed</video:player_loc>`;

export const image = (rest = '') => `<image:image><image:loc>${SITE}/a.png</image:loc>${rest}</image:image>`;
export const video = (rest: string) =>
  `<video:video><video:thumbnail_loc>${SITE}/t.jpg</video:thumbnail_loc><video:title>T</video:title>` +
  `<video:description>D</video:description>${rest}</video:video>`;
export const news = (date: string, language = 'en') =>
  `<news:news><news:publication><news:name>N</news:name><news:language>${language}</news:language></news:publication>` +
  `<news:publication_date>${date}</news:publication_date><news:title>T</news:title></news:news>`;
export const link = (code: string, href: string) => `<xhtml:link rel="alternate" hreflang="${code}" href="${href}"/>`;
