import { formatNumber } from '../../server/src/base/words';
import type { Filter, Summary } from '../../server/src/protocol/messages';
import { button, element, isSame, setText, span } from './dom';
import { countEntries, type Choose, type View } from './view';

/** Room for the longest URL that a sitemap may have. */
const MAX_SEARCH_LENGTH = 2047;

/** The search box, a chip for each choice made in the charts, and the number of entries that meet them all. */
export class FiltersView implements View {
  current: Filter = {};
  readonly search = element('input', {
    type: 'search',
    placeholder: 'Search URLs',
    'aria-label': 'Search URLs',
    maxlength: MAX_SEARCH_LENGTH,
    spellcheck: false,
  });
  private readonly status = element('span', { class: 'dim', role: 'status' });
  private readonly chipRow = element('div', { class: 'chips' });
  private readonly chips = new Map<string, HTMLElement>();
  readonly element = element('div', { class: 'filters' }, this.search, this.status, this.chipRow);

  constructor(
    actions: HTMLElement,
    private readonly onChange: () => void,
  ) {
    this.status.after(actions);
    this.search.addEventListener('input', () => this.choose({ search: this.search.value.trim() || undefined }));
  }

  readonly choose: Choose = (change, label) => {
    const previous = this.current;
    this.current = { ...previous, ...change };
    for (const [key, value] of Object.entries(change)) {
      if (value === undefined || label === undefined) this.chips.delete(key);
      else this.chips.set(key, this.chip(key, label));
    }
    this.chipRow.replaceChildren(...this.chips.values());
    if (!isSame(this.current, previous)) this.onChange();
  };

  clear(): void {
    this.search.value = '';
    this.choose(Object.fromEntries(Object.keys(this.current).map((key) => [key, undefined])));
  }

  show(summary: Summary): void {
    const { matches, total, parts, pendingCount } = summary;
    const { file } = this.current;
    // The index lists the chosen file no more, as after a merge.
    if (file && pendingCount === 0 && !parts.some(({ content }) => content?.uri === file))
      this.choose({ file: undefined });
    setText(
      this.status,
      (matches < total ? `${formatNumber(matches)} of ` : '') + countEntries(Math.max(matches, total), summary),
    );
  }

  private chip(key: string, label: string): HTMLElement {
    const lift = (): void => {
      this.choose({ [key]: undefined });
      this.search.focus();
    };
    const name = `Remove the filter ${label}`;
    return button({ class: 'chip', title: name, 'aria-label': name }, lift, span('name', label), '×');
  }
}
