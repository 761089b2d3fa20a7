/** What the page and the extension say to each other. Both import this file, so it holds only types. */

import type {
  Filter,
  Order,
  Place,
  RowChoice,
  SummaryResult,
  TableQuery,
  TableRow,
} from '../../server/src/protocol/messages';

/** What the extension passes on to the server. */
export interface Topics {
  summary: { params: { filter: Filter }; result: SummaryResult };
  rows: { params: TableQuery; result: TableRow[] };
}

export type FromPage =
  | { type: 'ready' }
  | { type: 'ask'; id: number; topic: keyof Topics; params: object }
  | { type: 'reveal'; place: Place; takesFocus: boolean }
  | { type: 'explain'; rule: string }
  | { type: 'split'; uri: string }
  | { type: 'remove' | 'export'; rows: RowChoice; isComparison: boolean }
  | { type: 'addRedirects' | 'submitChanges' | 'askServer' | 'endComparison' };

export type ToPage =
  | { type: 'file'; uri: string; name: string }
  | { type: 'changed' }
  | { type: 'liftFilters' }
  | { type: 'answer'; id: number; result: unknown }
  | { type: 'failure'; id: number; message: string };

/** What survives a reload of the window. */
export interface SavedState {
  readonly uri: string;
  readonly order: Order;
}
