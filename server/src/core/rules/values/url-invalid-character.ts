import { list, quote } from '../../../base/words';
import { readLoosely } from '../../sitemap/dates/loose';
import { encodeForbidden, FORBIDDEN } from '../../sitemap/encode-url';
import { gapBefore, insertAfter } from '../../sitemap/layout';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import { setValue, spanInValue } from '../../sitemap/value';
import { escapeText } from '../../xml/characters';
import { qualify } from '../../xml/nodes';
import { rewrite } from '../fixes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { placeholderIn } from './build-leftovers';
import { nameOfCharacter } from './character-names';
import { continuesUrl } from './trailing-text';
import { checkableUrl, extraTextIn, withoutSpaceInHost, type ExtraText, type UrlValue } from './url-shape';

/** What no URL holds as it is, be it `FORBIDDEN` or outside ASCII, which may be an invisible character. */
const NEEDS_ESCAPE = /[^!#$&-;=?-[\]-~%]|%(?![\dA-Fa-f]{2})/;
const ENCODE = 'Percent-encode the URL';
/** A control character, or a `%` that follows no number: an escape that is cut short, a `%u20AC` or a `%name%`. */
const IN_DOUBT = /\p{Cc}|(?<!\d)%(?![\dA-F]{2})|%[\dA-F]{2}%(?![\dA-F]{2})[\dA-Z]|%u[\dA-F]{4}/iu;

export const urlInvalidCharacter: Rule = {
  id: 'url-invalid-character',
  severity: 'error',
  about: {
    finds:
      'A URL with a space, a line break, a backslash, one of `<>"` or a stray `%` in it, an invisible character ' +
      'around it, or a second URL, a title or a date after it.',
    why: 'A sitemap’s URLs must be percent-encoded. A crawler drops the entry, or asks for another address than you meant.',
    fixes:
      'Safe, where the value is plainly one URL: encode the characters, leaving existing escapes alone; join its ' +
      'lines; remove what is invisible before it. Unsafe: turn backslashes into slashes; give each URL an entry; ' +
      'remove what follows the URL; move a date to `lastmod`.',
    source: 'https://www.sitemaps.org/protocol.html#escaping',
  },
  examples: {
    bad: '<url><loc>https://shop.test/dry shade</loc></url>',
    good: '<url><loc>https://shop.test/dry%20shade</loc></url>',
  },
  value: {
    url(value, { parsed, report }) {
      if (value.url?.key === value.text || !NEEDS_ESCAPE.test(value.text)) return;
      const extra = extraTextIn(value);
      if (extra) {
        const { message, fixes, unsafeFixes } = explain(value, extra, parsed);
        report({ at: spanInValue(value, extra.from, extra.to), cause: extra.type, message, fixes, unsafeFixes });
      } else if (value.text.search(FORBIDDEN) >= 0 && checkableUrl(value)) {
        const finding = unencoded(value);
        if (finding) report(finding);
      }
    },
  },
};

function unencoded(value: UrlValue): Finding | undefined {
  const { text } = value;
  // Encoding would not make a page of it, and `url-build-artifact` names the cause.
  if (text.includes('[object Object]') || (text.includes('<') && placeholderIn(text))) return undefined;
  const found = forbiddenIn(value);
  if (!found) return undefined;
  const { characters, from, to } = found;
  const names = list(characters.slice(0, 3).map(nameOfCharacter), 'and');
  // The end of the markup that the URL was copied from.
  const bare = /[">]/.test(text) ? /^([^<>"]*)(?:"\/?>?|>)$/.exec(text)?.[1] : undefined;
  const isSafe = !bare && !IN_DOUBT.test(text);
  const encode = (): Fix => rewrite(value, encodeForbidden(text), isSafe ? 'safe' : 'unsafe', ENCODE);
  const cut = (): Fix[] => (bare ? [rewrite(value, bare, 'preferred', 'Remove the markup after the URL')] : []);
  return {
    at: spanInValue(value, from, to),
    cause: names,
    message: () =>
      characters.length > 1
        ? `${quote(text)} holds ${names}, which are not allowed in a URL. Percent-encode them.`
        : `${quote(text)} holds ${names}, which is not allowed in a URL. Write it as ${encodeURIComponent(text.charAt(from))}.`,
    safeFix: isSafe ? encode : undefined,
    unsafeFixes: isSafe ? undefined : () => [...cut(), encode()],
  };
}

/** Each character once, and the part of the text from the first of them to the last. */
function forbiddenIn({ text, syntax }: UrlValue): { characters: string[]; from: number; to: number } | undefined {
  let found: ReturnType<typeof forbiddenIn>;
  FORBIDDEN.lastIndex = 0;
  // `matchAll` would copy the pattern each time, which takes longer than the search.
  while (FORBIDDEN.test(text)) {
    const to = FORBIDDEN.lastIndex;
    const character = text.charAt(to - 1);
    // In XML, a control character is a syntax error already.
    if (syntax !== 'line' && character < ' ') continue;
    found ??= { characters: [character], from: to - 1, to };
    if (!found.characters.includes(character)) found.characters.push(character);
    found.to = to;
  }
  return found;
}

function explain(value: UrlValue, { type, from, to, isLikely }: ExtraText, parsed: ParsedBlock): Omit<Finding, 'at'> {
  const { text } = value;
  const [before, found, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  const encode = (): Fix => rewrite(value, encodeForbidden(text), 'unsafe', ENCODE);
  switch (type) {
    case 'before':
      return {
        message: `${quote(after)} has ${nameOfCharacter(found)} before it. Remove that.`,
        fixes: () => [rewrite(value, after, 'safe', 'Remove the invisible characters')],
      };
    case 'after':
      // Nearly always left by pasting, but a page's name can end in one. None ends in a byte order mark.
      return {
        message: `${quote(before)} has ${nameOfCharacter(found.replace(/^[ \t\r\n]+/, ''))} after it, which makes it another address. Remove that.`,
        fixes: () => [
          rewrite(value, before, /^\uFEFF+$/.test(found) ? 'safe' : 'preferred', 'Remove the invisible characters'),
        ],
      };
    case 'second-url':
      return {
        message: `A second URL, ${quote(found)}, follows the first. Give each its own ${value.node ? 'entry' : 'line'}.`,
        unsafeFixes: (file) => [...separate(file, value, parsed), encode()],
      };
    case 'trailing-text':
      return {
        message: () =>
          isLikely
            ? `${quote(found.trim())} follows the URL, and is read as part of it. Remove it.`
            : `${quote(found.trim())} follows the URL, or is part of it. Remove it, or percent-encode the gap.`,
        unsafeFixes: (file) => [...cutOff(file, value, from, parsed, isLikely === true), encode()],
      };
    case 'line-break':
      return {
        message: `${quote(text)} is broken over lines. Write the URL on one line.`,
        fixes: (file) => joinOrCutOff(file, value, from, parsed),
      };
    case 'backslash':
      return {
        message: `${quote(text)} holds a backslash, which is not allowed in a URL. Use "/" between folders.`,
        unsafeFixes: () => {
          const slashed = text.replace(/^[^?#]*/, (path) => path.replace(/\\\/?/g, '/'));
          return [rewrite(value, slashed, 'preferred', 'Change backslashes to slashes')];
        },
      };
    case 'space-in-host':
      return {
        message: `${quote(text)} has ${nameOfCharacter(found)} in its host. Remove that.`,
        unsafeFixes: () => [rewrite(value, withoutSpaceInHost(text), 'preferred', 'Remove the space from the host')],
      };
  }
}

function joinOrCutOff(file: CheckedFile, value: UrlValue, firstBreak: number, parsed: ParsedBlock): Fix[] {
  const lines = value.text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  const isWrapped = lines.every((line, index) => index === 0 || continuesUrl(lines.slice(0, index).join(''), line));
  const join = rewrite(value, lines.join(''), isWrapped ? 'safe' : 'unsafe', 'Join the lines');
  return isWrapped ? [join] : [join, ...cutOff(file, value, firstBreak, parsed, false)];
}

/** A date is kept, as the entry's `lastmod`, where that has room for it. */
function cutOff(
  { text, now }: CheckedFile,
  value: UrlValue,
  end: number,
  { entry }: ParsedBlock,
  isLikely: boolean,
): Fix[] {
  const url = value.text.slice(0, end);
  const date = value.text.slice(end).replace(/^[\s,;|]+/, '');
  const { node } = value;
  const hasRoom = node?.family === 'core' && entry?.loc === value && !entry.lastmod;
  const isDate = hasRoom && readLoosely(date, now).readings.length > 0;
  const removal = rewrite(value, url, isLikely && !isDate ? 'preferred' : 'unsafe', 'Remove the text after the URL');
  if (!isDate) return [removal];
  const name = qualify(node.element.prefix, 'lastmod');
  const lastmod = insertAfter(text, node.element, `<${name}>${escapeText(date)}</${name}>`);
  const edits = [...removal.edits, lastmod];
  return [{ title: `Move the date to <${name}>`, safe: false, preferred: isLikely, edits }, removal];
}

function separate(file: CheckedFile, value: UrlValue, { entry, block }: ParsedBlock): Fix[] {
  if (entry?.loc !== value || value.attribute || block.damaged) return [];
  const urls = value.text.split(/(?<=[\s\u200B])(?=https?:\/\/)/i);
  const [first = '', ...others] = urls.map((url) => url.trim().replace(/[,;\u200B]$/, ''));
  const fix = { safe: false, preferred: true };
  if (!entry.node || !value.node) {
    return [
      { ...fix, title: 'Give each URL a line', edits: [setValue(value, [first, ...others].join(file.text.lineEnd))] },
    ];
  }
  const [outer, inner] = [entry.node.element.name, value.node.element.name];
  const entries = others.map((url) => `<${outer}><${inner}>${escapeText(url)}</${inner}></${outer}>`);
  const added = insertAfter(file.text, entry, entries.join(gapBefore(file.text, entry.start)));
  return [{ ...fix, title: 'Give each URL an entry', edits: [setValue(value, first), added] }];
}
