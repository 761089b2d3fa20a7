/** Runs the checker on text in which ⟦ and ⟧ mark the range of each expected problem. */

import { expect } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import { fileUri } from '../../server/src/base/uri';
import { createChecker } from '../../server/src/core/check/checker';
import { SitemapDocument } from '../../server/src/core/check/document';
import { fixAll, SAFE_FIXES, SAFE_OR_PREFERRED_FIXES } from '../../server/src/core/check/fix-all';
import { CheckResult } from '../../server/src/core/check/result';
import type { CheckContext } from '../../server/src/core/rules/rule';
import { DEFAULT_SETTINGS, type Settings } from '../../server/src/core/settings/settings';

export const NOW = Date.UTC(2025, 5, 15, 12);

export interface Options extends Partial<Omit<CheckContext, 'settings'>> {
  path?: string;
  settings?: Partial<Settings>;
}

export const unmarked = (marked: string) => marked.replace(/[⟦⟧]/g, '');

export function documentOf(text: string, path = '/site/sitemap.xml') {
  const checker = createChecker(
    () => NOW,
    (message) => expect.fail(message),
  );
  return new SitemapDocument(fileUri(path), [text], checker);
}

export function judge(document: SitemapDocument, { settings, ...rest }: Options = {}) {
  return new CheckResult(document, {
    recognisedBy: 'name',

    ...rest,
    settings: { ...DEFAULT_SETTINGS, ...settings },
  });
}

export const check = (text: string, options: Options = {}) => judge(documentOf(unmarked(text), options.path), options);

const isLoud = ({ severity }: { severity: string }) => severity === 'error' || severity === 'warning';

/** The ids of the errors and warnings, in document order. */
export const loudRules = (text: string, options?: Options) =>
  check(text, options)
    .problems.filter(isLoud)
    .map(({ rule }) => rule.id);

export function fixed(text: string, options: Options & { unsafe?: boolean } = {}) {
  const { edits } = fixAll(check(text, options), options.unsafe ? SAFE_OR_PREFERRED_FIXES : SAFE_FIXES);
  return applyEdits(unmarked(text), edits);
}

/**
 * Asserts that the rule reports exactly the marked ranges, that no other rule gives an error or a warning,
 * and that the safe fixes settle and add no syntax error. Gives the first problem's message and fixes.
 */
export function expectProblems(ruleId: string, marked: string, options?: Options) {
  const text = unmarked(marked);
  const result = check(text, options);
  const own = result.problems.filter(({ rule }) => rule.id === ruleId);
  const marks = own.flatMap(({ start, end }) =>
    start === end
      ? [{ start, end, text: '⟦⟧' }]
      : [
          { start, end: start, text: '⟦' },
          { start: end, end, text: '⟧' },
        ],
  );
  expect(applyEdits(text, marks)).toBe(marked);
  expect(
    result.problems.filter((problem) => isLoud(problem) && !own.includes(problem)).map(({ message }) => message),
  ).toEqual([]);

  const after = fixed(text, options);
  expect(fixed(after, options)).toBe(after);
  if (ruleId !== 'xml-syntax') expect(loudRules(after, options)).not.toContain('xml-syntax');

  const fixes = own[0] ? result.fixesOf(own[0]) : [];
  return {
    message: own[0]?.message,
    severity: own[0]?.severity,
    /** The text after Fix All. */
    fixed: after,
    /** Each fix of the first problem, with the text that it gives. */
    fixes: fixes.map((fix) => ({ ...fix, result: applyEdits(text, fix.edits) })),
  };
}

export function expectClean(text: string, options?: Options) {
  expect(
    check(text, options)
      .problems.filter(isLoud)
      .map(({ message }) => message),
  ).toEqual([]);
}
