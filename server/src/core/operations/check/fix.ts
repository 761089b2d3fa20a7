import { hasWebScheme } from '../../../base/address';
import type { Edit } from '../../../base/edits';
import { UserError } from '../../../base/errors';
import { count } from '../../../base/words';
import { fixAll, SAFE_FIXES, SAFE_OR_PREFERRED_FIXES } from '../../check/fix-all';
import type { CheckResult } from '../../check/result';
import { xmlSyntax } from '../../rules/structure/xml-syntax';
import type { CommandPlan } from '../plan';

export interface FixOptions {
  readonly unsafeFixes?: boolean | undefined;
}

export interface FixPlan extends CommandPlan<{ readonly fixed: number }> {
  /** The fixes as edits, for an editor that holds the text. */
  readonly edits: readonly Edit[];
  /** The problems that the fixed text has. */
  readonly result: CheckResult;
}

/** Text that has lost characters has one fix, which converts it and is unsafe. */
export function canFix({ file }: CheckResult, { unsafeFixes = false }: FixOptions = {}): boolean {
  return !file.hasLostCharacters || unsafeFixes;
}

export function planFix(before: CheckResult, { unsafeFixes }: FixOptions): Omit<FixPlan, 'seen'> {
  const { uri } = before.document;
  if (hasWebScheme(uri)) throw new UserError(`Cannot fix ${uri}, as it is not a file on disk.`);
  if (!canFix(before, { unsafeFixes })) {
    throw new UserError('This file is not UTF-8, so fixing it would damage its text. Convert it first.', 'convert');
  }
  const { edits, count: fixed, result } = fixAll(before, unsafeFixes ? SAFE_OR_PREFERRED_FIXES : SAFE_FIXES);
  const { text } = result.document;
  // An editor takes the edits as they are, so they cannot wait for the check that precedes a write.
  if (fixed > 0 && isWellFormedSitemap(before) && !isWellFormedSitemap(result)) {
    throw new UserError('Nothing was fixed, by a fault in Sitemap Tools: the result would not be well-formed.');
  }
  const entryCount = (): number | undefined =>
    isWellFormedSitemap(result) ? result.document.entries.length : undefined;
  const summarise: FixPlan['summarise'] = (isDryRun) => {
    const left = result.problems.filter(({ severity }) => severity === 'error' || severity === 'warning').length;
    const verb = isDryRun ? 'Would fix' : 'Fixed';
    const done = fixed > 0 ? `${verb} ${count(fixed, 'problem')}.` : 'No problem has a safe fix.';
    const summary = left > 0 ? `${done} ${count(left, 'needs', 'need')} your decision.` : done;
    return { summary, warnings: [], fixed };
  };
  return {
    writes: fixed > 0 ? [{ uri, content: () => text.pieces(), entryCount }] : [],
    removals: [],
    edits,
    result,
    summarise,
  };
}

/** Goes by the problems' rules and not by their severity, which the settings may have changed. */
function isWellFormedSitemap({ document }: CheckResult): boolean {
  if (['template', 'robots', 'unknown'].includes(document.kind)) return false;
  return !document.blockProblems.some(({ rule }) => rule === xmlSyntax);
}
