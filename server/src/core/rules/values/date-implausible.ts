import { DAY } from '../../../base/calendar';
import { w3cDayStart } from '../../../base/w3c-date';
import { quote } from '../../../base/words';
import { instantIn } from '../../sitemap/dates/forms';
import type { Rule } from '../rule';
import { removeOrRenew, type DateValue } from './date-fixes';

export const dateImplausible: Rule = {
  id: 'date-implausible',
  severity: 'warning',
  about: {
    finds: 'A date before 1970, the first moment of 1970, or a date over a day ahead. A video’s expiry may be ahead.',
    why:
      'The early ones are what a program writes when it has no date, and Google reportedly refuses them. ' +
      'Search engines stop using a site’s dates once those prove false.',
    fixes: 'Unsafe: remove the date, or use today’s.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><lastmod>0001-01-01T00:00:00Z</lastmod></url>',
    good: '<url><loc>https://shop.test/</loc></url>',
  },
  value: {
    date(value, { now, report }) {
      const fault = implausibility(value, now);
      if (!fault) return;
      const advice = value.node?.spec?.required ? 'Write the true date' : 'Write the true date, or leave it out';
      report({
        at: value,
        cause: fault,
        message: `${quote(value.text)} ${fault}. ${advice}.`,
        unsafeFixes: (file) => removeOrRenew(file, value),
      });
    },
  },
};

export function implausibility({ text, spec }: Pick<DateValue, 'text' | 'spec'>, now: number): string | undefined {
  // No time or zone takes a day this far inside the bounds out of them, and the day alone is quicker to read.
  const day = spec.form === 'rfc822' ? NaN : w3cDayStart(text);
  if (day > DAY && day < now - DAY) return undefined;
  const instant = instantIn(spec.form, text, now);
  if (instant > now + DAY) return spec.mayBeFuture ? undefined : 'is in the future';
  if (!(instant < DAY)) return undefined;
  if (instant === 0 || /^(?:1970|0001)-01-01T?(?:00:00|$)/.test(text))
    return 'is what a program writes when it has no date';
  return instant < 0 ? 'is before 1970' : undefined;
}
