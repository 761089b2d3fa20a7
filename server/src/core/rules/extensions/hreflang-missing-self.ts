import { quote } from '../../../base/words';
import { languageName } from '../../sitemap/languages';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import type { Url } from '../../sitemap/url';
import type { CheckedFile, Fix, Rule } from '../rule';
import { HREFLANG_GUIDE } from '../standards';
import { addLink, codeFor, hreflangLinksIn, type HreflangLink } from './alternates';
import { entry, link } from './examples';

export const hreflangMissingSelf: Rule = {
  id: 'hreflang-missing-self',
  severity: 'warning',
  about: {
    finds: 'An entry with `hreflang` links, none of which is to the page itself.',
    why: 'Google asks that each version list itself as well as the others. That is how it learns the page’s own language.',
    fixes: 'Unsafe: add the link, with the code that the other versions give this page.',
    source: HREFLANG_GUIDE,
  },
  examples: {
    bad: entry('/en/', link('de', '/de/')),
    good: entry('/en/', link('de', '/de/'), link('en', '/en/')),
  },

  entry(entry, { parsed, report }) {
    const links = hreflangLinksIn(parsed);
    if (links.length === 0 || !entry.loc?.url) return;
    const { loc } = entry;
    const { url } = entry.loc;
    // A link without a URL has its own problem, and may be meant for this page.
    if (links.some(({ href }) => !href?.url || href.url.key === url.key)) return;
    const near = links.find(({ href }) => href && roughly(href.text) === roughly(loc.text))?.href;
    const wayOut = near ? `${quote(near.text)} is another URL; spell the two alike.` : 'Add one with its own language.';
    report({
      at: loc,
      cause: near ? 'spelling' : 'absence',
      message: `None of this entry’s hreflang links is to the page itself. ${wayOut}`,
      unsafeFixes: (file) => [selfLink(file, parsed, loc.text, ownCode(file, url, links) ?? '', near === undefined)],
    });
  },
};

function roughly(url: string): string {
  return url.toLowerCase().replace(/^https?:\/\/(?:www\.)?|\/$/g, '');
}

/** What the other versions call this page, or else the language that its path starts with. */
function ownCode({ facts }: CheckedFile, url: Url, links: readonly HreflangLink[]): string | undefined {
  for (const { href } of links) {
    const code = href?.url && codeFor(url.key, facts.entriesWith(href.url.key));
    if (code) return code;
  }
  const [, code, language = ''] = /^\/(([a-z]{2})(?:-[a-z]{2})?)(?:\/|$)/i.exec(url.path) ?? [];
  return languageName(language) && code;
}

function selfLink({ text }: CheckedFile, parsed: ParsedBlock, href: string, code: string, isLikely: boolean): Fix {
  const isFree = !hreflangLinksIn(parsed).some((other) => other.code.text.toLowerCase() === code.toLowerCase());
  return {
    title: code
      ? `Add a link to the page itself as ${code}`
      : 'Add a link to the page itself, and fill in its language',
    kind: code ? 'Add a link to the page itself' : undefined,
    safe: false,
    preferred: isLikely && isFree && code !== '',
    edits: addLink(text, parsed, code, href),
  };
}
