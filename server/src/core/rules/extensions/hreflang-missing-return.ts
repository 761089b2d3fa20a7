import { memoised } from '../../../base/memo';
import { quote } from '../../../base/words';
import { alternateSpan, locSpan, type EntryFacts } from '../../sitemap/facts';
import { removeWithLine } from '../../sitemap/layout';
import { Tally } from '../../text/tally';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { reportUnreturnedAcrossParts } from '../site/across-parts';
import { HREFLANG_GUIDE } from '../standards';
import { addLink, codeFor, hreflangLinksIn } from './alternates';
import { entry, link } from './examples';
import { oneWayLinks, type OneWayLink } from './return-links';

const BOTH = [link('en', '/en/'), link('de', '/de/')];

export const hreflangMissingReturn: Rule = {
  id: 'hreflang-missing-return',
  severity: 'warning',
  about: {
    finds: 'An `hreflang` link to a page of this file, or of its index, whose entry does not link back.',
    why: 'Google ignores a pair of pages unless each names the other.',
    fixes:
      'Unsafe: add the link to the other entry; or remove this one, as where that entry has another page for this language.',
    source: HREFLANG_GUIDE,
  },
  examples: {
    bad: `${entry('/en/', ...BOTH)}\n${entry('/de/')}`,
    good: `${entry('/en/', ...BOTH)}\n${entry('/de/', ...BOTH)}`,
  },

  file(file, report) {
    if (file.facts.alternateCount === 0) return;
    const found = oneWayLinks(file.facts, file.entries);
    // A syntax fault in the target may hide its links.
    const isDamaged = memoised(({ block }: EntryFacts) => file.parsedBlockAt(block.start).block.damaged);
    const isSound = found.length === 0 || file.isSound;
    const links = Tally.of(found.map(returnLinkOf));
    for (const oneWay of found) {
      const { source, link, target } = oneWay;
      if (!isSound && isDamaged(target)) continue;
      report({
        at: alternateSpan(source, link),
        related: { message: 'The entry that does not link back', at: locSpan(target) },
        ...explain(file, oneWay, links.count(returnLinkOf(oneWay)) > 1),
      });
    }
    reportUnreturnedAcrossParts(file, report);
  },
};

/** The language under which the linking page lists itself; empty if it does not. */
function ownCode({ source }: OneWayLink): string {
  return codeFor(source.key ?? '', [source]) ?? '';
}

/** The place that the return link would take: the target can name only one page for each language. */
function returnLinkOf(oneWay: OneWayLink): string {
  return `${ownCode(oneWay).toLowerCase()} ${oneWay.link.key}`;
}

/** `isContested`: other pages would need the same return link. */
function explain(file: CheckedFile, oneWay: OneWayLink, isContested: boolean): Omit<Finding, 'at'> {
  const { link, target } = oneWay;
  const code = ownCode(oneWay);
  const fault = `${quote(target.loc ?? link.key)} does not link back to this page, so Google ignores the pair`;
  const rival = target.alternates?.all().find((other) => other.code.toLowerCase() === code.toLowerCase());
  if (rival) {
    return {
      cause: link.key,
      message: `${fault}. It has ${quote(rival.key)} as its ${code} page. Remove the link, or correct it.`,
      // Where the target claims that language for itself, a code is wrong, and not the link.
      fixes: () => removeLink(file, oneWay, rival.key !== link.key),
    };
  }
  if (isContested) {
    return {
      cause: link.key,
      message: `${fault}. Other pages name it too, and it can return only one link a language. Remove the link, unless this is its counterpart.`,
      fixes: () => [...removeLink(file, oneWay, false), returnLink(file, oneWay, false)],
    };
  }
  return {
    cause: `no return from ${link.code}`,
    message: `${fault}. Add the link to its entry.`,
    fixes: () => [returnLink(file, oneWay, code !== '')],
  };
}

function returnLink(file: CheckedFile, oneWay: OneWayLink, preferred: boolean): Fix {
  const { source, target } = oneWay;
  const code = ownCode(oneWay);
  return {
    title: code ? 'Add the return link' : 'Add the return link, and fill in its language',
    safe: false,
    preferred,
    edits: addLink(file.text, file.parsedBlockAt(target.block.start), code, source.loc ?? ''),
  };
}

function removeLink(file: CheckedFile, { source, link }: OneWayLink, preferred: boolean): Fix[] {
  const parsed = file.parsedBlockAt(source.block.start);
  const edits = hreflangLinksIn(parsed).flatMap(({ href }) =>
    href?.node && href.url?.key === link.key ? removeWithLine(file.text, href.node.element) : [],
  );
  return parsed.block.damaged ? [] : [{ title: 'Remove the link', safe: false, preferred, edits }];
}
