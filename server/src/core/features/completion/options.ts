/** The values worth offering for each type of value, in the order to show them. */

import { currentTime, today } from '../../../base/w3c-date';
import { isFeedForm, writeIn, type DateForm } from '../../sitemap/dates/forms';
import { countries, languages, type NamedCode } from '../../sitemap/languages';
import { CHANGE_FREQUENCIES } from '../../sitemap/protocol';
import type { ValueSpec } from '../../sitemap/vocabulary/spec';

export interface Option {
  readonly value: string;
  /** Shown beside the value; typing it finds the value too. */
  readonly name?: string | undefined;
  readonly documentation?: string;
}

const PRIORITY_NAMES: Readonly<Record<number, string>> = { 10: 'highest', 5: 'default', 0: 'lowest' };

export function optionsFor(spec: ValueSpec, now: number): Option[] {
  switch (spec.type) {
    case 'changefreq':
      return Object.entries(CHANGE_FREQUENCIES).map(([value, documentation]) => ({ value, documentation }));
    case 'priority':
      return Array.from({ length: 11 }, (_, index) => 10 - index).map((tenths) => ({
        value: (tenths / 10).toFixed(1),
        name: PRIORITY_NAMES[tenths],
      }));
    case 'date':
      return dateOptions(spec.form, now);
    case 'choice':
      return spec.choices.map((value) => ({ value }));
    case 'yes-no':
      return [{ value: 'yes' }, { value: 'no' }];
    case 'countries':
      return regionOptions();
    case 'hreflang':
      return [{ value: 'x-default', name: 'any other language' }, ...named(languages())];
    case 'news-language':
      return named(languages()).flatMap((option) => (option.value === 'zh' ? CHINESE_IN_NEWS : option));
    default:
      return [];
  }
}

const CHINESE_IN_NEWS: readonly Option[] = [
  { value: 'zh-cn', name: 'Chinese, simplified' },
  { value: 'zh-tw', name: 'Chinese, traditional' },
];

export function regionOptions(): Option[] {
  return named(countries());
}

function named(codes: readonly NamedCode[]): Option[] {
  return codes.map(({ code, name }) => ({ value: code, name })).sort((a, b) => (a.value < b.value ? -1 : 1));
}

function dateOptions(form: DateForm, now: number): Option[] {
  const date = today(now);
  const thisMoment = { value: writeIn(form, { date, time: currentTime(now).slice(11, -1) }), name: 'now' };
  return isFeedForm(form) ? [thisMoment] : [{ value: date, name: 'today' }, thisMoment];
}
