import { RULES } from '../rules';
import type { Checker } from './document';
import { RuleRunner } from './run-rules';

/** A checker with all the rules. `log` gets a line for a rule that throws. */
export function createChecker(now: () => number, log: (message: string) => void, keepsFixes = true): Checker {
  const runner = new RuleRunner(RULES, (rule, error) => log(`The rule ${rule.id} failed: ${String(error)}`));
  return { runner, now, keepsFixes };
}
