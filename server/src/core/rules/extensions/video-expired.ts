import { DAY } from '../../../base/calendar';
import { precisionOf, w3cInstant } from '../../../base/w3c-date';
import { quote } from '../../../base/words';
import type { Rule } from '../rule';
import { VIDEO_GUIDE } from '../standards';
import { elementRemoval } from '../structure/elements';
import { implausibility } from '../values/date-implausible';
import { entry, PLAYER, video } from './examples';

/** A day with no time or zone is over everywhere on Earth this long after its start in UTC. */
const END_OF_DAY = 1.5 * DAY;

export const videoExpired: Rule = {
  id: 'video-expired',
  severity: 'warning',
  about: {
    finds: 'A video whose `expiration_date` has passed.',
    why: 'Google no longer shows it, even if it still plays.',
    fixes: 'Unsafe: remove the date, if the video is still there; or remove the video and keep the page.',
    source: VIDEO_GUIDE,
  },
  examples: {
    bad: entry('/ferns', video(PLAYER, '<video:expiration_date>2024-03-05</video:expiration_date>')),
    good: entry('/ferns', video(PLAYER)),
  },

  value: {
    date(value, { now, report }) {
      if (value.elementSpec?.name !== 'expiration_date') return;
      // A date that is invalid, vague or from before 1970 has its own rule.
      const precision = precisionOf(value.text);
      if (precision === 'year' || precision === 'month' || implausibility(value, now)) return;
      const hasPassed = w3cInstant(value.text) + (precision === 'day' ? END_OF_DAY : 0) < now;
      const { node } = value;
      const owner = node?.parent;
      if (!hasPassed || !owner) return;
      report({
        at: value,
        cause: 'expired',
        message: `This video expired on ${quote(value.text)}, so Google no longer shows it. Move or remove the date, or remove the video.`,
        unsafeFixes: ({ text }) => [elementRemoval(text, node, false), elementRemoval(text, owner, false)],
      });
    },
  },
};
