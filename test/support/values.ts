/** Shorthands for testing a rule on one value. ⟦ and ⟧ mark the expected range. */

import { expect } from 'vitest';
import { check, expectProblems, type Options } from './check';
import { news, PLAYER, video } from './extensions';
import { entryWith, SITE, url, urlset } from './sitemaps';

export const TEXT: Options = { path: '/site/sitemap.txt' };
export const BASE: Options = { settings: { baseUrl: SITE } };

export const withLoc = (loc: string) => urlset(url(loc));
export const withLocs = (...locs: string[]) => urlset(locs.map((loc) => url(loc)).join(''));
export const withValue = (name: string, value: string) => entryWith(`<${name}>${value}</${name}>`);
export const withImage = (loc: string) => entryWith(`<image:image><image:loc>${loc}</image:loc></image:image>`);
export const withVideo = (rest: string) => entryWith(video(PLAYER + rest));
export const withNewsDate = (date: string) => entryWith(news(date));
export const rss = (date: string) =>
  `<rss version="2.0"><channel><item><link>${SITE}/a</link><pubDate>${date}</pubDate></item></channel></rss>`;
export const atom = (date: string) =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="${SITE}/a"/><updated>${date}</updated></entry></feed>`;

/**
 * Asserts the marked ranges, and gives the first problem's message and its fixes, each as `safety: result`.
 * A result is the new value, or the whole text where the fix changed more than that.
 */
export function offers(ruleId: string, build: (value: string) => string, marked: string, options?: Options) {
  const { message, fixes } = expectProblems(ruleId, build(marked), options);
  const [head = '', tail = ''] = build('\0').split('\0');
  const valueIn = (text: string) =>
    text.startsWith(head) && text.endsWith(tail) ? text.slice(head.length, text.length - tail.length) : text;
  return {
    message,
    fixes: fixes.map(({ safe, preferred, result, title }) => {
      const outcome = /^Remove (<|this)/.test(title) ? title : valueIn(result);
      return `${safe ? 'safe' : preferred ? 'preferred' : 'unsafe'}: ${outcome}`;
    }),
  };
}

export const ruleIds = (text: string, options?: Options) => check(text, options).problems.map(({ rule }) => rule.id);

/** No problem at any level. */
export function expectSilent(text: string, options?: Options) {
  expect(check(text, options).problems.map(({ message }) => message)).toEqual([]);
}
