/** The regular expressions in a host's rules, which are written for another engine and may be very slow in ours. */

import { decodeName } from '../../../base/uri';
import type { Url } from '../../sitemap/url';

/** With more open-ended parts than this, an expression may take seconds to find that it does not match. */
const MAX_REPEATS = 2;
/** A repeat that stops at the next slash cannot be tried in several ways. */
const WHOLE_SEGMENT = /\[\^\\?\/\][*+]\??\)?(?=\\?\/|\$|$)/g;
/** What PCRE or RE2 reads otherwise than JavaScript, which takes it without an error: `\A`, `\p{L}`, `[[:digit:]]`. */
const OTHER_SYNTAX = /\\[ACEGHKNPQRVXZaeghpvz]|\[:/;

/** Gives `undefined` where the expression cannot be tried here quickly and with the host's result. */
export function compileExpression(source: string, ignoresCase = false): RegExp | undefined {
  if (mayBeSlow(source) || OTHER_SYNTAX.test(source.replaceAll('\\\\', ''))) return undefined;
  try {
    return new RegExp(source.replaceAll('(?P<', '(?<'), ignoresCase ? 'i' : '');
  } catch {
    return undefined;
  }
}

/** One repetition inside another can take for ever. */
export function mayBeSlow(source: string): boolean {
  const bare = source.replace(WHOLE_SEGMENT, '').replace(/\\.|\[[^\]]*\]/g, 'x');
  return /\)[*+{]/.test(bare) || bare.split(/[*+]|\{\d*,/).length - 1 > MAX_REPEATS;
}

/** The plain text with which every match must start, if the expression is anchored. */
export function literalStart(source: string): string {
  const hasChoiceAtTop = source.replace(/\\.|\([^()]*\)/g, '').includes('|');
  const start = hasChoiceAtTop ? '' : (/^\^((?:(?:[\w/-]|\\[./-])(?![?*{]))*)/.exec(source)?.[1] ?? '');
  return start.replaceAll('\\', '');
}

/** Whether one of a rule's expressions spells out the page's name, where a wildcard would stand for any page. */
export function namesPage(sources: readonly string[], { path }: Url): boolean {
  const wordsOf = (text: string): string[] =>
    decodeName(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const written = new Set(sources.flatMap((source) => wordsOf(source.replace(/\[[^\]]*\]|\{[\d,]*\}|\\[a-z]/gi, ' '))));
  return wordsOf(path.replace(/(?:\/index)?\.\w+$|\/$/, '').replace(/.*\//, '')).every((word) => written.has(word));
}
