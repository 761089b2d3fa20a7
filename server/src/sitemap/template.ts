/** Recognises Liquid, Go, Jinja, Django, Nunjucks, ERB and PHP templates, and hides their tags from the scanner. */

/** A template holds loops, not pages. Anything longer is output, and is never read whole to decide. */
export const MAX_TEMPLATE_LENGTH = 262_144;

/** An unassigned code point, which XML accepts in text and in names. It is one UTF-16 unit, so offsets hold. */
const MASK = '\uFA6E';

const FRONT_MATTER = /^\uFEFF?(?:---\w*|\+\+\+)[ \t]*\r?\n(?:.*?\n)??(?:---|\+\+\+)[ \t]*(?=\r?\n|$)/s;
const OPENING = /\{[{%#]|<%|<\?(?:php|=)/g;
const CLOSINGS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}', '<%': '%>' };
/** Where a page's own words may well quote template syntax. */
const PROSE =
  /<!--.*?(?:-->|$)|<!\[CDATA\[(?!\s*(?:\{\{|<[%?])).*?(?:\]\]>|$)|:(?:title|description|caption|tag)>[^<]*/gs;

/** Whether the text has a part that a template computes. */
export function isComputed(maskedText: string): boolean {
  return maskedText.includes(MASK);
}

/** The text with every template tag masked, or `undefined` if it is no template. */
export function maskTemplate(text: string): string | undefined {
  if (text.length > MAX_TEMPLATE_LENGTH) return undefined;
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  if (!frontMatter && (text.search(OPENING) < 0 || !hasTemplateTags(text.replace(PROSE, '')))) return undefined;
  return mask(frontMatter) + maskTags(text.slice(frontMatter.length), mask);
}

function hasTemplateTags(text: string): boolean {
  const marked = maskTags(text, (tag) => (tag.startsWith('{{') ? MASK : tag.startsWith('{#') ? '' : '\0'));
  if (marked.includes('\0')) return true;
  // A few `{{slug}}` among real URLs are a generator's bug in its output, which deserves its problems.
  const urlPattern = marked.includes('<') ? /<(?:\w+:)?loc>[^<]*/g : /\S.*/g;
  const urls = marked.match(urlPattern) ?? [];
  const isStatement = /^\s*\{\{-?\s*(?:range|end|if|with|#|\/)/m.test(text);
  const computesOtherValues = isComputed(marked.replace(urlPattern, ''));
  return isStatement || computesOtherValues || 2 * urls.filter(isComputed).length >= Math.max(urls.length, 1);
}

function maskTags(text: string, replacement: (tag: string) => string): string {
  const neverClosed = new Set<string>();
  let masked = '';
  let offset = 0;
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    if (index < offset || neverClosed.has(opening)) continue;
    // PHP that prints the declaration has a `?>` inside a string.
    const closing = CLOSINGS[opening] ?? /(?<!['"])\?>|\?>(?!(?:\\[rn])*['"])|$/g;
    const end = endOfTag(text, closing, index + opening.length);
    if (end === undefined) neverClosed.add(opening);
    else {
      masked += text.slice(offset, index) + replacement(text.slice(index, end));
      offset = end;
    }
  }
  return masked + text.slice(offset);
}

function endOfTag(text: string, closing: string | RegExp, from: number): number | undefined {
  if (typeof closing === 'string') {
    const index = text.indexOf(closing, from);
    return index < 0 ? undefined : index + closing.length;
  }
  closing.lastIndex = from;
  return closing.test(text) ? closing.lastIndex : undefined;
}

function mask(tag: string): string {
  return tag.replace(/[^\r\n]/g, MASK);
}
