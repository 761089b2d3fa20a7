import type { RowChoice, TableRow } from '../../server/src/protocol/messages';
import { ask, coalescing } from './host';
import type { RowRange, Scroller } from './scroller';

/** Rows fetched beyond those drawn, and how few of them may be left before more are. */
const MARGIN = 150;
const LEAST_MARGIN = 50;

/** The rows around those on screen. The old ones stay until the new have come, so that nothing flickers. */
export class RowCache {
  private query: RowChoice | undefined;
  private held: (RowRange & { query: RowChoice; rows: readonly TableRow[] }) | undefined;

  constructor(
    private readonly scroller: Scroller,
    private readonly onLoad: () => void,
  ) {}

  at(index: number): TableRow | undefined {
    return this.held?.rows[index - this.held.start];
  }

  /** Also for an equal query, whose rows an edit may have changed. */
  reset(query: RowChoice): void {
    this.query = query;
  }

  /** Settles once the rows on screen are here. */
  readonly load = coalescing(async () => {
    const { query, held, scroller } = this;
    const { start, end } = scroller.range(LEAST_MARGIN);
    if (!query || (held?.query === query && held.start <= start && end <= held.end)) return;
    const range = scroller.range(MARGIN);
    // A server that fails is reported with the summary, which is asked for again when it is back.
    const rows = await ask('rows', { ...query, ...range }).catch(() => []);
    this.held = { ...range, query, rows };
    this.onLoad();
  });
}
