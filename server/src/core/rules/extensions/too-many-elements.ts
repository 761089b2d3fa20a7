import { formatNumber } from '../../../base/words';
import { MAX_NEWS_ENTRIES } from '../../sitemap/protocol';
import { nameSpan } from '../../xml/nodes';
import { rootSpan } from '../root-span';
import type { Rule } from '../rule';
import { IMAGE_GUIDE } from '../standards';
import { tag } from '../structure/elements';
import { overLimit } from '../structure/splitting';
import { entry, PLAYER, video } from './examples';

export const tooManyElements: Rule = {
  id: 'too-many-elements',
  severity: 'error',
  about: {
    finds: 'Over 1,000 images for a page, 32 tags for a video, or 1,000 news articles in a file.',
    why: 'These are Google’s limits.',
    fixes: 'For news, run Split into Index.',
    source: IMAGE_GUIDE,
  },
  examples: {
    bad: entry('/ferns', video(PLAYER, '… 33 times <video:tag> …')),
    good: entry('/ferns', video(PLAYER, '<video:tag>ferns</video:tag>')),
  },

  markup({ containers }, { report }) {
    for (const node of containers) {
      for (const spec of node.spec?.children ?? []) {
        // `repeated-element` reports a limit of one.
        if (node.children.length <= spec.max || spec.max === 1) continue;
        const alike = node.children.filter((child) => child.spec === spec);
        const firstOver = alike[spec.max];
        if (!firstOver) continue;
        const excess = `${formatNumber(alike.length)} ${tag(firstOver)}, and may have ${formatNumber(spec.max)}`;
        const message = `This ${tag(node)} has ${excess}. Remove ${formatNumber(alike.length - spec.max)} of them.`;
        report({ at: nameSpan(firstOver.element), message });
      }
    }
  },

  file(file, report) {
    const { newsCount } = file.facts;
    if (newsCount <= MAX_NEWS_ENTRIES) return;
    const fault = `This file lists ${formatNumber(newsCount)} news articles, and Google allows ${formatNumber(MAX_NEWS_ENTRIES)}.`;
    report({ at: rootSpan(file), ...overLimit(file, fault) });
  },
};
