import { quote } from '../../../base/words';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import { spanInValue } from '../../sitemap/value';
import { change, removeEntry, rewrite } from '../fixes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { elementRemoval } from '../structure/elements';
import { missingValueIn, placeholderIn, repeatedLanguageIn } from './build-leftovers';
import { originLength } from './origins';
import { checkableUrl, namesPage, type UrlValue } from './url-shape';

/** Every URL with a leftover matches this, and few others do. */
export const MAY_HAVE_LEFTOVER =
  /\/(?:\/(?<!^https?:\/\/)|undefined|null|none|[:$(<]|%3[AC]|%28|([a-z]{2}(?:-[a-z]+)?)\/\1\b)|%[57]B|[,;[{]/i;
/** The cells after the URL in a spreadsheet's row: empty ones, a date, or any after a page's file name. */
const FURTHER_CELLS = /(?<![,;])[,;](?:[,;]*$|\d{4}-\d\d-\d\d(?:$|[T,;]))|(?<=\.html?)[,;](?![^/]*[/=])/;
/** Not the slashes of a URL inside the path, as archives and image services have. */
const DOUBLED_SLASH = /(?<!:|%3A)\/{2,}/gi;

export const urlBuildArtifact: Rule = {
  id: 'url-build-artifact',
  severity: 'warning',
  about: {
    finds:
      'What a faulty build leaves in a URL: a doubled slash, the site’s address twice, `undefined`, ' +
      '`[object Object]`, a placeholder such as `{{slug}}`, `[slug]`, `<slug>` or `:slug`, a language twice as in `/en/en/`, ' +
      'or in a text sitemap a spreadsheet’s other columns.',
    why: 'Such a URL is a missing page or a second address for a real one. The cause is in the code that builds the sitemap.',
    fixes:
      'Unsafe: drop the extra slash, address, language or columns; remove an entry whose path the build did not fill in.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
  },
  examples: {
    bad: '<url><loc>https://shop.test//ferns</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  value: {
    url(value, { parsed, report }) {
      if (!MAY_HAVE_LEFTOVER.test(value.text) || !checkableUrl(value)) return;
      const finding =
        leftover(value, parsed) ??
        repeatedStart(value) ??
        doubledSlash(value) ??
        repeatedLanguage(value) ??
        furtherCells(value);
      if (finding) report(finding);
    },
  },
};

function leftover(value: UrlValue, parsed: ParsedBlock): Finding | undefined {
  const { text } = value;
  const missing = missingValueIn(text);
  const found = missing ?? placeholderIn(text);
  if (!found) return undefined;
  const what = missing ? 'where the build had no text to put' : 'a placeholder that the build did not fill in';
  return {
    at: spanInValue(value, found.from, found.from + found.text.length),
    cause: found.text,
    message: `${quote(text)} holds ${quote(found.text)}, ${what}. Mend the code that writes this URL.`,
    // With no host, the page itself may well be there.
    unsafeFixes: (file) => (found.from > originLength(text) ? removal(file, value, parsed) : []),
  };
}

/** Of the entry, or of the image, the video or the link that has the URL. */
function removal(file: CheckedFile, value: UrlValue, parsed: ParsedBlock): Fix[] {
  if (value === parsed.entry?.loc) return removeEntry(file, parsed);
  const owner = parsed.node?.children.find(({ element }) => element.start < value.start && value.end < element.end);
  return owner ? [elementRemoval(file.text, owner, false)] : [];
}

function repeatedLanguage(value: UrlValue): Finding | undefined {
  const { text } = value;
  const found = namesPage(value) ? repeatedLanguageIn(text) : undefined;
  if (!found) return undefined;
  const to = found.from + found.text.length;
  return {
    at: spanInValue(value, found.from, to),
    cause: 'language twice',
    message: `${quote(text)} has the language ${quote(found.text.slice(1))} twice. Mend the code that adds it.`,
    unsafeFixes: () => [
      rewrite(value, text.slice(0, found.from) + text.slice(to), 'preferred', 'Drop the repeated language'),
    ],
  };
}

function repeatedStart(value: UrlValue): Finding | undefined {
  const { text } = value;
  const [, extra, host, hostAgain] = /^(https?:\/\/([^/?#]*?)\/?)https?:?\/\/([^/?#]+)/i.exec(text) ?? [];
  if (!extra || (host && host !== hostAgain)) return undefined;
  const single = text.slice(extra.length).replace(/^(https?)\/\//i, '$1://');
  return {
    at: spanInValue(value, 0, extra.length),
    cause: extra,
    message: `${quote(text)} has ${quote(extra)} in front of a URL that was complete. Remove it.`,
    unsafeFixes: () => [change(value, single, 'preferred', 'Remove the repeated start')],
  };
}

function furtherCells(value: UrlValue): Finding | undefined {
  const { text, syntax } = value;
  const from = syntax === 'line' ? text.search(FURTHER_CELLS) : -1;
  if (from < 0 || text.lastIndexOf('?', from) >= 0) return undefined;
  return {
    at: spanInValue(value, from, text.length),
    cause: 'columns',
    message: `${quote(text.slice(from))} looks like a spreadsheet’s other columns, but is read as part of the URL. Remove it.`,
    unsafeFixes: () => [rewrite(value, text.slice(0, from), 'unsafe', 'Remove the other columns')],
  };
}

function doubledSlash(value: UrlValue): Finding | undefined {
  const { text } = value;
  const start = originLength(text);
  const [path = ''] = text.slice(start).split(/[?#]/, 1);
  const [match] = path.matchAll(DOUBLED_SLASH);
  if (!match) return undefined;
  const single = text.slice(0, start) + path.replace(DOUBLED_SLASH, '/') + text.slice(start + path.length);
  const source = match.index === 0 ? ', or the one that ends the site’s address in the generator' : '';
  return {
    at: spanInValue(value, start + match.index, start + match.index + match[0].length),
    cause: match.index === 0 ? 'slash after the host' : 'slash in the path',
    message: `${quote(text)} has a doubled slash, which makes it another address. Drop the extra slash${source}.`,
    unsafeFixes: () => [rewrite(value, single, 'preferred', 'Drop the extra slash')],
  };
}
