import { formatNumber } from '../../server/src/base/words';
import type { Bar, Filter, Summary } from '../../server/src/protocol/messages';
import { button, card, element, isSame, span, withVariables } from './dom';
import { Toolbar } from './toolbar';
import { countEntries, type Choose, type View } from './view';

/** The entries by their `lastmod`. A bar narrows the page to its period. */
export class HistogramView implements View {
  private readonly undated = new Toolbar('undated', 'Entries without a date');
  private readonly bars = new Toolbar('bars', 'Entries by date');
  /** For the eye alone: each bar's label says as much. */
  private readonly axis = element('div', { class: 'axis dim', 'aria-hidden': true });
  readonly element = card('histogram', 'Last modified', this.undated.element, this.bars.element, this.axis);

  constructor(private readonly choose: Choose) {}

  show(summary: Summary, filter: Filter): void {
    const { bars, undated } = summary.histogram;
    const toggle = (
      { label, period }: Bar,
      attributes: Record<string, string>,
      content: Node | string,
    ): HTMLElement => {
      const isChosen = isSame(period, filter.period);
      const choose = (): void => this.choose({ period: isChosen ? undefined : period }, label);
      return button({ ...attributes, name: label, 'aria-pressed': isChosen }, choose, content);
    };

    const none = { label: 'No valid date', count: undated, period: { from: '', to: '' } };
    this.undated.fill(undated > 0 ? [toggle(none, { class: 'link' }, `${formatNumber(undated)} undated`)] : []);

    const tallest = Math.max(...bars.map(({ count }) => count));
    const drawn = bars.map((bar) => {
      if (bar.count === 0) return span('bar');
      const name = `${bar.label}: ${countEntries(bar.count, summary)}`;
      const fill = withVariables(span('fill'), { share: bar.count / tallest });
      return toggle(bar, { class: 'bar', 'aria-label': name }, fill);
    });
    this.bars.fill(bars.length > 0 ? drawn : [element('p', { class: 'empty' }, 'No dates')]);
    this.bars.element.dataset['peak'] = bars.length > 0 ? formatNumber(tallest) : '';
    this.axis.replaceChildren(...[...new Set([bars[0], bars.at(-1)])].map((bar) => span('', bar?.label)));
  }
}
