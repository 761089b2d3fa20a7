/**
 * The one reader of HTML. It finds the tags that its caller wants, and patterns pass over all other markup, by the
 * tokenising rules of the HTML standard. htmlparser2, which reports every tag, takes ten times as long to find a page's
 * links: 0.3 ms, where a whole crawl has 0.7 ms a page.
 *
 * Whatever follows a repetition here matches anywhere, so no pattern backtracks and time grows with the text.
 */

import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { remember } from '../../base/memo';
import type { Span } from '../../base/span';

const SPACE = '\\t\\n\\f\\r ';
const NAME = `/?[a-z][^${SPACE}/>]*`;
const NAME_END = `(?![^${SPACE}/>])`;
const ATTRIBUTE = `([^${SPACE}/>][^${SPACE}/>=]*)(?:[${SPACE}]*=[${SPACE}]*(?:"([^"]*)"?|'([^']*)'?|([^${SPACE}>]*)))?`;
/** Repetitions are bounded, as the pattern engine keeps each on a stack. */
const ATTRIBUTES = `(?:[${SPACE}/]+|${ATTRIBUTE.replace(/\((?!\?)/g, '(?:')}){0,10000}`;
const COMMENT = '<!--(?:-?>|[^]*?(?:--!?>|$))|<(?:[!?]|/(?![a-z]))[^>]*>?';

/** Elements that hold text, even where it looks like markup. */
const RAW_TEXT = ['script', 'style', 'textarea', 'title', 'xmp', 'iframe', 'noembed', 'noframes'];
const END_TAGS = new Map(RAW_TEXT.map((name) => [name, new RegExp(`</${name}${NAME_END}`, 'gi')]));

const TAG = new RegExp(`<(${NAME})(${ATTRIBUTES})(>?)`, 'iy');
const MARKUP = new RegExp(`<${NAME}${ATTRIBUTES}>?|${COMMENT}`, 'gi');
const SCRIPT_MARK = new RegExp(`<!(?=--)|-->|</?script${NAME_END}`, 'gi');
const EACH_ATTRIBUTE = new RegExp(ATTRIBUTE, 'g');

/** The span of a script, a title or a template takes in its content. */
export interface Tag extends Span {
  /** In lower case. That of an end tag starts with a slash. */
  readonly name: string;
  /** As written; see `attributesOf`. */
  readonly attributes: string;
  /** The content of an element that holds only text, such as a script, as written. */
  readonly text?: string;
}

export type Attributes = Readonly<Partial<Record<string, string>>>;

/** Which tags a scanner stops at. It stops at scripts, styles, titles and templates in any case. */
export interface TagFilter {
  readonly passedOver: RegExp;
}

/** Each name is a pattern, such as `a` or `/?nav`. It may end in a lookahead at the tag's attributes. */
export function tagsNamed(...names: string[]): TagFilter {
  const wanted = `(?:${[...names, '/?template', ...RAW_TEXT].join('|')})${NAME_END}`;
  const otherTag = `<(?!${wanted})${NAME}${ATTRIBUTES}>?`;
  return { passedOver: new RegExp(`(?:[^<]+|${otherTag}|${COMMENT}|<(?![a-z/])){0,1000}`, 'iy') };
}

export const ALL_TAGS: TagFilter = { passedOver: new RegExp(`(?:[^<]+|${COMMENT}|<(?![a-z/])){0,1000}`, 'iy') };

export class HtmlScanner {
  constructor(
    private readonly html: string,
    private readonly filter: TagFilter,
    private at = 0,
  ) {}

  /** What is inside a template is no part of the page, and is passed over. */
  next(filter = this.filter): Tag | undefined {
    const tag = this.nextTag(filter);
    if (tag?.name !== 'template') return tag;
    this.findEndTag(tag, () => this.nextTag(filter));
    return { ...tag, end: this.at };
  }

  /**
   * Passes over the element that `tag` has just opened, and gives its end tag. With none, the rest of the page is passed
   * over. The filter must let through both kinds of tag of that name.
   */
  skipElement(tag: Tag, filter = this.filter): Tag | undefined {
    return this.findEndTag(tag, () => this.next(filter));
  }

  private findEndTag({ name }: Tag, next: () => Tag | undefined): Tag | undefined {
    const endName = `/${name}`;
    let depth = 1;
    for (let tag; (tag = next());) {
      if (tag.name === name && !isEmptySvg(tag)) depth++;
      else if (tag.name === endName && --depth === 0) return tag;
    }
    return undefined;
  }

  private nextTag({ passedOver }: TagFilter): Tag | undefined {
    const { html } = this;
    while (this.at < html.length) {
      passedOver.lastIndex = this.at;
      passedOver.test(html);
      const start = this.at;
      // Passing over also ends at the pattern's bound, so a tag is a wanted one only once nothing is passed over.
      if ((this.at = passedOver.lastIndex) > start) continue;
      TAG.lastIndex = start;
      const [whole = '', written = '', attributes = '', isClosed] = TAG.exec(html) ?? [];
      this.at += whole.length;
      if (!isClosed) continue;

      const name = written.toLowerCase();
      const tag = { name, attributes, start, end: this.at };
      const endTag = END_TAGS.get(name);
      if (!endTag || isEmptySvg(tag)) return tag;
      endTag.lastIndex = tag.end;
      this.at = name === 'script' ? endOfScript(html, tag.end) : (endTag.exec(html)?.index ?? html.length);
      return { name, attributes, start, end: this.at, text: html.slice(tag.end, this.at) };
    }
    return undefined;
  }
}

/** In SVG, unlike in HTML, a slash closes an element. */
export function isEmptySvg({ name, attributes }: Tag): boolean {
  return (name === 'svg' || name === 'title' || name === 'style') && attributes.endsWith('/');
}

/** Between `<!--` and `-->`, a script may write another, whose end tag is not its own. */
function endOfScript(html: string, from: number): number {
  let [isEscaped, isNested] = [false, false];
  SCRIPT_MARK.lastIndex = from;
  for (let mark; (mark = SCRIPT_MARK.exec(html));) {
    const [text] = mark;
    if (text === '<!') isEscaped = true;
    else if (text === '-->') isEscaped = isNested = false;
    else if (text[1] !== '/') isNested = isEscaped;
    else if (isNested) isNested = false;
    else return mark.index;
  }
  return html.length;
}

/** By their names in lower case, with character references decoded. Of two with one name, the first counts. */
export function attributesOf({ attributes }: Tag): Attributes {
  const found: Partial<Record<string, string>> = {};
  EACH_ATTRIBUTE.lastIndex = 0;
  for (let match; (match = EACH_ATTRIBUTE.exec(attributes));) {
    const value = match[2] ?? match[3] ?? match[4] ?? '';
    found[match[1]?.toLowerCase() ?? ''] ??= value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
  return found;
}

const filters = new Map<string, TagFilter>();

/** The attributes of each tag with this name. */
export function attributesIn(html: string, name: string): Attributes[] {
  const scanner = new HtmlScanner(html, remember(filters, name, tagsNamed));
  const found: Attributes[] = [];
  for (let tag; (tag = scanner.next());) if (tag.name === name) found.push(attributesOf(tag));
  return found;
}

/** The text of what lies between two tags that a scanner gave. `gap` stands in for each tag and comment there. */
export function textIn(passedOver: string, gap = ''): string {
  return decodeReferences(passedOver.replace(MARKUP, gap));
}

export function decodeReferences(text: string): string {
  return text.includes('&') ? decodeHTML(text) : text;
}
