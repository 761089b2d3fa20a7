/** W3C Datetime, read strictly: https://www.w3.org/TR/NOTE-datetime */

import { isRealDay, MINUTE, startOfDay } from './calendar';

/** The last field that is written. Seconds may have a fraction. */
type Precision = 'year' | 'month' | 'day' | 'minute' | 'second';

/** Each day that every year has. */
const MONTH_AND_DAY = String.raw`(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const HOUR_AND_MINUTE = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const SECOND = String.raw`:[0-5]\d(?:\.\d+)?`;
/** No place on Earth is over 14 hours from UTC, and XML Schema allows no more. */
const ZONE = String.raw`(?:Z|[+-](?:(?:0\d|1[0-3]):[0-5]\d|14:00))`;

/** The pattern of a day, alone or with a time to the second. It leaves out the leap day. */
export const FULL_DATE = String.raw`\d{4}-${MONTH_AND_DAY}(?:T${HOUR_AND_MINUTE}${SECOND}${ZONE})?`;

export const IS_TIME = new RegExp(`^${HOUR_AND_MINUTE}${SECOND}$`);
export const IS_ZONE = new RegExp(`^${ZONE}$`);

const DATETIME = new RegExp(
  String.raw`^\d{4}(?:-0[1-9]|-1[0-2]|-(?:${MONTH_AND_DAY}|02-29)(?:T${HOUR_AND_MINUTE}(?:${SECOND})?${ZONE})?)?$`,
);

/** Whether the text is a W3C Datetime that exists. */
export function isW3cDate(text: string): boolean {
  return DATETIME.test(text) && (!text.startsWith('-02-29', 4) || isRealDay(yearOf(text), 2, 29));
}

/**
 * In milliseconds since 1970, to the whole second, or `NaN` unless the text is a W3C Datetime that exists.
 * A date with no time starts at midnight in UTC.
 */
export function w3cInstant(text: string): number {
  if (!isW3cDate(text)) return NaN;
  // `Date.parse` takes four times as long, which shows in a table of a million dates.
  const { length } = text;
  if (length <= 10) return w3cDayStart(text);
  const zone = text[length - 1] === 'Z' ? 0 : minutesAt(text, length - 5) * (text[length - 6] === '-' ? -1 : 1);
  return w3cDayStart(text) + (minutesAt(text, 11) - zone) * MINUTE + (text[16] === ':' ? pairAt(text, 17) * 1000 : 0);
}

/** The start, in UTC, of the day that a W3C Datetime names. */
export function w3cDayStart(text: string): number {
  return startOfDay(yearOf(text), pairAt(text, 5), pairAt(text, 8));
}

/** Of a valid W3C Datetime. */
export function precisionOf(text: string): Precision {
  if (text.length > 10) return text[16] === ':' ? 'second' : 'minute';
  return text.length === 10 ? 'day' : text.length === 7 ? 'month' : 'year';
}

/** Whether the text is a W3C Datetime to the day or to the second, the two forms that XML Schema allows too. */
export function isFullDate(text: string): boolean {
  return (text.length === 10 || text[16] === ':') && isW3cDate(text);
}

/** The day of that instant in UTC, as `2024-03-05`. */
export function today(now: number): string {
  return currentTime(now).slice(0, 10);
}

/** That instant in UTC, as `2024-03-05T09:30:00Z`. */
export function currentTime(now: number): string {
  return `${new Date(now).toISOString().slice(0, 19)}Z`;
}

function yearOf(text: string): number {
  return pairAt(text, 0) * 100 + pairAt(text, 2);
}

function minutesAt(text: string, index: number): number {
  return pairAt(text, index) * 60 + pairAt(text, index + 3);
}

/** The number that two digits spell. A month or a day that is left off is the first. */
function pairAt(text: string, index: number): number {
  return index < text.length ? (text.charCodeAt(index) - 48) * 10 + text.charCodeAt(index + 1) - 48 : 1;
}
