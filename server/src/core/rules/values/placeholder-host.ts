import { quote } from '../../../base/words';
import { baseOf } from '../../site/paths';
import type { EntryFacts } from '../../sitemap/facts';
import type { Fix, Rule } from '../rule';
import { locOf, moveTo, originSpan, urlsOn } from './origins';

const PLACEHOLDER =
  /[/.](?:example\.(?:com|net|org)|(?:your|my)-?(?:domain|(?:web)?site)(?:-?(?:url|name|here))?\.(?:com|tld)|(?:your-?)?username\.github\.io|gatsbystarter\w*\.gatsbyjs\.io|your-docusaurus-test-site\.com)(?::\d+)?$/;

export const placeholderHost: Rule = {
  id: 'placeholder-host',
  severity: 'info',
  about: {
    finds:
      'URLs on `example.com`, or on a host that a starter template leaves, such as `yourdomain.com`. It is reported once.',
    why: 'The site’s address was never set, so the sitemap lists none of your pages.',
    fixes: 'Unsafe: move all of them to `baseUrl`.',
    source: 'https://www.rfc-editor.org/rfc/rfc2606#section-3',
  },
  examples: {
    bad: '<url><loc>https://example.com/ferns</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    const placeholders = new Set([...file.facts.origins.values()].filter((origin) => PLACEHOLDER.test(origin)));
    if (placeholders.size === 0) return;
    const isOnPlaceholder = ({ origin }: { origin: string | undefined }): boolean => placeholders.has(origin ?? '');
    const first = file.entries.find(isOnPlaceholder);
    if (!first?.origin) return;
    report({
      at: originSpan(first),
      isSummary: true,
      // Only some reports list them.
      get urls() {
        return urlsOn(file, [...placeholders]);
      },
      message: `${quote(first.origin)} looks like a placeholder. Use the site’s own address.`,
      fixes: () => {
        const move = (entry: EntryFacts): Fix[] => {
          const loc = locOf(file, entry);
          return loc ? moveTo(baseOf(file.settings), loc) : [];
        };
        return move(first).map((fix) => ({
          ...fix,
          // A report asks only whether the fix is safe.
          get edits() {
            return file.entries.filter(isOnPlaceholder).flatMap((entry) => move(entry)[0]?.edits ?? []);
          },
        }));
      },
    });
  },
};
