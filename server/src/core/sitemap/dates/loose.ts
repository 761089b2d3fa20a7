/** Reads dates as people and programs write them. Nothing here depends on the machine's time zone or locale. */

import { DAY, daysInMonth, isRealDay, MONTH_NAMES } from '../../../base/calendar';
import { currentTime, IS_TIME, IS_ZONE, isW3cDate } from '../../../base/w3c-date';
import { cutTime, type Clock } from './loose-time';

export type Order = 'day-first' | 'month-first';

/** One thing that a text may mean, in W3C's spelling. */
export interface Reading extends Clock {
  /** As `2024-03-05`. */
  readonly date: string;
  /** For a date in digits with the year last. */
  readonly order?: Order | undefined;
}

export interface LooseDate {
  /** None if the text is no date, and several if it is ambiguous. */
  readonly readings: readonly Reading[];
  /** Whether there is one reading, and its day involves no guess. */
  readonly isSure: boolean;
  /** Why the date as written does not exist: `February 2023 has 28 days`. */
  readonly impossibility?: string;
}

type Fields = readonly [year: number, month: number, day: number, order?: Order];

interface Candidates {
  readonly fields: readonly Fields[];
  readonly isGuess?: boolean;
}

const MAX_LENGTH = 120;
const UNREADABLE: LooseDate = { readings: [], isSure: false };
const WEEKDAY = /\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b/;

/** Neighbours often share their day. */
let latest: { readonly text: string; readonly now: number; readonly day: LooseDate } | undefined;

export function readLoosely(written: string, now: number): LooseDate {
  if (written.length > MAX_LENGTH) return UNREADABLE;
  const text = simplify(written);
  if (/^\d{10}(?:\d{3}|\.\d+)?$/.test(text)) return readTimestamp(text, now);

  const { rest, clock } = cutTime(text);
  if (latest?.text !== rest || latest.now !== now) latest = { text: rest, now, day: readDayAlone(rest, now) };
  const { day } = latest;
  const [first] = day.readings;
  const impossibility = first && clockImpossibility(clock);
  if (!impossibility) return { ...day, readings: day.readings.map(({ date, order }) => ({ date, ...clock, order })) };
  if (day.impossibility) return { ...day, readings: [] };
  return { readings: day.readings.map(({ date }) => ({ date })), isSure: false, impossibility };
}

function readDayAlone(text: string, now: number): LooseDate {
  const candidates = readDay(text, now);
  if (!candidates) return UNREADABLE;

  const real = candidates.fields.filter(([year, month, day]) => isRealDay(year, month, day));
  if (real.length === 0) return impossible(candidates.fields);
  const readings = real
    .map(readingOf)
    .filter(({ date }, index, all) => all.findIndex((other) => other.date === date) === index);
  // `05/05/2023` does not show whether the file puts the day or the month first.
  const told = readings.length < real.length ? readings.map(({ date }) => ({ date })) : readings;
  // The Persian and Thai calendars write today as 14xx and 25xx.
  const isOtherCalendar = real.some(([year]) => (year > 1300 && year < 1500) || year > 2500);
  return { readings: told, isSure: readings.length === 1 && !candidates.isGuess && !isOtherCalendar };
}

/** In lower case, with plain digits, dashes and spaces, and without quotes or invisible characters. */
function simplify(text: string): string {
  if (/^[\w:.,/+-]+(?: [\w:.,/+-]+)*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKC')
    .replace(/[\p{Cf}"'‘’“”]/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

function readTimestamp(text: string, now: number): LooseDate {
  const instant = Number(text.slice(0, 10)) * 1000;
  const [date = '', time] = currentTime(instant).slice(0, -1).split('T');
  const unix = { date, time, zone: 'Z' };
  const digits = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[01]\d|2[0-3])$/.exec(text)?.slice(1).join('-');
  if (digits && isW3cDate(digits)) return { readings: [{ date: digits }, unix], isSure: false };
  return { readings: [unix], isSure: instant <= now };
}

function readDay(text: string, now: number): Candidates | undefined {
  const words = text
    .replace(WEEKDAY, ' ')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|at)\b/g, ' ')
    .replace(/^ *((?:19|20)\d\d)(\d\d)(\d\d) *$/, '$1 $2 $3')
    .match(/\d+|[a-z]+|[^\s,./_年月日년월일-]/g);
  if (!words || words.length < 2 || words.length > 3) return undefined;
  const numbers = words.filter((word) => /^\d{1,4}$/.test(word));
  if (numbers.length === words.length) return readDigits(numbers, now);
  const name = words.find((word) => word.length >= 3 && !numbers.includes(word));
  const month = MONTH_NAMES.findIndex((full) => name && full.toLowerCase().startsWith(name)) + 1;
  return month > 0 && numbers.length === words.length - 1 ? readAroundMonth(numbers, month, now) : undefined;
}

function readAroundMonth(numbers: readonly string[], month: number, now: number): Candidates | undefined {
  const [a = 0, b = 0] = numbers.map(Number);
  switch (shapeOf(numbers)) {
    case 'Yn':
      return { fields: [[a, month, b]] };
    case 'nY':
      return { fields: [[b, month, a]] };
    case 'nn':
      return { fields: [[fullYear(b, now), month, a]], isGuess: true };
    case 'Y':
      return { fields: [[a, month, 1]], isGuess: true };
    default:
      return undefined;
  }
}

function readDigits(numbers: readonly string[], now: number): Candidates | undefined {
  const [a = 0, b = 0, c = 0] = numbers.map(Number);
  const yearLast = (year: number): Fields[] => [
    [year, b, a, 'day-first'],
    [year, a, b, 'month-first'],
  ];
  switch (shapeOf(numbers)) {
    case 'Ynn':
      return { fields: [[a, b, c]] };
    case 'nnY':
      return { fields: yearLast(c) };
    case 'nnn':
      return { fields: [...yearLast(fullYear(c, now)), [fullYear(a, now), b, c]], isGuess: true };
    case 'Yn':
      return { fields: [[a, b, 1]], isGuess: true };
    case 'nY':
      return { fields: [[b, a, 1]], isGuess: true };
    default:
      return undefined;
  }
}

/** `Y` for each full year, and `n` for each number of one or two digits. */
function shapeOf(numbers: readonly string[]): string {
  return numbers.map(({ length }) => (length === 4 ? 'Y' : length <= 2 ? 'n' : '?')).join('');
}

/** The latest year that ends in these two digits and is at most a year ahead. */
function fullYear(twoDigits: number, now: number): number {
  const latest = new Date(now + 366 * DAY).getUTCFullYear();
  return latest - ((latest - twoDigits) % 100);
}

function readingOf([year, month, day, order]: Fields): Reading {
  const pad = (number: number, length: number): string => String(number).padStart(length, '0');
  return { date: `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`, order };
}

function impossible(candidates: readonly Fields[]): LooseDate {
  const [year = 0, month = 0, day = 0] = candidates.find(([, each]) => each >= 1 && each <= 12) ?? candidates[0] ?? [];
  const name = MONTH_NAMES[month - 1];
  const impossibility = !name
    ? `there is no month ${month}`
    : day === 0
      ? 'there is no day 0'
      : `${name} ${year} has ${daysInMonth(year, month)} days`;
  const isSwapped = isRealDay(year, day, month);
  return { readings: isSwapped ? [readingOf([year, day, month])] : [], isSure: false, impossibility };
}

function clockImpossibility({ time, zone }: Clock): string | undefined {
  if (time && !IS_TIME.test(time)) return `a day has no time ${time}`;
  return zone && !IS_ZONE.test(zone) ? `there is no time zone ${zone}` : undefined;
}
