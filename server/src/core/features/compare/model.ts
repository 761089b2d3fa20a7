/** What differs between an old sitemap and a new one. The overview's page imports this file, so it holds only types. */

export interface ListedUrl {
  readonly loc: string;
  /** `Url.key`, where it is at hand, to save parsing `loc` again. */
  readonly key?: string | undefined;
  /** Empty if the entry has none, and absent in a form that has no place for one, such as a text sitemap. */
  readonly lastmod?: string | undefined;
  /** Of the URL in the file's text. */
  readonly offset?: number;
}

/** What a request for a removed URL comes to, once the new sitemap is deployed. */
export interface Outcome {
  /**
   * - `moved`: it redirects permanently to a page of the new sitemap, other than the home page
   * - `redirected`: it redirects otherwise
   * - `gone`: it answers 404 or 410, or the build has no file and no redirect for it
   * - `live`: it is still served
   */
  readonly outcome: 'moved' | 'redirected' | 'gone' | 'live' | 'unknown';
  readonly status?: number | undefined;
  /** Where its redirects end. */
  readonly target?: string | undefined;
}

export interface Removal extends Outcome {
  readonly url: string;
  /** The added URL that it plainly became. */
  readonly suggestion?: string | undefined;
}

export interface Redating {
  readonly url: string;
  /** Empty for no date. */
  readonly from: string;
  readonly to: string;
}

/** A removed URL is `lost` unless it has `moved`. */
export type ChangeKind = 'lost' | 'moved' | 'added' | 'redated';
