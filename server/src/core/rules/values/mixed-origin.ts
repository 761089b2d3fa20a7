import { memoised } from '../../../base/memo';
import { quote } from '../../../base/words';
import type { EntryFacts } from '../../sitemap/facts';
import { rewrite } from '../fixes';
import type { CheckedFile, Fix, Rule } from '../rule';
import { baseUrlOf, isPrivate, locOf, originLength, originSpan, usualOrigin } from './origins';

export const mixedOrigin: Rule = {
  id: 'mixed-origin',
  severity: 'warning',
  about: {
    finds:
      'An entry whose scheme, host or port differs from the site’s own or, where no page or robots.txt shows that, from the one that most entries have. Another domain that `hreflang` links lead to is fine.',
    why:
      'A sitemap may list only URLs of its own origin, unless the other site’s robots.txt or Search Console vouches ' +
      'for it. `http` and `https`, with `www` and without, are all different origins.',
    fixes: 'Unsafe: use the usual origin.',
    source: 'https://www.sitemaps.org/protocol.html#location',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc></url>\n<url><loc>http://www.shop.test/ferns</loc></url>',
    good: '<url><loc>https://shop.test/</loc></url>\n<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    const { origins } = file.facts;
    const usual = origins.distinct > 1 && usualOrigin(file);
    if (!usual) return;
    // What is on the site's own address is right, however few they are.
    const own = baseUrlOf(file)?.origin;
    const others = [...origins.values()].filter((origin) => origin !== usual && origin !== own && !isPrivate(origin));
    const strays = others.filter((origin) => siteOf(origin) === siteOf(usual) || !translations(file).has(origin));
    if (strays.length === 0) return;
    const messages = new Map<string | undefined, string>(strays.map((origin) => [origin, describe(origin, usual)]));
    for (const entry of file.entries) {
      const message = messages.get(entry.origin);
      if (message) report({ at: originSpan(entry), message, fixes: () => move(file, entry, usual) });
    }
  },
};

/** The origins that `hreflang` links lead to from another. Google takes a site's versions in one file, whatever their domains. */
const translations = memoised(({ facts, entries }: CheckedFile): ReadonlySet<string> => {
  const unseen = new Set(facts.origins.values());
  const found = new Set<string>();
  for (const { origin, alternates } of facts.alternateCount > 0 ? entries : []) {
    for (const key of alternates?.keys ?? []) {
      const target = key.slice(0, key.indexOf('/', 'https://'.length));
      if (target !== origin && unseen.delete(target)) found.add(target);
    }
    if (unseen.size === 0) break;
  }
  return found;
});

function describe(origin: string, usual: string): string {
  const advice = lacksSlash(origin, usual)
    ? 'A slash seems to be missing after the host'
    : siteOf(origin) === siteOf(usual)
      ? 'Search engines take them for two sites, so use one throughout'
      : 'Move the entry to that site’s own sitemap';
  return `${quote(origin)} is not this file’s usual origin, ${quote(usual)}. ${advice}.`;
}

function move(file: CheckedFile, entry: EntryFacts, usual: string): Fix[] {
  const loc = locOf(file, entry);
  if (!loc?.url) return [];
  const { text, url } = loc;
  if (lacksSlash(url.origin, usual) && text.startsWith(usual)) {
    return [rewrite(loc, `${usual}/${text.slice(usual.length)}`, 'unsafe', 'Add the slash after the host')];
  }
  // The same path on quite another host is seldom the same page.
  const safety = siteOf(url.origin) === siteOf(usual) ? 'preferred' : 'unsafe';
  return [rewrite(loc, usual + text.slice(originLength(text)), safety, `Use ${usual}`)];
}

/** As in `https://shop.testabout.html`. One more letter may be another domain: `.co` and `.com`. */
function lacksSlash(origin: string, usual: string): boolean {
  return origin.startsWith(usual) && /^[a-z][\w-]/.test(origin.slice(usual.length));
}

function siteOf(origin: string): string {
  return origin.replace(/^https?:\/\/(?:www\.)?|:\d+$/g, '');
}
