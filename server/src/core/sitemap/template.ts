/** Recognises Liquid, Go, Jinja, Django, Nunjucks, ERB, EJS, Blade and PHP templates, and hides their tags from the scanner. */

import { withLineFeeds } from '../../base/lines';

/** A template holds loops, not pages. Anything longer is output, and is never read whole to decide. */
export const MAX_TEMPLATE_LENGTH = 262_144;

/** An unassigned code point, which XML accepts in text and in names. It is one UTF-16 unit, so offsets hold. */
export const MASK = '\uFA6E';
/** Stands for a tag that is more than a value, while we decide. */
const CODE = '\uFA6F';

const FRONT_MATTER = /^\uFEFF?(?:---\w*|\+\+\+)[ \t]*\r?\n(?:.*?\n)??(?:---|\+\+\+|\.\.\.)[ \t]*(?=\r?\n|$)/s;
/** PHP's short tag counts only before code, as `<? xml` is a slip in plain XML. */
const OPENING =
  /\{%-?\s{0,9}comment\b|\{[{%#]|\{!!|<%|<\?(?:php|=|(?=\s{0,9}(?:[$}]|(?:echo|print|else|elseif|(?:end)?(?:if|for|foreach|while)|include|require|header)[\s(:;?_])))/gi;
const CLOSINGS: Readonly<Record<string, RegExp>> = {
  '{{': /\}\}/g,
  '{%': /%\}/g,
  '{#': /#\}/g,
  '{!!': /!!\}/g,
  '<%': /%>/g,
};
const COMMENT_CLOSING = /endcomment\s{0,9}-?%\}/g;
/** PHP's end, and the strings and comments in which that is not one: a sitemap's first `echo` has it in a string. */
const PHP_TOKEN =
  /\?>|(['"])(?:\\.|(?!\1).)*\1?|\/\*.*?(?:\*\/|$)|(?:\/\/|#)(?:(?!\?>)[^\n])*|<<<['"]?(\w+)\b.*?(?:\n[ \t]*\2\b|$)/gs;
/** Blade's loops and conditions. They have no brackets, so they count only beside other tags. */
const DIRECTIVE_LINE = /^[ \t]*@[a-z]+\b.*/gm;

/** Where a page's own words may well quote template syntax. */
const PROSE = new RegExp(
  [
    /<!--.*?(?:-->|$)/,
    /<\w+:(?:title|description|caption|tag|name|keywords|category|uploader)\b[^<>]*>[^<]*(?:<!\[CDATA\[.*?(?:\]\]>|$))?/,
    /<(title|description|summary|content|content:encoded)(?:\s[^<>]*)?(?<!\/)>.*?(?:<\/\1>|$)/,
    /<!\[CDATA\[(?!\s*(?:\{\{|<[%?]|https?:)).*?(?:\]\]>|$)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);
const XML_URL = /<[\w:]*loc\b[^<>]*>(?:\s*<!\[CDATA\[)?[^<]*|\bhref=["'][^"'<]*/g;
const TEXT_URL = /\S.*/g;
/** The loops and conditions of Go and Handlebars, which look like their values. */
const STATEMENT = /\{\{-?\s{0,9}(?:(?:range|end|if|with)\b|[#/])/;

/** Whether the text has a part that a template computes. */
export function isComputed(maskedText: string): boolean {
  return maskedText.includes(MASK);
}

/** The text with every template tag masked, or `undefined` if it is no template. */
export function maskTemplate(written: string): string | undefined {
  if (written.length > MAX_TEMPLATE_LENGTH) return undefined;
  const text = withLineFeeds(written);
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  if (!frontMatter && (text.search(OPENING) < 0 || !hasTemplateTags(text.replace(PROSE, '')))) return undefined;
  return mask(frontMatter) + maskTags(text.slice(frontMatter.length), mask).replace(DIRECTIVE_LINE, mask);
}

function hasTemplateTags(text: string): boolean {
  const marked = maskTags(text, (tag) => (tag.startsWith('{{') && !STATEMENT.test(tag) ? MASK : CODE));
  if (marked.includes(CODE)) return true;
  const urlPattern = marked.includes('<') ? XML_URL : TEXT_URL;
  if (isComputed(marked.replace(urlPattern, ''))) return true;
  // A few `{{slug}}` among real URLs are a generator's bug in its output, which deserves its problems.
  const urls = marked.match(urlPattern) ?? [];
  return 2 * urls.filter(isComputed).length > urls.length;
}

function maskTags(text: string, replacement: (tag: string) => string): string {
  const neverClosed = new Set<RegExp>();
  let masked = '';
  let offset = 0;
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    const closing = opening.startsWith('<?') ? PHP_TOKEN : (CLOSINGS[opening] ?? COMMENT_CLOSING);
    if (index < offset || neverClosed.has(closing)) continue;
    closing.lastIndex = index + opening.length;
    const end = closing === PHP_TOKEN ? endOfPhp(text) : closing.test(text) ? closing.lastIndex : undefined;
    if (end === undefined) neverClosed.add(closing);
    else {
      masked += text.slice(offset, index) + replacement(text.slice(index, end));
      offset = end;
    }
  }
  return masked + text.slice(offset);
}

/** PHP may run to the end of the file. */
function endOfPhp(text: string): number {
  for (let token; (token = PHP_TOKEN.exec(text));) if (token[0] === '?>') return PHP_TOKEN.lastIndex;
  return text.length;
}

function mask(tag: string): string {
  return tag.replace(/[^\r\n]/g, MASK);
}
