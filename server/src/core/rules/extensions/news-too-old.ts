import { DAY } from '../../../base/calendar';
import { precisionOf, w3cInstant } from '../../../base/w3c-date';
import { count } from '../../../base/words';
import type { Rule } from '../rule';
import { NEWS_GUIDE } from '../standards';
import { elementRemoval } from '../structure/elements';
import { entry } from './examples';

const MAX_AGE = 2 * DAY;

const article = (date: string): string => `<news:news>
  <news:publication><news:name>The Frond</news:name><news:language>en</news:language></news:publication>
  <news:publication_date>${date}</news:publication_date>
  <news:title>A new fern is found</news:title>
</news:news>`;

export const newsTooOld: Rule = {
  id: 'news-too-old',
  severity: 'info',
  about: {
    finds: 'A news article that was published over two days ago.',
    why: 'Google asks that a news sitemap hold only the last two days. The page itself may stay listed.',
    fixes: 'Unsafe: remove the `news` element and keep the page.',
    source: NEWS_GUIDE,
  },
  examples: { bad: entry('/news/fern', article('2025-03-05')), good: entry('/news/fern', article('2025-06-15')) },

  value: {
    date(value, { now, report }) {
      const news = value.spec.form === 'news' && value.node?.parent;
      if (!news) return;
      const age = now - w3cInstant(value.text);
      // A date that is invalid, vague or from before 1970 has its own rule.
      const precision = precisionOf(value.text);
      if (!(age < now) || precision === 'year' || precision === 'month') return;
      // With no time, the article may be from the very end of that day.
      if (age <= MAX_AGE + (precision === 'day' ? DAY : 0)) return;
      report({
        at: value,
        cause: 'age',
        message: `This article is over ${count(Math.ceil(age / DAY) - 1, 'day')} old, and a news sitemap is for the last two. Remove its <${news.element.name}>.`,
        unsafeFixes: ({ text }) => [elementRemoval(text, news, true)],
      });
    },
  },
};
