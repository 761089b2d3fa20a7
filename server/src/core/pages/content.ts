/** What a page shows, in forms by which two pages of one site can be compared. */

import { attributesIn, attributesOf, HtmlScanner, tagsNamed, textIn, type Tag } from './html-scanner';
import { linksIn } from './links';
import { mainMarkupOutsideLinks, mainTextOf } from './main-text';

export interface Content {
  /** The text of the first `<h1>`. */
  readonly heading: string | undefined;
  /** Each stretch of the main text that is no link, heading or label, as `wordsAndNumbersOf` gives it. */
  readonly passages: readonly string[];
  /** The address of each image there. */
  readonly images: readonly string[];
  /** Each text field that is filled in, as `name=value`. A search page shows its query in one. */
  readonly fields: readonly string[];
}

const PARTS_OF_A_PAGE = tagsNamed('/?h1', 'input');
const PARTS_OF_A_TEASER = tagsNamed('/?article', '/?h[1-6]', 'a');
const PARTS_OF_A_TEXT = tagsNamed('/?h[1-6]', '/?label', '/?select', '/?button', 'img');

/** `isOtherPage` tells the link that heads a teaser, whose text is that page's and not this one's. */
export function contentOf(html: string, isOtherPage: (href: string) => boolean = () => false): Content {
  const fields: string[] = [];
  let heading: string | undefined;
  let headingStart: number | undefined;
  const scanner = new HtmlScanner(html, PARTS_OF_A_PAGE);
  for (let tag; (tag = scanner.next());) {
    if (tag.name === 'h1') headingStart ??= tag.end;
    if (tag.name === '/h1') heading ??= textIn(html.slice(headingStart ?? tag.start, tag.start)).trim();
    if (tag.name !== 'input') continue;
    const { type = 'text', name, value } = attributesOf(tag);
    if (name && value && /^(?:text|search)$/i.test(type)) fields.push(`${name}=${value}`);
  }
  return { heading, fields, ...textsIn(mainMarkupOutsideLinks(withoutTeasers(html, isOtherPage)).join('<br>')) };
}

/** All that tells one page from another: its main text, where it links to, and its images. */
export function outlineOf(html: string): string {
  const images = attributesIn(html, 'img').map(({ src = '' }) => src);
  return [mainTextOf(html), ...[...linksIn(html), ...images].map(withoutQuery)].join(' ');
}

export function hasPasswordField(html: string): boolean {
  return /password/i.test(html) && attributesIn(html, 'input').some(({ type }) => type?.toLowerCase() === 'password');
}

/** WordPress says so in a class of the body. */
export function isAttachmentPage(html: string): boolean {
  return (
    /attachmentid-\d/.test(html) &&
    attributesIn(html, 'body').some((body) => /\battachmentid-\d/.test(body.class ?? ''))
  );
}

/** In lower case, without punctuation, and without the times and tokens in which two copies of a page differ. */
export function wordsAndNumbersOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/\d\d?(?::\d\d)+|[a-z\d]+/g, (word) => (/\d/.test(word) && /\D/.test(word) ? '' : word))
    .replace(/[^\p{L}\p{M}\d]+/gu, ' ')
    .trim();
}

export function wordsOf(text: string): string {
  return wordsAndNumbersOf(text)
    .replace(/[\d ]+/g, ' ')
    .trim();
}

/** A teaser is an article whose first heading is a link to another page. */
function withoutTeasers(html: string, isOtherPage: (href: string) => boolean): string {
  const kept: string[] = [];
  const scanner = new HtmlScanner(html, PARTS_OF_A_TEASER);
  let from = 0;
  let article: Tag | undefined;
  let isInHeading = false;
  for (let tag; (tag = scanner.next());) {
    if (tag.name === 'a' && article && isInHeading && isOtherPage(attributesOf(tag).href ?? '')) {
      kept.push(html.slice(from, article.start));
      from = scanner.skipElement(article)?.end ?? html.length;
      article = undefined;
    } else if (tag.name !== 'a') {
      isInHeading = /^h\d$/.test(tag.name);
      if (!isInHeading) article = tag.name === 'article' ? tag : undefined;
    }
  }
  return kept.join('') + html.slice(from);
}

function textsIn(markup: string): Pick<Content, 'passages' | 'images'> {
  const [texts, images]: [string[], string[]] = [[], []];
  const scanner = new HtmlScanner(markup, PARTS_OF_A_TEXT);
  let from: number | undefined = 0;
  for (let tag; (tag = scanner.next());) {
    if (from !== undefined) texts.push(markup.slice(from, tag.start));
    if (tag.name === 'img') images.push(withoutQuery(attributesOf(tag).src ?? ''));
    const opensLabel = /^(?:h\d|label|select|button)$/.test(tag.name);
    from = opensLabel || (from === undefined && !tag.name.startsWith('/')) ? undefined : tag.end;
  }
  if (from !== undefined) texts.push(markup.slice(from));
  const passages = new Set(textIn(texts.join('<br>'), '\0').split('\0'));
  return { passages: Array.from(passages, wordsAndNumbersOf).filter(Boolean), images: images.filter(Boolean) };
}

function withoutQuery(href: string): string {
  return href.replace(/[?#].*/s, '');
}
