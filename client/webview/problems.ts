import { count, formatNumber } from '../../server/src/base/words';
import type { Filter, RuleCount, Severity, Summary } from '../../server/src/protocol/messages';
import { button, card, element, setText, span } from './dom';
import { host } from './host';
import { Toolbar } from './toolbar';
import type { Choose, View } from './view';

/** Each has a shape of its own, so that colour is never the only sign. */
export function severityIcon(severity: Severity): HTMLElement {
  return element('span', { class: `icon ${severity}`, role: 'img', 'aria-label': severity });
}

/** Problems by rule. A rule shows its first problem in the editor, and narrows the page to its entries. */
export class ProblemsView implements View {
  private readonly total = span('dim');
  private readonly list = new Toolbar('list', 'Rules');
  private readonly coverage = element('p', { class: 'coverage dim' });
  readonly element = card('problems', 'Problems', this.total, this.list.element, this.coverage);

  constructor(private readonly choose: Choose) {}

  show({ rules, isChecked, pendingCount, coverage }: Summary, filter: Filter): void {
    const total = rules.reduce((sum, rule) => sum + rule.count, 0);
    this.total.textContent = total > 0 ? `${formatNumber(total)} from ${count(rules.length, 'rule')}` : '';
    setText(this.coverage, coverage);
    const none = !isChecked ? 'This file is not checked.' : pendingCount > 0 ? 'None so far.' : 'None found.';
    const items = rules.map((rule) => this.draw(rule, rule.rule === filter.rule));
    this.list.fill(items.length > 0 ? items : [element('p', { class: 'dim' }, none)]);
  }

  private draw({ rule, severity, count, message, place }: RuleCount, isChosen: boolean): HTMLElement {
    const toggle = (): void => {
      this.choose({ rule: isChosen ? undefined : rule }, rule);
      if (!isChosen) host.postMessage({ type: 'reveal', place, takesFocus: false });
    };
    const about = `Explain ${rule}`;
    return element(
      'div',
      { class: 'item' },
      button(
        { class: 'choice', name: rule, title: message, 'aria-pressed': isChosen },
        toggle,
        severityIcon(severity),
        span('name', rule),
        span('detail dim', message),
        span('count', formatNumber(count)),
      ),
      button(
        { class: 'explain', name: about, title: about, 'aria-label': about },
        () => host.postMessage({ type: 'explain', rule }),
        '?',
      ),
    );
  }
}
