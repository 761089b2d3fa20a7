import { currentTime } from '../../../base/w3c-date';
import { isFeedForm, writeIn } from '../../sitemap/dates/forms';
import { change, removeElement } from '../fixes';
import type { CheckedFile, Fix, ValueOf } from '../rule';

export type DateValue = ValueOf<'date'>;

/** For a date whose meaning is lost. Neither way out is better than the other. */
export function removeOrRenew(file: CheckedFile, value: DateValue): Fix[] {
  const { form, mayBeFuture } = value.spec;
  const [date = '', time] = currentTime(file.now).slice(0, -1).split('T');
  const today = writeIn(form, isFeedForm(form) ? { date, time } : { date });
  const renewal = change(value, today, 'unsafe', 'Use today’s date', `Use today’s date: ${today}`);
  // An Atom entry must have its date, and today as an expiry would take a video out of the results.
  return [...(form === 'rfc3339' ? [] : removeElement(file, value)), ...(mayBeFuture ? [] : [renewal])];
}
