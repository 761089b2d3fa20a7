import { element, withVariables } from './dom';

const ROW_HEIGHT = 24;
/** Browsers cap an element's height at some 33 million device pixels. A longer list scrolls faster instead. */
const MAX_HEIGHT = 8_000_000;
/** Rows drawn beyond each edge, as the browser scrolls before it tells the page. */
const OVERSCAN = 20;

export interface RowRange {
  readonly start: number;
  readonly end: number;
}

/** The geometry of a long list under a sticky header, of which only the rows on screen exist. */
export class Scroller {
  /** Holds the drawn rows. */
  readonly rows = element('div', { class: 'rows', role: 'rowgroup' });
  private readonly extent = element('div', { class: 'extent', role: 'none' }, this.rows);
  private length = 0;

  constructor(
    private readonly viewport: HTMLElement,
    private readonly header: HTMLElement,
    onMove: () => void,
  ) {
    withVariables(viewport, { 'row-height': `${ROW_HEIGHT}px` }).append(header, this.extent);
    viewport.addEventListener('scroll', onMove, { passive: true });
    new ResizeObserver(onMove).observe(viewport);
  }

  get rowsPerPage(): number {
    return Math.max(Math.floor(this.height / ROW_HEIGHT), 1);
  }

  /** The rows to draw, or with a margin, to have at hand. */
  range(margin = 0): RowRange {
    const first = Math.floor(this.offset / ROW_HEIGHT);
    const reach = OVERSCAN + margin;
    return { start: Math.max(first - reach, 0), end: Math.min(first + this.rowsPerPage + reach, this.length) };
  }

  setLength(length: number): void {
    this.length = length;
    this.extent.style.height = `${Math.min(length * ROW_HEIGHT, MAX_HEIGHT)}px`;
  }

  /** Moves the drawn rows, which begin with this one, to where they belong. */
  place(start: number): void {
    this.rows.style.top = `${Math.round(this.viewport.scrollTop - this.offset + start * ROW_HEIGHT)}px`;
  }

  scrollIntoView(index: number): void {
    const top = index * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - this.height;
    if (top < this.offset) this.viewport.scrollTop = Math.floor(top / this.speed);
    else if (lowest > this.offset) this.viewport.scrollTop = Math.ceil(lowest / this.speed);
  }

  private get height(): number {
    return Math.max(this.viewport.clientHeight - this.header.offsetHeight, 0);
  }

  /** Pixels of the list for each pixel scrolled. */
  private get speed(): number {
    return Math.max((this.length * ROW_HEIGHT - this.height) / (MAX_HEIGHT - this.height), 1);
  }

  private get offset(): number {
    return this.viewport.scrollTop * this.speed;
  }
}
