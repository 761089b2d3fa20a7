import type { CheckResult } from '../check/result';
import { coverageSentences } from '../site/coverage';
import type { Kind } from '../sitemap/parsed-block';
import { canFormat } from './format';
import { MAX_RESULTS } from './outline';
import { limitsOf } from './overview/sheet';

/** What an editor's status item says of a sitemap. */
export interface Status {
  readonly kind: Kind;
  readonly entries: number;
  readonly bytes: number;
  readonly maxEntries: number;
  readonly maxBytes: number;
  /** How many of its URLs were compared with the site, and then why the others were not. Empty while that is not known. */
  readonly coverage: readonly string[];
  /** It has more entries than its outline lists. */
  readonly isOutlineCut: boolean;
  /** Git ignores it, so the next build is likely to undo an edit. */
  readonly isBuildOutput: boolean;
  readonly canFormat: boolean;
}

export function statusOf(
  { document, file, coverage }: CheckResult,
  isBuildOutput: boolean,
  awaitsSite: boolean,
): Status {
  const { kind, facts, text } = document;
  const entries = facts.entryCount;
  return {
    kind,
    entries,
    bytes: text.bytes,
    ...limitsOf(kind, file.settings),
    coverage: coverage && entries > 0 && !awaitsSite ? coverageSentences(coverage) : [],
    isOutlineCut: entries > MAX_RESULTS,
    isBuildOutput,
    canFormat: canFormat(document),
  };
}
