import { remove } from '../../../base/edits';
import type { Span } from '../../../base/span';
import { list, nearest, quote } from '../../../base/words';
import { CHANGE_FREQUENCIES } from '../../sitemap/protocol';
import type { Value } from '../../sitemap/parsed-block';
import { shownSpan } from '../../sitemap/value';
import { ownPieces } from '../../xml/content';
import type { Block } from '../../xml/nodes';
import { change, removeElement } from '../fixes';
import type { Finding, Rule } from '../rule';
import { hiddenCharacterNote } from './character-names';
import { visiblePart } from './url-shape';

const FREQUENCIES = Object.keys(CHANGE_FREQUENCIES);

const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^(?:constant|continu|real.?time|minute)/, 'always'],
  [/^(?:every ?)?hours?$/, 'hourly'],
  [/^(?:every ?)?days?$|^nightly$/, 'daily'],
  [/^(?:every ?)?weeks?$|^(?:bi-?weekly|fortnightly)$/, 'weekly'],
  [/^(?:every ?)?months?$|^(?:bi-?monthly|quarterly)$/, 'monthly'],
  [/^(?:every ?)?years?$|^ann?ual|^rarely$/, 'yearly'],
];

export const changefreqValue: Rule = {
  id: 'changefreq-value',
  severity: 'error',
  about: {
    finds: `A \`changefreq\` that is not exactly ${list(
      FREQUENCIES.map((word) => `\`${word}\``),
      'or',
    )}.`,
    why: 'The schema takes only these words, in lower case and with no white space around them.',
    fixes: 'Safe: correct the letter case or the white space. Unsafe: use the nearest word; remove the element.',
    source: 'https://www.sitemaps.org/protocol.html#changefreqdef',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><changefreq>annually</changefreq></url>',
    good: '<url><loc>https://shop.test/</loc><changefreq>yearly</changefreq></url>',
  },
  value: {
    changefreq(value, { parsed, report }) {
      if (!FREQUENCIES.includes(value.text)) {
        report(wrongWord(value));
        return;
      }
      const element = value.fillsElement ? undefined : value.node?.element;
      if (!element) return;
      const padding = paddingAround(value, parsed.block);
      if (padding.length === 0) return;
      report({
        at: { start: element.contentStart, end: element.contentEnd },
        cause: 'white space',
        message: `${quote(value.text)} has white space around it, which the schema does not allow here. Remove it.`,
        fixes: [{ title: 'Remove the white space', safe: true, edits: padding.map(remove) }],
      });
    },
  },
};

function wrongWord(value: Value): Finding {
  const { text } = value;
  const { from, to } = visiblePart(text);
  const word = text.slice(from, to).toLowerCase();
  const at = shownSpan(value);
  if (FREQUENCIES.includes(word)) {
    const fault = hiddenCharacterNote(text) || ' It must be in lower case.';
    return {
      at,
      cause: fault,
      message: () => `${quote(text)} is not a change frequency.${fault} Write "${word}".`,
      safeFix: () => change(value, word, 'safe', 'Write the word exactly'),
    };
  }
  const meant = SYNONYMS.find(([pattern]) => pattern.test(word))?.[1] ?? nearest(word, FREQUENCIES);
  const fault = text ? `${quote(text)} is not a change frequency` : 'The change frequency is empty';
  return {
    at,
    message: `${fault}. ${meant ? `Did you mean "${meant}"?` : `Use ${list(FREQUENCIES, 'or')}.`}`,
    unsafeFixes: (file) => [
      ...(meant ? [change(value, meant, 'preferred', 'Use the nearest frequency')] : []),
      ...removeElement(file, value),
    ],
  };
}

/** The element's text on either side of the value. Comments are no part of it. */
function paddingAround(value: Value, block: Block): Span[] {
  const pieces = value.node ? [...ownPieces(block, value.node.element)] : [];
  return pieces
    .filter(({ type }) => type === 'text' || type === 'cdata')
    .map(({ type, start, end }) =>
      type === 'cdata' ? { start: start + '<![CDATA['.length, end: end - ']]>'.length } : { start, end },
    )
    .flatMap(({ start, end }) => [
      { start, end: Math.min(end, value.start) },
      { start: Math.max(start, value.end), end },
    ])
    .filter(({ start, end }) => start < end);
}
