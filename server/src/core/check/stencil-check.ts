import type { Stencil } from '../sitemap/stencil';
import { remember } from '../text/memo';
import { CheckedBlock } from './checked-block';
import type { RuleRunner, StencilHooks } from './run-rules';
import { UsualEntry, type CheckedEntry } from './usual-entry';

/** Checks the entries that fit one stencil. One that every rule is known to pass is never built as a unit. */
export class StencilCheck {
  private readonly hooks: StencilHooks;
  /** The groups of the values that are kept; 0 for one that the markup lacks. */
  private readonly lastmod: number;
  private readonly priority: number;
  /** Whether those values and a URL in the first group are all that differs in what is kept. */
  private readonly isUsual: boolean;
  private readonly priorities = new Map<string, string>();
  private like: CheckedEntry | undefined;

  constructor(
    private readonly stencil: Stencil,
    private readonly runner: RuleRunner,
    now: number,
  ) {
    const { model, facts, usualGroups } = stencil;
    const kept = [model.entry?.loc, model.entry?.lastmod, model.values[facts.priorityIndex]];
    const [loc, lastmod = 0, priority = 0] = kept.map((value) => value && (usualGroups.get(value) ?? -1));
    this.hooks = runner.hooksFor(stencil, now);
    this.lastmod = lastmod;
    this.priority = priority;
    this.isUsual = loc === 1 && lastmod >= 0 && priority >= 0 && facts.links.length === 0;
  }

  check(match: RegExpExecArray, start: number, now: number): CheckedBlock {
    const { stencil, runner, hooks, like } = this;
    const passes = this.isUsual && runner.passes(hooks, match, now);
    if (passes && like) {
      const lastmod = this.lastmod > 0 ? match[this.lastmod] : undefined;
      const priority =
        this.priority > 0 ? remember(this.priorities, match[this.priority] as string, String) : undefined;
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- it implements that class
      return new UsualEntry(like, start, start + match[0].length, match[1] as string, lastmod, priority);
    }
    const unit = stencil.fill(match, start);
    const block = new CheckedBlock(unit, runner.checkUnit(unit, now, hooks));
    if (passes && block.findings.length === 0) this.like = block as CheckedEntry;
    return block;
  }
}
