/**
 * A 64-bit hash of the text in stretches of HTML that hold only ordinary tags and comments. White space does not count,
 * as minifiers change it. One loop steps over the tags, since taking them out first makes it three times as slow.
 */

import type { Span } from '../../base/span';
import { decodeReferences } from './html-scanner';

const [SPACE, QUOTE, AMPERSAND, APOSTROPHE, LESS, EQUALS, GREATER, NO_BREAK_SPACE] = [32, 34, 38, 39, 60, 61, 62, 160];
const REFERENCE = /&#?\w{1,32};?/y;

export function hashOfText(html: string, spans: readonly Span[]): string {
  // FNV-1a, and the sum of its steps.
  let hash = 0x811c9dc5 | 0;
  let sum = 0;
  for (const { start, end } of spans) {
    for (let at = start; at < end; at++) {
      const code = html.charCodeAt(at);
      if (code === LESS && opensMarkup(html.charCodeAt(at + 1))) {
        at = endOfMarkup(html, at, end);
      } else if (code === AMPERSAND) {
        REFERENCE.lastIndex = at;
        const [written = '&'] = REFERENCE.exec(html) ?? [];
        const text = decodeReferences(written);
        at += written.length - 1;
        for (let index = 0; index < text.length; index++) {
          if (!isSpace(text.charCodeAt(index))) sum = (sum + (hash = step(hash, text.charCodeAt(index)))) | 0;
        }
      } else if (!isSpace(code)) {
        sum = (sum + (hash = step(hash, code))) | 0;
      }
    }
  }
  return [hash, sum].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function step(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function isSpace(code: number): boolean {
  return code <= SPACE || code === NO_BREAK_SPACE;
}

/** A letter, `/`, `!` or `?`. Before anything else, `<` is text. */
function opensMarkup(code: number): boolean {
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || code === 0x2f || code === 0x21 || code === 0x3f;
}

/** The place of the `>` that ends a tag or a comment. */
function endOfMarkup(html: string, start: number, limit: number): number {
  if (html.charCodeAt(start + 1) === 0x21 && html.startsWith('--', start + 2)) {
    const end = html.indexOf('-->', start + 2);
    return end < 0 ? limit : end + 2;
  }
  let at = start + 2;
  for (let code; at < limit && (code = html.charCodeAt(at)) !== GREATER; at++) {
    const opensValue = (code === QUOTE || code === APOSTROPHE) && html.charCodeAt(at - 1) === EQUALS;
    if (opensValue) while (++at < limit && html.charCodeAt(at) !== code);
  }
  return at;
}
