/** What an editor offers to do about a document's problems, and with its list of entries. */

import type { Edit } from '../../base/edits';
import type { Span } from '../../base/span';
import type { Problem } from '../check/problem';
import type { CheckResult } from '../check/result';
import { shownProblem, type ShownProblem } from '../features/problems';
import { problemsAt, quickFixes } from '../features/quick-fixes';
import { REMOVE_DUPLICATES, SORT_ENTRIES } from '../features/source-actions';
import { canFix } from '../operations/check/fix';
import { globForEntryAt } from '../rules/ignored-urls';
import type { Checking } from './checking';
import type { OpenDocument } from './documents';
import type { EditorState } from './state';

export type Action = {
  readonly title: string;
  /** A path of words, as editors sort and select actions by: `quickfix`, `source.fixAll.sitemap`. */
  readonly kind: string;
  readonly problem?: ShownProblem;
  readonly isPreferred?: boolean;
} & (
  | { readonly edits: () => readonly Edit[] }
  | { readonly command: string; readonly options?: object }
  | { readonly explains: string }
  | { readonly whyDisabled: string }
);

export interface ActionRequest {
  readonly range: Span;
  /** The kinds that the editor asks for by name, as on saving. Otherwise it fills a menu. */
  readonly only: readonly string[] | undefined;
  /** The editor asks by itself, as at each move of the cursor. */
  readonly isAutomatic: boolean;
}

const QUICK_FIX = 'quickfix';
const FIX_ALL = 'source.fixAll.sitemap';

export async function actionsFor(
  state: EditorState,
  checking: Checking,
  open: OpenDocument,
  request: ActionRequest,
): Promise<Action[]> {
  const { version } = open;
  const result = await checking.resultOf(open);
  if (!result) await state.pipeline.advance(open.document);
  if (version !== open.version) return [];
  const actions = [...(result ? fixesOf(state, open, result, request) : []), ...rearrangements(open, request)];
  return actions.filter((action) => open.isEditable || !('edits' in action));
}

function fixesOf({ pipeline }: EditorState, open: OpenDocument, result: CheckResult, request: ActionRequest): Action[] {
  if (result.problems.length === 0) return [];
  const fixAll = (title: string, kind: string, problem?: ShownProblem): Action[] =>
    canFix(result) ? [{ title, kind, problem, edits: () => pipeline.planFix(result).edits }] : [];

  const actions =
    request.only && isWanted(FIX_ALL, request) ? fixAll('Fix all auto-fixable sitemap problems', FIX_ALL) : [];
  if (!isWanted(QUICK_FIX, request)) return actions;

  const problems = problemsAt(result, request.range);
  for (const { title, problem, isPreferred, command, options, edits } of quickFixes(result, problems)) {
    const offer = { title, kind: QUICK_FIX, isPreferred, problem: shownProblem(problem) };
    actions.push(command ? { ...offer, command, options } : { ...offer, edits });
  }
  const fixable = problems.find((problem) => result.hasSafeFix(problem));
  if (fixable && result.problems.length > 1) {
    actions.push(...fixAll('Fix all auto-fixable problems', QUICK_FIX, shownProblem(fixable)));
  }
  const oneOfEachRule = new Map(problems.map((problem) => [problem.rule, problem]));
  return [...actions, ...[...oneOfEachRule.values()].flatMap((problem) => ruleActions(problem, open, result))];
}

function ruleActions(problem: Problem, open: OpenDocument, { file }: CheckResult): Action[] {
  const { id } = problem.rule;
  const offer = { kind: QUICK_FIX, problem: shownProblem(problem) };
  // Search engines reject an entry with an error all the same, and a text that is no file has no config file.
  const mayBeIgnored = problem.severity !== 'error' && !problem.details.isSummary && open.file !== undefined;
  const glob = mayBeIgnored ? globForEntryAt(file, problem) : undefined;
  const exception = {
    title: `Ignore ${id} for this URL`,
    command: 'remember',
    options: { ignoreUrls: { [id]: [glob] } },
  };
  return [
    ...(glob === undefined ? [] : [{ ...offer, ...exception }]),
    { ...offer, title: `Turn off ${id}`, command: 'remember', options: { rules: { [id]: 'off' } } },
    { ...offer, title: `Explain ${id}`, explains: id },
  ];
}

function rearrangements({ document, isEditable }: OpenDocument, request: ActionRequest): Action[] {
  // Sorting and finding duplicates look at every entry, which is too much for each move of the cursor.
  if (request.isAutomatic && !request.only) return [];
  if (!isEditable || ['robots', 'unknown'].includes(document.root.kind)) return [];
  return [SORT_ENTRIES, REMOVE_DUPLICATES]
    .filter(({ kind }) => isWanted(kind, request))
    .map((action) => {
      const { title, kind } = action;
      const whyDisabled = action.whyDisabled(document);
      return whyDisabled ? { title, kind, whyDisabled } : { title, kind, edits: () => action.edits(document) };
    });
}

function isWanted(kind: string, { only }: ActionRequest): boolean {
  return only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true;
}
