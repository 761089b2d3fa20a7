import { UserError } from '../../../base/errors';
import { compacted, detached } from '../../../base/strings';
import { isFullDate } from '../../../base/w3c-date';
import { quote } from '../../../base/words';
import { DATE_ORDERS, readDate, readTimestamp, type DateOrder, type DateReadings } from './date-cells';
import { rowError, rowLabel, type Row } from './rows';

/** Most tables repeat their dates, and reading one loosely is slow. */
const MAX_REMEMBERED = 10_000;

export type CellDate = string | DateReadings;

interface Example {
  readonly cell: string;
  readonly row: Row;
  readonly readings: DateReadings;
}

/** Reads the cells of one column of dates, and learns from them whether the day or the month comes first. */
export class DateColumn {
  private readonly remembered = new Map<string, CellDate | undefined>();
  /** The first date that can be read in one order only, and the first that can be read in both. */
  private proof: Example | undefined;
  private open: Example | undefined;

  constructor(
    private readonly table: string,
    private readonly givenOrder: DateOrder | undefined,
    private readonly now: number,
  ) {}

  /** `undefined` while a date that was read depends on an order that nothing has settled. */
  get order(): DateOrder | undefined {
    const proven = DATE_ORDERS.find((order) => this.proof?.readings[order]);
    return this.givenOrder ?? proven ?? (this.open ? undefined : 'dmy');
  }

  /** A copy, which keeps none of the table's text alive. Only a date that depends on the order gives its readings. */
  read(cell: string, row: Row): CellDate | undefined {
    const exact = isFullDate(cell) ? cell : readTimestamp(cell);
    if (exact) return compacted(exact);
    if (this.remembered.has(cell)) return this.remembered.get(cell);
    const readings = readDate(cell, this.now);
    const isOpen = readings && readings.dmy !== readings.mdy;
    const date = isOpen ? readings : readings?.dmy && compacted(readings.dmy);
    if (this.remembered.size < MAX_REMEMBERED) this.remembered.set(detached(cell), date);
    if (isOpen) this.learnFrom({ cell, row, readings });
    return date;
  }

  /** For the end of the table, when no later row can settle it. */
  refuseIfOpen(): void {
    if (this.order || !this.open) return;
    const { cell, row, readings } = this.open;
    const [dmy = '', mdy = ''] = DATE_ORDERS.map((order) => readings[order]?.slice(0, 10));
    const doubt = `${quote(cell)} is ${dmy} if the day comes first, and ${mdy} if the month does.`;
    throw new UserError(rowError(this.table, row, doubt).message, 'dateOrder', undefined, [
      { value: 'dmy', label: 'Day first', example: `${cell} is ${inWords(dmy)}` },
      { value: 'mdy', label: 'Month first', example: `${cell} is ${inWords(mdy)}` },
    ]);
  }

  private learnFrom(example: Example): void {
    const { cell, row, readings } = example;
    if (readings.dmy && readings.mdy) {
      this.open ??= example;
      return;
    }
    this.proof ??= example;
    if (this.order && readings[this.order]) return;
    const first = readings.dmy ? 'day' : 'month';
    const against = this.givenOrder
      ? `the date order is given as ${this.givenOrder}`
      : `${quote(this.proof.cell)} on ${rowLabel(this.proof.row)} does not. Write all dates in one way`;
    throw rowError(this.table, row, `${quote(cell)} has the ${first} first, but ${against}.`);
  }
}

/** "4 June 2026". */
function inWords(day: string): string {
  return new Date(day).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
}
