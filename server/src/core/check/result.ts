import { inOrder, type Edit } from '../../base/edits';
import { remember } from '../../base/memo';
import { ignoresProblemAt } from '../rules/ignored-urls';
import type { CheckContext, CheckedFile, Fix } from '../rules/rule';
import { coverageOf } from '../rules/site/coverage';
import type { PageCoverage } from '../site/coverage';
import { REASONS_NOT_TO_READ } from '../rules/structure/unreadable';
import { wrongEncoding } from '../rules/structure/wrong-encoding';
import type { SitemapDocument } from './document';
import { kindOf, problemOfFile, type Problem, type ProblemType } from './problem';
import type { RuleFinding } from './run-rules';

/** The problems of a document under its settings, and their fixes. It holds until the next edit. */
export class CheckResult {
  readonly file: CheckedFile;
  /** In document order. */
  readonly problems: readonly Problem[];

  constructor(
    readonly document: SitemapDocument,
    context: CheckContext,
  ) {
    this.file = checkedFile(document, context);
    this.problems = isOurs(document, context) ? this.underSettings(this.collect()) : [];
  }

  /** How many of its pages were compared with the site. A file that lists no pages has none. */
  get coverage(): PageCoverage | undefined {
    return coverageOf(this.file);
  }

  hasSafeFix(problem: Problem): boolean {
    const known = this.file.hasLostCharacters ? undefined : problem.type.hasSafeFix;
    return known ?? this.ownFixes(problem).some(({ safe }) => safe);
  }

  safeEditsOf(problem: Problem): readonly Edit[] | undefined {
    if (problem.type.hasSafeFix === false) return undefined;
    const kept = this.file.hasLostCharacters || problem.repeats?.length ? undefined : problem.safeEdits;
    return kept ?? this.fixesOf(problem).find(({ safe }) => safe)?.edits;
  }

  fixesOf(problem: Problem): readonly Fix[] {
    const own = this.ownFixes(problem);
    if (!problem.repeats?.length) return own;
    const others = problem.repeats.flatMap((repeat) => this.ownFixes(repeat));
    return own.map((fix) => {
      const edits = [fix, ...others.filter((other) => kindOf(other) === kindOf(fix))].flatMap((each) => each.edits);
      return { ...fix, edits: [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()] };
    });
  }

  private ownFixes(problem: Problem): readonly Fix[] {
    const { rule, findingOf } = problem.type;
    // Any other edit would save the text without the characters that it lost.
    if (this.file.hasLostCharacters && rule !== wrongEncoding) return [];
    const { safeFix, unsafeFixes, fixes = safeFix ? () => [safeFix()] : (unsafeFixes ?? []) } = findingOf(problem);
    return typeof fixes === 'object' ? fixes : (this.document.checker.runner.guard(rule, () => fixes(this.file)) ?? []);
  }

  /** In document order. */
  private collect(): readonly Problem[] {
    const { document, file } = this;
    const { runner } = document.checker;
    for (const [rule, reasonIn] of REASONS_NOT_TO_READ) {
      const finding = runner.guard(rule, () => reasonIn(file));
      if (finding) return [problemOfFile(rule, finding)];
    }
    if (file.root.kind === 'unknown') return [];
    if (file.root.kind === 'robots') return problemsOfFile(runner.checkFile('robots', file));

    // A lost character's cause is the file's encoding, which has its own problem.
    const ofBlocks = file.hasLostCharacters
      ? document.blockProblems.filter(({ message }) => !message.includes('\uFFFD'))
      : document.blockProblems;
    return merged(ofBlocks, problemsOfFile(runner.checkFile('file', file)));
  }

  /** With the user's levels and exceptions, and with one problem for all that a rule reports once. */
  private underSettings(problems: readonly Problem[]): readonly Problem[] {
    const levels = new Map(Object.entries(this.file.settings.rules));
    const hasExceptions = Object.keys(this.file.settings.ignoreUrls).length > 0;
    if (levels.size === 0 && !hasExceptions && problems.every(({ type }) => type.once === undefined)) return problems;
    const typesAtLevel = new Map<ProblemType, ProblemType>();
    const repeatsByKey = new Map<string, Problem[]>();
    const shown = new Array<Problem>(problems.length);
    let count = 0;
    for (let index = 0; index < problems.length; index++) {
      let problem = problems[index] as Problem;
      const { type } = problem;
      const { rule, once } = type;
      const severity = levels.get(rule.id);
      if (severity === 'off') continue;
      if (hasExceptions && !type.details.isSummary && ignoresProblemAt(this.file, rule.id, problem)) continue;
      if (severity) problem = problem.as(remember(typesAtLevel, type, () => ({ ...type, severity })));
      if (once !== undefined) {
        const key = `${rule.id} ${once}`;
        if (repeatsByKey.get(key)?.push(problem)) continue;
        const repeats: Problem[] = [];
        repeatsByKey.set(key, repeats);
        problem = problem.as({ ...problem.type, repeats });
      }
      shown[count++] = problem;
    }
    shown.length = count;
    return shown;
  }
}

function problemsOfFile(found: readonly RuleFinding[]): Problem[] {
  return found.map(({ rule, finding }) => problemOfFile(rule, finding)).sort(inOrder);
}

/** Of two lists in document order. It runs after each edit, and sorting them as one takes several times as long. */
function merged(many: readonly Problem[], few: readonly Problem[]): readonly Problem[] {
  if (few.length === 0) return many;
  const all = new Array<Problem>(many.length + few.length);
  for (let count = 0, taken = 0; count < all.length; count++) {
    const [own, other] = [many[count - taken], few[taken]];
    all[count] = other && (!own || inOrder(other, own) < 0) ? (few[taken++] as Problem) : (own as Problem);
  }
  return all;
}

/** A sitemap is ours by its root. A feed or any other XML needs a sitemap's name, or a request to check it. */
export function isOurs({ root }: SitemapDocument, { recognisedBy }: Pick<CheckContext, 'recognisedBy'>): boolean {
  return recognisedBy !== 'content' || (root.kind !== 'feed' && root.kind !== 'unknown');
}

function checkedFile(document: SitemapDocument, context: CheckContext): CheckedFile {
  return {
    ...context,
    memos: new Map(),
    uri: document.uri,
    text: document.text,
    root: document.root,
    now: document.checker.now(),
    hasLostCharacters:
      context.encodingFault !== undefined && [...document.text.pieces()].some((piece) => piece.includes('\uFFFD')),
    get facts() {
      return document.facts;
    },
    get entries() {
      return document.entries;
    },
    get isSound() {
      return document.isSound;
    },
    everyEntry: (test) => document.blocks.every(({ entry }) => !entry || test(entry)),
    parsedBlockAt: (offset) => document.parsedBlockAt(offset),
  };
}
