/** A value in words, in Markdown. An invalid one is left to its problem's message. */

import punycode from 'punycode/punycode.js';
import { DAY, MINUTE } from '../../base/calendar';
import { precisionOf } from '../../base/w3c-date';
import { count, formatNumber, list } from '../../base/words';
import { instantIn, type DateForm } from '../sitemap/dates/forms';
import { countryName, languageName } from '../sitemap/languages';
import { MAX_URL_LENGTH } from '../sitemap/protocol';
import type { Value } from '../sitemap/parsed-block';
import type { Url } from '../sitemap/url';
import { optionsFor } from './completion/options';
import { asCode, decodedUrl } from './describe';

const HOUR = 60 * MINUTE;
const UNITS: readonly [Intl.RelativeTimeFormatUnit, number][] = [
  ['year', 365.25 * DAY],
  ['month', 30.44 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
];

export function describeValue({ spec, text, url }: Value, now: number): string | undefined {
  switch (spec.type) {
    case 'url':
      return url && describeUrl(url);
    case 'date':
      return describeDate(spec.form, text, now);
    case 'priority':
      return describePriority(text);
    case 'duration':
      return /^\d{1,5}$/.test(text) ? describeDuration(Number(text)) : undefined;
    case 'hreflang':
      return describeLanguage(text);
    case 'countries':
      return namesOf(text.split(/\s+/).map(countryName));
    case 'text':
      return spec.maxLength ? `${formatNumber(text.length)} of ${count(spec.maxLength, 'character')}` : undefined;
    default: {
      const option = optionsFor(spec, now).find(({ value }) => value === text);
      return option?.documentation ?? option?.name;
    }
  }
}

function describeUrl({ href, origin }: Url): string {
  const host = origin.includes('xn--') && punycode.toUnicode(origin.replace(/^.*\/|:\d+$/g, ''));
  const decoded = asCode(decodedUrl(href.slice(0, MAX_URL_LENGTH)));
  // Both spellings are shown, as the letters of one host can imitate those of another.
  return host ? `${decoded}\n\nThe host reads ${asCode(host)}.` : decoded;
}

function describeDate(form: DateForm, text: string, now: number): string | undefined {
  const instant = instantIn(form, text, now);
  if (Number.isNaN(instant)) return undefined;
  const precision = form === 'rfc822' ? 'second' : precisionOf(text);
  const inWords = (options: Intl.DateTimeFormatOptions): string =>
    new Date(instant).toLocaleString('en-GB', { ...options, timeZone: 'UTC' });
  if (precision === 'year') return inWords({ year: 'numeric' });
  if (precision === 'month') return inWords({ month: 'long', year: 'numeric' });
  const day = `${inWords({ weekday: 'long' })}, ${inWords({ dateStyle: 'long' })}`;
  if (precision === 'day') return `${day} (${age(instant - (now - (now % DAY)), 'day')})`;
  return `${day}, ${inWords({ timeStyle: 'short' })} UTC (${age(instant - now, 'second')})`;
}

function age(fromNow: number, smallest: Intl.RelativeTimeFormatUnit): string {
  const [unit, length] = UNITS.find(([, each]) => Math.abs(fromNow) >= each) ?? [smallest, DAY];
  // "Last year" would be wrong for a date 23 months ago.
  const numeric = length > DAY ? 'always' : 'auto';
  return new Intl.RelativeTimeFormat('en', { numeric }).format(Math.trunc(fromNow / length) || 0, unit);
}

function describePriority(text: string): string | undefined {
  const priority = /^\+?[\d.]+$/.test(text) ? Number(text) : NaN;
  if (!(priority <= 1)) return undefined;
  const place = priority === 0.5 ? 'The default' : `${priority > 0.5 ? 'Above' : 'Below'} the default of 0.5`;
  return `${place}. It only compares this page with the site’s others.`;
}

function describeDuration(seconds: number): string {
  const amounts = { hour: Math.floor(seconds / 3600), minute: Math.floor(seconds / 60) % 60, second: seconds % 60 };
  const parts = Object.entries(amounts).flatMap(([unit, amount]) => (amount > 0 ? count(amount, unit) : []));
  return list(parts, 'and');
}

function describeLanguage(code: string): string | undefined {
  if (code.toLowerCase() === 'x-default') return 'The version for any language that is not listed.';
  const [, language = '', script, region] = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/i.exec(code) ?? [];
  const names = [languageName(language)];
  if (script) names.push(new Intl.DisplayNames('en', { type: 'script' }).of(script));
  if (region) names.push(countryName(region));
  return namesOf(names);
}

function namesOf(names: readonly (string | undefined)[]): string | undefined {
  return names.includes(undefined) ? undefined : names.join(' · ');
}
