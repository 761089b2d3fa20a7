import { isW3cDate, precisionOf } from '../../../base/w3c-date';
import { quote } from '../../../base/words';
import { isFeedForm } from '../../sitemap/dates/forms';
import { change } from '../fixes';
import type { Rule } from '../rule';
import { implausibility } from './date-implausible';

export const datePortability: Rule = {
  id: 'date-portability',
  severity: 'warning',
  about: {
    finds: 'A year alone, a year and a month, or a time with no seconds. A news date needs no seconds.',
    why: 'W3C Datetime allows these, but the sitemap schema does not, so a validator rejects the file.',
    fixes: 'Safe: add `:00`. Unsafe: complete the date with the first day.',
    source: 'https://www.sitemaps.org/schemas/sitemap/0.9/sitemap.xsd',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><lastmod>2024-03-05T09:30+01:00</lastmod></url>',
    good: '<url><loc>https://shop.test/</loc><lastmod>2024-03-05T09:30:00+01:00</lastmod></url>',
  },
  value: {
    date(value, { now, report }) {
      const { text, spec } = value;
      const precision = precisionOf(text);
      if (precision === 'day' || precision === 'second' || isFeedForm(spec.form)) return;
      const hasTime = precision === 'minute';
      if ((hasTime && spec.form === 'news') || !isW3cDate(text) || implausibility(value, now)) return;

      const full = hasTime ? `${text.slice(0, 16)}:00${text.slice(16)}` : `${text}-01-01`.slice(0, 10);
      const [missing, advice] = hasTime ? ['seconds', 'Write'] : ['day', 'Write a full date, such as'];
      report({
        at: value,
        cause: precision,
        message: `${quote(text)} has no ${missing}, which the sitemap schema requires. ${advice} ${full}.`,
        fixes: [
          change(
            value,
            full,
            hasTime ? 'safe' : 'preferred',
            hasTime ? 'Add the seconds' : 'Complete the date',
            `Change to ${full}`,
          ),
        ],
      });
    },
  },
};
