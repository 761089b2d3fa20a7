import { MONTH_NAMES } from '../../../base/calendar';
import { memoised } from '../../../base/memo';
import { list, quote } from '../../../base/words';
import { isFeedForm, isWrittenIn, writeIn, type DateForm } from '../../sitemap/dates/forms';
import { readLoosely, type LooseDate, type Order, type Reading } from '../../sitemap/dates/loose';
import { shownSpan } from '../../sitemap/value';
import { change } from '../fixes';
import type { CheckedFile, Fix, Rule } from '../rule';
import { hiddenCharacterNote } from './character-names';
import { w3cFault } from './date-faults';
import { removeOrRenew, type DateValue } from './date-fixes';

const W3C = { name: 'a W3C date', example: '2024-03-05 or 2024-03-05T09:30:00+01:00' };
const FORMS: Readonly<Record<DateForm, { name: string; example: string }>> = {
  w3c: W3C,
  news: W3C,
  rfc822: { name: 'an RSS date', example: 'Tue, 05 Mar 2024 09:30:00 GMT' },
  rfc3339: { name: 'an Atom date', example: '2024-03-05T09:30:00Z' },
};

/** The schema takes this, though W3C Datetime does not. */
const DAY_WITH_ZONE = /^\d{4}-\d\d-\d\d(?:Z|[+-]\d\d:\d\d)$/;

export const dateFormat: Rule = {
  id: 'date-format',
  severity: 'error',
  about: {
    finds:
      'A date that is not in W3C Datetime form, does not exist, or has a time but no time zone. ' +
      'In RSS the form is RFC 822, and in Atom RFC 3339.',
    why: 'Search engines ignore such a date, and Search Console reports it as an error.',
    fixes:
      'Safe: rewrite a date that has only one meaning, such as `2005-7-4`, `July 4, 2005`, `25/12/2023` or a Unix time. ' +
      'Unsafe: choose a reading of `03/04/2024`, of which one is preferred only if the file’s other dates settle the ' +
      'order; choose what a zone name such as `CST` means; drop a time that has no zone, or take it as UTC; remove the date; use today’s.',
    source: 'https://www.w3.org/TR/NOTE-datetime',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><lastmod>July 4, 2005</lastmod></url>',
    good: '<url><loc>https://shop.test/</loc><lastmod>2005-07-04</lastmod></url>',
  },
  value: {
    date(value, { now, report }) {
      const { text, spec } = value;
      if (isWrittenIn(spec.form, text, now)) return;
      const loose = readLoosely(text, now);
      const sure = loose.isSure ? loose.readings[0] : undefined;
      const isInSchema = sure && !isFeedForm(spec.form) && DAY_WITH_ZONE.test(text);
      const isWhole = sure && !lacksZone(sure) && (sure.time !== undefined || !isFeedForm(spec.form));
      report({
        at: shownSpan(value),
        severity: isInSchema ? 'warning' : undefined,
        cause: causeOf(text, loose),
        message: () => describe(value, loose),
        safeFix: isWhole ? () => rewriting(value, sure, 'safe', `Write as ${FORMS[spec.form].name}`) : undefined,
        unsafeFixes: isWhole ? undefined : (file) => (sure ? completions(value, sure) : guesses(file, value, loose)),
      });
    },
  },
};

/** One program writes all its dates in one pattern, whatever their digits and their months. */
function causeOf(text: string, { readings, isSure, impossibility }: LooseDate): string {
  if (impossibility !== undefined || readings.length === 0) return text;
  return (isSure ? '' : '?') + text.replace(/\d+(?:st|nd|rd|th)?|[a-z]{3,}|[+-]/gi, '_');
}

function describe({ text, spec: { form } }: DateValue, { readings, isSure, impossibility }: LooseDate): string {
  const { name, example } = FORMS[form];
  const shown = quote(text);
  const [reading] = readings;
  if (impossibility) return `${shown} does not exist: ${impossibility}. Correct the date.`;
  if (!text) return `The date is empty. Write one as ${example}.`;
  if (!reading) return `${shown} is not ${name}. Write it as ${example}.`;
  if (readings.length > 1) {
    const choices = readings.map((each) => `${inWords(each)} (${each.date})`);
    return `${shown} is not ${name}, and could mean ${list(choices, 'or')}. Choose one.`;
  }
  const written = writeIn(form, reading);
  if (reading.possibleZones?.length) {
    const meanings = reading.possibleZones.map(({ zone, place }) => `${zone} in ${place}`);
    return `${shown} has the name of a time zone, which means ${list(meanings, 'or')}. Write the offset.`;
  }
  if (lacksZone(reading)) {
    const dateAlone = isFeedForm(form) ? '' : `, or write ${reading.date} alone`;
    return reading.hasOtherZone
      ? `${shown} has a time zone that cannot be read. Write its offset from UTC, such as ${form === 'rfc822' ? '+0100' : '+01:00'}.`
      : `${shown} has a time but no offset from UTC. Add one, as in ${written}${dateAlone}.`;
  }
  const fault = isFeedForm(form) ? `.${hiddenCharacterNote(text)}` : w3cFault(text);
  return `${shown} is not ${name}${fault} ${isSure ? 'Write' : 'It may mean'} ${written}.`;
}

function guesses(file: CheckedFile, value: DateValue, { readings, impossibility }: LooseDate): Fix[] {
  const order = readings.length === 2 ? settledOrder(file) : undefined;
  const each = readings.map((reading) => guess(value, reading, order !== undefined && reading.order === order));
  return each.length > 0 && !impossibility ? each : [...each, ...removeOrRenew(file, value)];
}

function rewriting(value: DateValue, reading: Reading, safety: 'safe' | 'preferred', kind: string): Fix {
  const written = writeIn(value.spec.form, reading);
  return change(value, written, safety, kind, `Change to ${written}`);
}

/** For a date whose day is certain, but that lacks a zone, or the time that a feed needs. */
function completions(value: DateValue, reading: Reading): Fix[] {
  if (!lacksZone(reading)) return [rewriting(value, reading, 'preferred', 'Add midnight UTC as the time')];
  const isFeed = isFeedForm(value.spec.form);
  const written = writeIn(value.spec.form, reading);
  const safety = isFeed && !reading.hasOtherZone ? 'preferred' : 'unsafe';
  const asUtc = change(value, written, safety, 'Take the time as UTC', `Take the time as UTC: ${written}`);
  const dateAlone = change(
    value,
    reading.date,
    'preferred',
    'Keep the date alone',
    `Keep the date alone: ${reading.date}`,
  );
  const inZones = inPossibleZones(value, reading);
  // The one meaning of a name keeps more than the date alone does.
  if (inZones.length === 1) return isFeed ? inZones : [...inZones, { ...dateAlone, preferred: false }];
  const withTime = inZones.length > 0 ? inZones : [asUtc];
  return isFeed ? withTime : [dateAlone, ...withTime];
}

function inPossibleZones(value: DateValue, reading: Reading): Fix[] {
  const { possibleZones = [] } = reading;
  return possibleZones.map(({ zone, place }) => {
    const written = writeIn(value.spec.form, { ...reading, zone });
    const kind = `Take the time as in ${place}`;
    return change(value, written, possibleZones.length === 1 ? 'preferred' : 'unsafe', kind, `${kind}: ${written}`);
  });
}

function guess(value: DateValue, reading: Reading, isPreferred: boolean): Fix {
  const { form } = value.spec;
  const written = lacksZone(reading) && !isFeedForm(form) ? reading.date : writeIn(form, reading);
  const kind = reading.order
    ? `Read as ${reading.order.replace('-', ' ')}`
    : `Read as a ${reading.time ? 'time' : 'date'}`;
  return change(
    value,
    written,
    isPreferred ? 'preferred' : 'unsafe',
    kind,
    `Change to ${written} (${inWords(reading)})`,
  );
}

function lacksZone({ time, zone }: Reading): boolean {
  return time !== undefined && zone === undefined;
}

/** In the order that the reading takes the writer to use: `3 April` or `March 4`. */
function inWords({ date, order }: Reading): string {
  const [, month = 0, day = 0] = date.split('-').map(Number);
  const name = MONTH_NAMES[month - 1] ?? '';
  return order === 'month-first' ? `${name} ${day}` : `${day} ${name}`;
}

/** The order of day and month in the file's dates that can be read only one way, if they all agree. */
const settledOrder = memoised(({ entries, now }: CheckedFile): Order | undefined => {
  const orders = new Set<Order>();
  for (const text of new Set(entries.map(({ lastmod = '' }) => lastmod))) {
    const { readings, isSure } = readLoosely(text, now);
    if (isSure && readings[0]?.order) orders.add(readings[0].order);
  }
  return orders.size === 1 ? [...orders][0] : undefined;
});
