/** What our client and the server say about the online commands. The client imports this, so it imports only types. */

import type { Coverage } from '../../core/reports/totals';
import type { CommandResult, ProblemCounts } from '../protocol';

/** The scheme of a read-only copy of a file from the web. The rest of the URI is the file's address. */
export const WEB_SCHEME = 'sitemap-web';

export function isFetched(uri: string): boolean {
  return uri.startsWith(`${WEB_SCHEME}:`);
}

/** From the client, with a `WEB_SCHEME` URI. The answer is the copy's text, or `null` if it is no longer kept. */
export const FETCHED_TEXT = 'sitemap/fetchedText';

export interface CheckOnlineResult extends CommandResult {
  /** What is to be requested: "1,200 URLs on shop.test". */
  readonly summary: string;
  /** What was and was not looked at. Absent after a `dryRun`. */
  readonly coverage?: Coverage;
  /** Both are 0 after a `dryRun`. */
  readonly faultyUrls: number;
  readonly unreachableHosts: number;
  /** After a crawl, how many pages no sitemap lists. */
  readonly unlistedPages?: number | undefined;
}

export interface OpenUrlResult extends CommandResult, ProblemCounts {
  /** The first is the one to show. */
  readonly files: readonly { readonly uri: string; readonly languageId: string }[];
}

export interface SubmitResult extends CommandResult {
  /** "12 URLs of shop.test to https://…, in 1 batch". */
  readonly summary: string;
  readonly urls: readonly string[];
  readonly leftOut: string;
  /** One for each batch; none unless the option `yes` was given. */
  readonly replies: readonly string[];
}
