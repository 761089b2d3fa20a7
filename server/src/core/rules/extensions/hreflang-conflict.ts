import { quote } from '../../../base/words';
import type { Value } from '../../sitemap/parsed-block';
import type { Rule } from '../rule';
import { HREFLANG_GUIDE } from '../standards';
import { hreflangLinksIn, type HreflangLink } from './alternates';
import { entry, link } from './examples';

export const hreflangConflict: Rule = {
  id: 'hreflang-conflict',
  severity: 'warning',
  about: {
    finds: 'One `hreflang` code with two different targets in an entry. Two codes may share a target.',
    why: 'A search engine cannot tell which page is the one for that language.',
    source: HREFLANG_GUIDE,
  },
  examples: {
    bad: entry('/us/', link('en', '/us/'), link('en', '/gb/')),
    good: entry('/us/', link('en-US', '/us/'), link('en-GB', '/gb/')),
  },

  entry(_, { parsed, report }) {
    const links = hreflangLinksIn(parsed);
    if (!repeatsCode(links)) return;
    const targets = new Map<string, Value>();
    for (const { code, href } of links) {
      if (!href?.url || !code.text) continue;
      const first = targets.get(code.text.toLowerCase());
      if (!first) targets.set(code.text.toLowerCase(), href);
      else if (first.url?.key !== href.url.key) {
        report({
          at: code,
          cause: code.text,
          message: `${quote(code.text)} already leads to ${quote(first.text)} in this entry. Change one code, or remove one link.`,
          related: { message: 'The first target', at: first },
        });
      }
    }
  },
};

/** Neighbours mostly have the same codes, which then need no second look. */
let distinctCodes: readonly string[] = [];

function repeatsCode(links: readonly HreflangLink[]): boolean {
  if (links.length < 2 || links.every(({ code }, index) => code.text === distinctCodes[index])) return false;
  const codes = links.map(({ code }) => code.text);
  if (new Set(codes.map((code) => code.toLowerCase())).size < codes.length) return true;
  distinctCodes = codes;
  return false;
}
