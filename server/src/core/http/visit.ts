import { quote } from '../../base/words';
import { MAX_REDIRECTS, RedirectTrail, type RedirectStep } from '../pages/redirects';
import type { Url } from '../sitemap/url';

/** What came of asking for one URL. With neither `location` nor `failure`, it was served. */
export interface Answer {
  /** Absent if there was no answer, or the whole host has been given up on. */
  readonly status?: number | undefined;
  /** Where it redirects to. */
  readonly location?: Url | undefined;
  /** Worded to follow the URL: "answers 404 Not Found". */
  readonly failure?: string | undefined;
}

/** Where a URL led, with the last answer. */
export type Visit<Last extends Answer = Answer> = (Last | (Answer & Partial<Last>)) & {
  /** The last URL that was tried. */
  readonly url: Url;
  readonly redirects: readonly RedirectStep[];
};

export async function followRedirects<Last extends Answer>(
  first: Url,
  request: (url: Url) => Promise<Last>,
): Promise<Visit<Last>> {
  const trail = new RedirectTrail(first);
  for (;;) {
    const answer = await request(trail.url);
    if (!answer.location) return { ...answer, url: trail.url, redirects: trail.steps };
    if (!trail.follow(answer.status, answer.location)) break;
  }
  const endless: Answer = { status: trail.steps[0]?.status, failure: `redirects over ${MAX_REDIRECTS} times` };
  return { ...(endless as Answer & Partial<Last>), url: first, redirects: [] };
}

export function isRedirect(status: number): boolean {
  return status === 301 || status === 302 || status === 303 || status === 307 || status === 308;
}

/** The server says that there is no such page, so asking later will not help. */
export function isGone(status: number | undefined): boolean {
  return status === 404 || status === 410;
}

/** What kept the visit from its end, worded to follow the first URL; `undefined` if nothing did. */
export function failureOf({ url, redirects, failure }: Visit): string | undefined {
  if (failure === undefined || redirects.length === 0) return failure;
  const statuses = redirects.map(({ status }) => status).join(', then ');
  return `redirects (${statuses}) to ${quote(url.href)}, which ${failure}`;
}
