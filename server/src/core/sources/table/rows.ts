/** What every format of table is turned into before its columns are looked at. */

import { UserError } from '../../../base/errors';
import { formatNumber } from '../../../base/words';

export interface Row {
  /** The line on which it starts, from 1. */
  readonly line: number;
  /** From 1, for an item of a list that a JSON object wraps. `line` is then the object's. */
  readonly item?: number;
  /** Trimmed. At least one is not empty. */
  readonly cells: readonly string[];
}

export interface RowBatch {
  readonly rows: readonly Row[];
  /** The names of the columns so far, where they are the keys of records and not a row. */
  readonly keys?: readonly string[] | undefined;
}

/** "line 12" or "item 3". */
export function rowLabel({ line, item }: Pick<Row, 'line' | 'item'>): string {
  return item === undefined ? `line ${formatNumber(line)}` : `item ${formatNumber(item)}`;
}

/** A fault in a table's text, for the user to correct there. */
export class TableError extends UserError {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function rowError(table: string, row: Pick<Row, 'line' | 'item'>, fault: string): TableError {
  return new TableError(`${table}, ${rowLabel(row)}: ${fault}`, row.line);
}
