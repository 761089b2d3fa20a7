import { formatNumber, quote } from '../../../base/words';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import { removeEntry } from '../fixes';
import type { CheckedFile, Finding, Rule } from '../rule';
import { reportDuplicatesAcrossParts } from '../site/across-parts';

export const duplicateUrl: Rule = {
  id: 'duplicate-url',
  severity: 'warning',
  about: {
    finds:
      'A URL that is listed again, in this file or in another part of its index. The letter case of the host, a ' +
      'default port and percent-encoding make no difference, and `/a/index.html` counts as `/a/`. So does `/a`, in the same file.',
    why: 'It counts against the limits, and where the entries disagree a search engine may believe either.',
    fixes: 'Unsafe: remove the later entry.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/consolidate-duplicate-urls',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc></url>\n<url><loc>https://shop.test/index.html</loc></url>',
    good: '<url><loc>https://shop.test/</loc></url>',
  },
  file(file, report) {
    const { facts } = file;
    for (const key of facts.duplicatedKeys) {
      const [first, ...later] = inFileOrder(facts.entriesWith(key));
      if (first) for (const entry of later) report(repetition(file, entry, first));
    }
    for (const key of facts.keysWithSlashTwin) {
      const twins = [key, `${key}/`].flatMap((each) => inFileOrder(facts.entriesWith(each)).slice(0, 1));
      const [first, second] = inFileOrder(twins);
      if (first && second) report(repetition(file, second, first));
    }
    reportDuplicatesAcrossParts(file, report);
  },
};

function inFileOrder(entries: Iterable<EntryFacts>): EntryFacts[] {
  return [...entries].sort((a, b) => a.block.start - b.block.start);
}

function repetition(file: CheckedFile, entry: EntryFacts, first: EntryFacts): Finding {
  const original = locSpan(first);
  const line = formatNumber(file.text.positionAt(original.start).line + 1);
  const spelling = entry.loc === first.loc ? '' : `, as ${quote(first.loc ?? '')}`;
  const advice = entry.key === first.key ? 'Remove one of the two' : 'Keep the one that the site serves';
  return {
    at: locSpan(entry),
    cause: spelling && advice,
    message: `${quote(entry.loc ?? '')} is already listed on line ${line}${spelling}. ${advice}.`,
    related: { message: 'First listed here', at: original },
    fixes: () => removeEntry(file, entry),
  };
}
