import type { Column, Filter, Order, Summary, TableRow } from '../../server/src/protocol/messages';
import type { ColumnSpec } from './columns';
import { button, element, span } from './dom';
import { host } from './host';
import { RowCache } from './row-cache';
import { Scroller } from './scroller';
import type { View } from './view';

interface DrawnRow {
  readonly element: HTMLElement;
  readonly row: TableRow | undefined;
}

/** The entries. The grid keeps the focus and names its current row, as rows come and go while it scrolls. */
export class TableView implements View {
  readonly element = element('div', { class: 'grid', role: 'grid', 'aria-label': 'Entries', tabindex: 0 });
  private readonly headers = new Map<Column, HTMLElement>();
  private readonly headerRow = element('div', { class: 'row header', role: 'row', 'aria-rowindex': 1 });
  private readonly scroller = new Scroller(this.element, this.headerRow, () => this.update());
  private readonly cache = new RowCache(this.scroller, () => this.draw());
  private readonly drawn = new Map<number, DrawnRow>();
  private filter: Filter = {};
  private origin = '';
  private length = 0;
  private current = 0;

  constructor(
    private readonly columns: readonly ColumnSpec[],
    public order: Order,
    private readonly onSort: () => void,
  ) {
    for (const column of columns) this.headers.set(column.id, this.headerOf(column));
    this.headerRow.append(...this.headers.values());
    this.element.addEventListener('keydown', (event) => this.handleKey(event));
  }

  show({ matches, total, origin, comparison }: Summary, filter: Filter): void {
    this.filter = filter;
    this.origin = origin;
    this.length = matches;
    this.current = Math.max(Math.min(this.current, matches - 1), 0);
    this.element.ariaRowCount = String(matches + 1);
    const none = !comparison ? 'No entries.' : comparison.counts ? 'No changes.' : 'Not compared.';
    this.element.dataset['empty'] = matches > 0 ? '' : total > 0 ? 'No entry matches.' : none;
    this.scroller.setLength(matches);
    this.requery();
  }

  rewind(): void {
    this.element.scrollTop = this.current = 0;
  }

  private headerOf({ id, title, startsDescending }: ColumnSpec): HTMLElement {
    const sort = (): void => {
      this.order = { column: id, isDescending: id === this.order.column ? !this.order.isDescending : startsDescending };
      this.rewind();
      this.requery();
      this.onSort();
    };
    return element(
      'div',
      { class: id, role: 'columnheader' },
      button({ title: `Sort by ${title}` }, sort, span('name', title)),
    );
  }

  private requery(): void {
    const { filter, order } = this;
    const direction = order.isDescending ? 'descending' : 'ascending';
    for (const [id, header] of this.headers) header.ariaSort = id === order.column ? direction : null;
    this.cache.reset({ filter, order });
    this.update();
  }

  private update(): void {
    this.draw();
    void this.cache.load();
  }

  /** A row that stays keeps its element, so that a click or a screen reader is not cut short. */
  private draw(): void {
    const { drawn, scroller } = this;
    const { start, end } = scroller.range();
    for (const [index, { element }] of drawn) {
      if (index >= start && index < end) continue;
      element.remove();
      drawn.delete(index);
    }
    let previous: HTMLElement | undefined;
    for (let index = start; index < end; index++) {
      const row = this.cache.at(index);
      const known = drawn.get(index);
      const element = known?.element ?? this.rowAt(index);
      if (!known && previous) previous.after(element);
      else if (!known) scroller.rows.prepend(element);
      if (row !== known?.row) element.replaceChildren(...(row ? this.cellsOf(row) : []));
      element.ariaSelected = String(index === this.current);
      drawn.set(index, { element, row });
      previous = element;
    }
    scroller.place(start);
    const current = drawn.get(this.current);
    if (current?.row) this.element.setAttribute('aria-activedescendant', current.element.id);
    else this.element.removeAttribute('aria-activedescendant');
  }

  private rowAt(index: number): HTMLElement {
    const row = element('div', { id: `row-${index}`, class: 'row', role: 'row', 'aria-rowindex': index + 2 });
    row.addEventListener('click', ({ detail: clicks }) => {
      this.moveTo(index);
      void this.reveal(clicks > 1);
    });
    return row;
  }

  private cellsOf(row: TableRow): HTMLElement[] {
    return this.columns.map((column) => {
      const attributes = { class: column.id, role: 'gridcell', title: column.tooltip(row) || undefined };
      return element('div', attributes, ...column.content(row, this.origin));
    });
  }

  private handleKey(event: KeyboardEvent): void {
    if (event.target !== this.element || event.altKey || event.ctrlKey || event.metaKey) return;
    const page = this.scroller.rowsPerPage;
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    const { key } = event;
    const isReveal = key === 'Enter' || key === ' ';
    if (!isReveal && !(key in steps)) return;
    event.preventDefault();
    this.moveTo(this.current + (isReveal ? 0 : steps[key as keyof typeof steps]));
    this.drawn.get(this.current)?.element.scrollIntoView({ block: 'nearest' });
    if (isReveal) void this.reveal(key === 'Enter');
  }

  private moveTo(index: number): void {
    this.current = Math.max(Math.min(index, this.length - 1), 0);
    this.scroller.scrollIntoView(this.current);
    this.update();
  }

  private async reveal(takesFocus: boolean): Promise<void> {
    const { current } = this;
    await this.cache.load();
    const row = this.cache.at(current);
    if (row) host.postMessage({ type: 'reveal', place: row.place, takesFocus });
  }
}
