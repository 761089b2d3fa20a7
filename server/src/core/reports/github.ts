import { printable } from '../../base/words';
import { reportedProblem } from './reported-problem';
import { joined, type Reporter } from './reporter';
import type { Severity } from '../settings/settings';

const COMMANDS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  info: 'notice',
  hint: 'notice',
};

/** Workflow commands, which GitHub Actions shows as annotations. */
export function githubReport(): Reporter {
  return {
    add(result, name) {
      const file = printable(name);
      return joined(result.problems, (problem) => {
        const { rule, severity, message, line, column, endLine, endColumn } = reportedProblem(problem, result);
        // GitHub takes columns only for a range within one line.
        const columns = line === endLine ? { col: column, endColumn } : {};
        const properties = Object.entries({ title: rule, file, line, endLine, ...columns })
          .map(([key, value]) => `${key}=${String(value).replace(/[%:,]/g, encodeURIComponent)}`)
          .join(',');
        // The log shows only this text, and GitHub drops all but the first few annotations.
        const text = `${file}:${line}:${column}: ${printable(message)} [${rule}]`;
        return `::${COMMANDS[severity]} ${properties}::${text.replaceAll('%', '%25')}\n`;
      });
    },
    finish: (totals) => [`${totals.summary}\n`],
  };
}
