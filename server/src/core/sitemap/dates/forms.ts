/** Each format's own way to write a date: W3C Datetime in a sitemap, RFC 822 in RSS and RFC 3339 in Atom. */

import { MONTH_NAMES } from '../../../base/calendar';
import { isW3cDate, precisionOf, w3cInstant } from '../../../base/w3c-date';
import type { ValueSpec } from '../vocabulary/spec';
import { readLoosely, type Reading } from './loose';

export type DateForm = Extract<ValueSpec, { type: 'date' }>['form'];

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MONTHS = MONTH_NAMES.map((name) => name.slice(0, 3));
/** `UTC` is not in the RFC, but is too common to call an error. */
const RFC_822 = new RegExp(
  String.raw`^(?:(?:${WEEKDAYS.join('|')})\s*,\s*)?\d\d?\s+(?:${MONTHS.join('|')})\s+(?:\d\d){1,2}` +
    String.raw`\s+\d\d:\d\d(?::\d\d)?\s+(?:UTC?|GMT|[ECMP][SD]T|[A-IK-Z]|[+-]\d{4})$`,
  'i',
);

export function isFeedForm(form: DateForm): boolean {
  return form === 'rfc822' || form === 'rfc3339';
}

export function isWrittenIn(form: DateForm, text: string, now: number): boolean {
  return isFeedForm(form) ? !Number.isNaN(instantIn(form, text, now)) : isW3cDate(text);
}

/** In milliseconds since 1970, or `NaN` unless the text is a valid date in that form. */
export function instantIn(form: DateForm, text: string, now: number): number {
  if (form === 'rfc3339' && precisionOf(text) !== 'second') return NaN;
  if (form !== 'rfc822') return w3cInstant(text);
  if (!RFC_822.test(text)) return NaN;
  const { readings, impossibility } = readLoosely(text, now);
  return readings[0] && !impossibility ? w3cInstant(writeIn('rfc3339', inFirstZone(readings[0]))) : NaN;
}

/** A reading with no zone is taken as UTC. A feed needs a time, so there a day starts at midnight. */
export function writeIn(form: DateForm, { date, time, zone = 'Z' }: Reading): string {
  if (time === undefined && !isFeedForm(form)) return date;
  const clock = time ?? '00:00:00';
  if (form !== 'rfc822') return `${date}T${clock}${zone}`;
  const [year, month, day] = date.split('-');
  const weekday = WEEKDAYS[new Date(w3cInstant(date)).getUTCDay()] ?? '';
  const offset = zone === 'Z' ? 'GMT' : zone.replace(':', '');
  return [`${weekday},`, day, MONTHS[Number(month) - 1], year, clock.slice(0, 8), offset].join(' ');
}

/** A date in any form as W3C Datetime, where that takes no guess. A time with no zone is left off. */
export function toW3c(text: string, now: number): string | undefined {
  if (isW3cDate(text)) return text;
  const { readings, isSure } = readLoosely(text, now);
  const [reading] = readings;
  if (!isSure || !reading) return undefined;
  // RFC 822 settles what PST means in its own form, but many Chinese feeds write CST for their time.
  const settled = RFC_822.test(text) && !/cst$/i.test(text) ? inFirstZone(reading) : reading;
  return settled.zone ? writeIn('w3c', settled) : settled.date;
}

function inFirstZone(reading: Reading): Reading {
  return { ...reading, zone: reading.zone ?? reading.possibleZones?.[0]?.zone };
}
