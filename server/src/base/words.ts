import { distance } from 'fastest-levenshtein';

const MAX_QUOTED_LENGTH = 80;
/** A password, a control character or half a surrogate pair. */
const MAY_NEED_HIDING = /[^ -?A-~\u00A0-\uD7FF]/;

/** A user's value for a message: in quotes, on one line, and shortened in the middle. */
export function quote(text: string): string {
  if (text.length <= MAX_QUOTED_LENGTH && !MAY_NEED_HIDING.test(text)) return `"${text}"`;
  const value = withoutPasswords(text);
  const half = MAX_QUOTED_LENGTH / 2;
  const short = value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, half)}…${value.slice(-half)}` : value;
  return `"${short.replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ').replace(/\p{Cs}/gu, '')}"`;
}

/** After `//`, or after a scheme whose slashes a path's rules have joined, or alone at the start of a word. */
const USER_NAME = String.raw`(?:\/\/|https?:[\\/]+|(?<![^\s"'=])(?!mailto:)(?=[^\s/]{1,300}@))[^\s/\\:"<>]{0,100}:`;
/** People leave a slash or a space in a password unescaped. Digits before a path are a port. */
const PASSWORD = String.raw`[^\s/"<>]{1,4000}|(?!\d*[\s/?#,)])[^\n"<>@]{1,200}`;
const SIGN_IN = new RegExp(`(${USER_NAME})(${PASSWORD})(?=@)`, 'gi');

/** Hides the password of each address in a text, and keeps its length. */
export function withoutPasswords(text: string): string {
  const hide = (_: string, before: string, password: string): string => before + '*'.repeat(password.length);
  return text.includes('@') ? text.replace(SIGN_IN, hide) : text;
}

/** A space for each control character, and for each that would turn the text around it. */
export function withoutControls(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, ' ');
}

/** A user's text on one line, with nothing in it that a terminal or a CI runner (`::error`, `##[error]`) would obey. */
export function printable(text: string): string {
  return withoutControls(withoutPasswords(text)).replace(/^\s*:(?=:)|##(?:vso)?(?=\[)/g, '$& ');
}

/** `50000` as "50,000". Not through `Intl`, which takes longer to load than a small file takes to check. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 entry", "2,000 entries". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? singular : plural}`;
}

/** In megabytes of 1,048,576 bytes, as the protocol counts its 50 MB. */
export function megabytes(bytes: number): string {
  return String(Number((bytes / 2 ** 20).toFixed(1)));
}

/** "a, b or c". */
export function list(items: readonly string[], conjunction: 'and' | 'or'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1) ?? ''}`;
}

/** "a, b, c and 9 others". */
export function someOf(names: readonly string[], maxNamed = 3): string {
  const rest = names.length - maxNamed;
  return list(rest > 1 ? [...names.slice(0, maxNamed), count(rest, 'other')] : names, 'and');
}

/** The candidate that `typed` is most likely a slip for, if any is close. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let leastSlips = Math.min(3, Math.max(1, Math.floor(typed.length / 3))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= leastSlips) continue;
    const slips = slipsBetween(typed.toLowerCase(), candidate.toLowerCase());
    if (slips < leastSlips) [best, leastSlips] = [candidate, slips];
  }
  return best;
}

/** The edit distance, but two swapped letters at the first difference are one slip. */
function slipsBetween(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const isSwap = at + 1 < a.length && a[at] === b[at + 1] && a[at + 1] === b[at];
  return Math.min(distance(a, b), isSwap ? 1 + distance(a.slice(at + 2), b.slice(at + 2)) : Infinity);
}
