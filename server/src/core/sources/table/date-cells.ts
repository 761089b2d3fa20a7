/** Turns what a cell holds into a W3C date, and never guesses which number is the day. */

import { DAY, startOfDay } from '../../../base/calendar';
import { isW3cDate, today } from '../../../base/w3c-date';
import { writeIn } from '../../sitemap/dates/forms';
import { readLoosely, type Order, type Reading } from '../../sitemap/dates/loose';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** The date under each order of day and month. One that is missing does not exist: `25/12/2024` has no `mdy`. */
export type DateReadings = Readonly<Partial<Record<DateOrder, string>>>;

const ORDERS: Readonly<Record<Order, DateOrder>> = { 'day-first': 'dmy', 'month-first': 'mdy' };

/** As databases write it. The loose reader knows it too, but is far slower. */
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d(?:\.\d+)?)(?:(Z$|[+-]\d\d)(:\d\d)?)?)?$/;
/** Excel counts days from here. Five digits span 1927 to 2173. */
const EXCEL_EPOCH = startOfDay(1899, 12, 30);
const EXCEL_DAY = /^(\d{5})(?:[.,]\d+)?$/;
/** `3/5/24`, `05.03.24` and `5-Mar-24`, as spreadsheets shorten them. In `24-03-05` the year may come first. */
const SHORT_YEAR = /(?<=^\d\d?(?:[./]\d\d?[./]|[ -][a-z]{3,9}[ -]))\d\d(?=$|[ ,])/i;

/** `undefined` unless the cell is a date as databases write it. A time with no zone gives its day. */
export function readTimestamp(cell: string): string | undefined {
  const match = TIMESTAMP.exec(cell);
  if (!match) return undefined;
  const { 1: day = '', 2: time = '', 3: zone, 4: minutes = ':00' } = match;
  const date = zone ? `${day}T${time}${zone}${zone === 'Z' ? '' : minutes}` : day;
  return isW3cDate(date) ? date : undefined;
}

/** `undefined` if the cell is no date. A time with no zone gives its day. */
export function readDate(cell: string, now: number): DateReadings | undefined {
  const exact = readTimestamp(cell);
  if (exact) return either(exact);
  const excelDay = EXCEL_DAY.exec(cell)?.[1];
  if (excelDay) return either(today(EXCEL_EPOCH + Number(excelDay) * DAY));

  const text = cell.replace(SHORT_YEAR, (year) => `${Number(year) < 70 ? 20 : 19}${year}`);
  const { readings, isSure } = readLoosely(text, now);
  const [first, second] = readings;
  if (isSure && first) return first.order ? { [ORDERS[first.order]]: w3cOf(first) } : either(w3cOf(first));
  const isOpen = readings.length === 2 && first?.order && second?.order && /\d{4}/.test(text);
  return isOpen ? { dmy: w3cOf(first), mdy: w3cOf(second) } : undefined;
}

/** A number may as well be an id or a price, so it is a date only in a column that is named as one. */
export function looksLikeDate(cell: string, now: number): boolean {
  return !/^\d+(?:[.,]\d+)?$/.test(cell) && readDate(cell, now) !== undefined;
}

function either(date: string): DateReadings {
  return { dmy: date, mdy: date };
}

function w3cOf(reading: Reading): string {
  return reading.zone ? writeIn('w3c', reading) : reading.date;
}

/** The text, or its parts before and from a date: in a list that was typed, one may follow a URL after any gap. */
export function cutOffDate(text: string, now: number): string[] {
  if (!/[\s,;|]/.test(text) || /^"[^"]*",?$/.test(text) || text.length > 2 * MAX_URL_LENGTH) return [text];
  for (const { 0: gap, index } of text.matchAll(/\s+[-–]\s+|[\s,;|]+/g)) {
    const after = text.slice(index + gap.length).replace(/^\((.*)\)$/, '$1');
    const cells = looksLikeDate(after, now) ? [after] : after.split(/[,;|]/);
    if (looksLikeDate(cells[0] ?? '', now)) return [text.slice(0, index), ...cells];
  }
  return [text];
}

/** After a space. `/archive,2024-03-05` may be a URL, where a cell holds all of it. */
export function endsInDate(cell: string, now: number): boolean {
  if (!/\s/.test(cell)) return false;
  const [before = ''] = cutOffDate(cell, now);
  return /^[,;|]*\s/.test(cell.slice(before.length));
}
