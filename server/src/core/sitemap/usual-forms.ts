/** The forms that nearly all values have. Each is valid, and is written in XML without an escape. */

import { isFeedForm } from './dates/forms';
import { FULL_DATE } from './dates/w3c';
import { CHANGE_FREQUENCIES } from './protocol';
import { PLAIN_ORIGIN, SIMPLE_PATH, type Url } from './url';
import type { ValueSpec, ValueType } from './vocabulary/spec';

/** Patterns without groups. */
const USUAL_FORMS: Partial<Record<ValueType, string>> = {
  url: PLAIN_ORIGIN + SIMPLE_PATH,
  date: FULL_DATE,
  changefreq: Object.keys(CHANGE_FREQUENCIES).join('|'),
  priority: String.raw`0(?:\.\d+)?|1(?:\.0+)?`,
};

const WHOLE = new Map(Object.entries(USUAL_FORMS).map(([type, form]) => [type, new RegExp(`^(?:${form})$`)]));

export function usualFormOf(spec: ValueSpec): string | undefined {
  return spec.type === 'date' && isFeedForm(spec.form) ? undefined : USUAL_FORMS[spec.type];
}

export function hasUsualForm(spec: ValueSpec, text: string, url: Url | undefined): boolean {
  if (spec.type === 'url' && !url?.isPlain) return false;
  return usualFormOf(spec) !== undefined && (WHOLE.get(spec.type) as RegExp).test(text);
}
