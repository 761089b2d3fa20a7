import type { Edit } from '../../base/edits';
import type { Span } from '../../base/span';
import type { Finding, Fix, Related, Rule } from '../rules/rule';
import type { Severity } from '../settings/settings';

export type ProblemDetails = Pick<Finding, 'status' | 'target' | 'urls' | 'isSummary'>;

/** What the problems that one mistake in a template causes have in common. They share this object. */
export interface ProblemType {
  readonly rule: Rule;
  readonly severity: Severity;
  /** See `Finding.cause`. */
  readonly cause: string;
  readonly once: string | undefined;
  /** Whether one of its fixes is safe, unless a function gives them. */
  readonly hasSafeFix: boolean | undefined;
  readonly details: ProblemDetails;
  /** The finding that a problem was made from, as the text stands now. */
  readonly findingOf: (problem: Problem) => Finding;
  /** The later problems that this one stands for. */
  readonly repeats?: Problem[];
}

/**
 * A file may have a million problems, of which people are shown a few. So a problem keeps little more than its place,
 * and asks its rule again for its words and its fixes.
 */
export class Problem implements Span {
  private words:
    { readonly message: string; readonly related: Related | undefined; readonly start: number } | undefined;

  constructor(
    readonly type: ProblemType,
    /** What its offsets count from: its block, which moves as the text above it changes, or else the file. */
    readonly origin: { readonly start: number },
    private readonly from: number,
    private readonly to: number,
    /** Its place among the findings in its block. */
    readonly index: number,
    /** The edits of its safe fix, counted from `origin`, where they are kept. */
    private readonly keptEdits: readonly Edit[] | undefined,
  ) {}

  get rule(): Rule {
    return this.type.rule;
  }

  get severity(): Severity {
    return this.type.severity;
  }

  get cause(): string {
    return this.type.cause;
  }

  get details(): ProblemDetails {
    return this.type.details;
  }

  get repeats(): readonly Problem[] | undefined {
    return this.type.repeats;
  }

  get start(): number {
    return this.origin.start + this.from;
  }

  get end(): number {
    return this.origin.start + this.to;
  }

  get message(): string {
    return this.worded().message;
  }

  get related(): Related | undefined {
    return this.worded().related;
  }

  get safeEdits(): readonly Edit[] | undefined {
    return this.keptEdits && moved(this.keptEdits, this.origin.start);
  }

  as(type: ProblemType): Problem {
    return new Problem(type, this.origin, this.from, this.to, this.index, this.keptEdits);
  }

  private worded(): NonNullable<Problem['words']> {
    const { start, words } = this;
    // The related place has moved with the problem.
    if (words && (!words.related || words.start === start)) return words;
    const finding = this.type.findingOf(this);
    return (this.words = { message: messageOf(finding), related: finding.related, start });
  }
}

export function messageOf({ message }: Finding): string {
  return typeof message === 'string' ? message : message();
}

export function causeOf(finding: Finding): string {
  const cause = finding.cause ?? messageOf(finding);
  // A warning must not stand for errors.
  return finding.severity ? `${finding.severity} ${cause}` : cause;
}

/** What a fix has in common with the fixes of problems like it. */
export function kindOf(fix: Pick<Fix, 'kind' | 'title'>): string {
  return fix.kind ?? fix.title;
}

export function moved(edits: readonly Edit[], by: number): Edit[] {
  return edits.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));
}

const FILE_START = { start: 0 };

/** For a finding of a file-wide check, which is made anew after each edit and so can be kept whole. */
export function problemOfFile(rule: Rule, finding: Finding): Problem {
  const { at, severity = rule.severity, once } = finding;
  const type = {
    rule,
    severity,
    cause: causeOf(finding),
    once,
    hasSafeFix: undefined,
    details: finding,
    findingOf: () => finding,
  };
  return new Problem(type, FILE_START, at.start, at.end, 0, undefined);
}
