import { baseOf } from '../../site/url-to-file';
import { quote } from '../../text/words';
import type { Rule } from '../rule';
import { locOf, moveTo, originSpan } from './origins';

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
      message: `${quote(first.origin)} looks like a placeholder. Use the site’s own address.`,
      fixes: () => {
        const locs = file.entries.filter(isOnPlaceholder).flatMap((entry) => locOf(file, entry) ?? []);
        const moves = locs.flatMap((loc) => moveTo(baseOf(file.settings), loc));
        return moves.slice(0, 1).map((fix) => ({ ...fix, edits: moves.flatMap(({ edits }) => edits) }));
      },
    });
  },
};
