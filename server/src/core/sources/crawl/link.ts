import type { PageAnswer } from '../../http/live-site';
import type { Url } from '../../sitemap/url';

/** A URL that a crawl has come upon. There is one such record for each. */
export interface Link {
  readonly url: Url;
  /** The page on which it was first seen. */
  readonly from: Link | undefined;

  timesLinked: number;
  /** Absent until it is requested. */
  answer?: PageAnswer;
}

export function haveSameTitle(a: Link, b: Link): boolean {
  return a.answer?.page?.signals.title === b.answer?.page?.signals.title;
}

/** Bodies are not kept, so two pages of one title and one length count as one page. */
export function lookAlike(a: Link, b: Link): boolean {
  return a.answer?.length !== undefined && a.answer.length === b.answer?.length && haveSameTitle(a, b);
}
