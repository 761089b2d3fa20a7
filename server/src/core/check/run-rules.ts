/** Calls each rule's checks on the parts of a block or a file that they ask for. */
import { memoised } from '../../base/memo';
import type { BlockContext, CheckedFile, Finding, Markup, Rule } from '../rules/rule';
import type { Entry, Node, ParsedBlock, Value } from '../sitemap/parsed-block';
import { isComputed } from '../sitemap/template';
import type { ValueSpec } from '../sitemap/vocabulary/spec';
import { ownPieces } from '../xml/content';
import { textIn, type Block } from '../xml/nodes';

export interface RuleFinding {
  readonly rule: Rule;
  readonly finding: Finding;
}

type Check<Part> = (part: Part, context: BlockContext) => void;
type Checks<Part> = readonly { readonly rule: Rule; readonly check: Check<Part> }[];

/** The checks that a block gets. Entries with the same markup share them. */
export interface BlockChecks {
  readonly markup: Checks<Markup>;
  /** For each of the block's values. */
  readonly values: readonly Checks<Value>[];
  readonly entries: Checks<Entry>;
}

const NONE: readonly never[] = [];

export class RuleRunner {
  private readonly markupChecks: Checks<Markup>;
  private readonly entryChecks: Checks<Entry>;
  private readonly valueChecks = memoised(({ type }: ValueSpec) =>
    this.checksOf(({ value }) => value?.[type] as Check<Value> | undefined),
  );
  private readonly failed = new Set<Rule>();
  /** The rule that is checking a block, and what the rules have found in that block. */
  private current: Rule | undefined;
  private found: RuleFinding[] | undefined;
  private readonly report = (finding: Finding): void => {
    if (this.current) (this.found ??= []).push({ rule: this.current, finding });
  };

  /** A rule that throws is passed to `onFailure`, once, and the others still report. */
  constructor(
    private readonly rules: readonly Rule[],
    private readonly onFailure: (rule: Rule, error: unknown) => void,
  ) {
    this.markupChecks = this.checksOf(({ markup }) => markup);
    this.entryChecks = this.checksOf(({ entry }) => entry);
  }

  /** For entries with the markup of this one: a rule that passes that markup here is not asked about it again. */
  checksForEntriesLike(parsed: ParsedBlock, now: number): BlockChecks {
    const objecting = new Set(this.checkBlock(parsed, now).map(({ rule }) => rule));
    return { ...this.checksFor(parsed), markup: this.markupChecks.filter(({ rule }) => objecting.has(rule)) };
  }

  checkBlock(parsed: ParsedBlock, now: number, checks = this.checksFor(parsed)): readonly RuleFinding[] {
    const context = { parsed, now, report: this.report };
    const isTemplated = parsed.root.isTemplate && isComputed(parsed.block.text);
    if (checks.markup.length > 0) this.run(checks.markup, markupOf(parsed, isTemplated), context);
    // Where only some values have a check, the others need not be made.
    const values = checks.entries.length > 0 || !parsed.valueAt ? parsed.values : undefined;
    for (let index = 0; index < checks.values.length; index++) {
      const own = checks.values[index] as Checks<Value>;
      if (own.length > 0) this.run(own, (values ? values[index] : parsed.valueAt?.(index)) as Value, context);
    }
    const entry = checks.entries.length > 0 && !isTemplated && parsed.entry;
    if (entry && !parsed.block.damaged) this.run(checks.entries, entry, context);
    const { found = NONE } = this;
    this.found = undefined;
    return found;
  }

  checkFile(hook: 'file' | 'robots', file: CheckedFile): RuleFinding[] {
    const found: RuleFinding[] = [];
    for (const rule of this.rules) {
      const isLeftOut = hook === 'file' && file.root.isTemplate && !rule.checksTemplates;
      if (isLeftOut || file.settings.rules[rule.id] === 'off') continue;
      this.guard(rule, () => rule[hook]?.(file, (finding) => found.push({ rule, finding })));
    }
    return found;
  }

  guard<T>(rule: Rule, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.fail(rule, error);
      return undefined;
    }
  }

  private checksFor({ values }: ParsedBlock): BlockChecks {
    return {
      markup: this.markupChecks,
      values: values.map(({ spec }) => this.valueChecks(spec)),
      entries: this.entryChecks,
    };
  }

  private checksOf<Part>(pick: (rule: Rule) => Check<Part> | undefined): Checks<Part> {
    return this.rules.flatMap((rule) => {
      const check = pick(rule);
      return check ? [{ rule, check }] : [];
    });
  }

  private run<Part>(checks: Checks<Part>, part: Part, context: BlockContext): void {
    // Loops go by index, as most checks end before V8 has optimised `for…of`.
    for (let index = 0; index < checks.length; index++) {
      const { rule, check } = checks[index] as (typeof checks)[number];
      this.current = rule;
      try {
        check(part, context);
      } catch (error) {
        this.fail(rule, error);
      }
    }
  }

  private fail(rule: Rule, error: unknown): void {
    if (!this.failed.has(rule)) this.onFailure(rule, error);
    this.failed.add(rule);
  }
}

function markupOf({ block, root, nodes }: ParsedBlock, isTemplated: boolean): Markup {
  const all = block.damaged || root.kind === 'feed' ? NONE : nodes;
  return {
    block,
    elements: isTemplated ? all.filter((node) => !hasComputedTag(block, node)) : all,
    containers: all.filter((node) => node.spec?.children && !(isTemplated && hasComputedChildren(block, node))),
  };
}

function hasComputedTag(block: Block, { element }: Node): boolean {
  return isComputed(textIn(block, element.start, element.contentStart));
}

function hasComputedChildren(block: Block, { element }: Node): boolean {
  return [...ownPieces(block, element)].some(({ start, end }) => isComputed(textIn(block, start, end)));
}
