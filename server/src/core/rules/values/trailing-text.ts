/** Tells a URL that has spaces in it from a URL that has a title, a date or some markup after it. */

import { decodeName } from '../../../base/uri';
import { CHANGE_FREQUENCIES, MAX_URL_LENGTH } from '../../sitemap/protocol';

export interface TrailingText {
  /** Where the URL ends. */
  readonly from: number;
  /** Whether that is the likely reading, and not just one of two. */
  readonly isLikely: boolean;
}

const GAP = String.raw`[\s,;|，；、]`;
const FILE_TYPE = String.raw`\.(?:[sx]?html?|php|aspx?|jsp|xml|gz|txt|pdf|jpe?g|png|gif|svg|webp|avif|mp4|webm)`;
const DATE = String.raw`(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]\d{4})`;

/** Each matches where a URL has plainly come to its end. */
const ENDINGS = [
  String.raw`(?<=${FILE_TYPE})(?!;\w+=)(?:${GAP}|[^!-~])`,
  String.raw`(?<=[^/]/)${GAP}(?!\S+${FILE_TYPE}$)`,
  String.raw`(?<!${GAP})${GAP}+"?${DATE}(?=$|["T]|${GAP})`,
  String.raw`["']\s*/?>.|["']\s+[a-z]+=|</[a-z]|<br\b`,
].join('|');
/** The lookahead spares most characters the search behind them. */
const ENDING = new RegExp(`(?=[^!#-&(-+.-:=-{}~-])(?:${ENDINGS})`, 'i');
/** Each ending has a gap, markup or a file's type in it. */
const MAY_END = new RegExp(`${GAP}|["'<]|${FILE_TYPE}`, 'i');
/** A path that goes on after its last space, to another folder or to a file's type, has the space in it. */
const GOES_ON = /^\S*(?:[^\s\d]\/|\/[^\s\d]|\/$|[^\s.]\.[a-z][a-z\d]{1,4}(?:$|[?#])|\?\w|&[^\s=]+=)/i;

/** The text starts with a scheme or a slash. A value that gets `undefined` here is plainly one URL. */
export function trailingTextIn(text: string): TrailingText | undefined {
  // Other rules report a URL that is too long and an object's name, and name the cause.
  if (text.length > MAX_URL_LENGTH || !MAY_END.test(text) || text.includes('[object Object]')) return undefined;
  const ending = text.search(ENDING);
  if (ending >= 0) return { from: ending, isLikely: true };
  const space = text.search(/\s/);
  // An encoded space shows that this URL has spaces in it.
  if (space < 0 || text.lastIndexOf('%20', space) >= 0) return undefined;
  const nameStart = Math.max(text.lastIndexOf('/', space), text.lastIndexOf('=', space)) + 1;
  const lastWord = text.slice(text.search(/\s\S*$/) + 1);
  if (GOES_ON.test(lastWord) ? !/\s(?:\/|www\.)/.test(text) : isOneName(decodeName(text.slice(nameStart))))
    return undefined;
  const separator = text.slice(nameStart, space).search(/[,;|]/);
  return { from: separator < 0 ? space : nameStart + separator, isLikely: false };
}

/** `dry shade` and `New York` are. A title is written otherwise than the slug or the number before it. */
function isOneName(name: string): boolean {
  const [first = '', ...others] = name.split(' ');
  if (/ (?:\d{3,})?(?: |$)/.test(name) || !/^[\p{L}\p{M}\p{N} '’&+]+$/u.test(name) || /^\d+$/.test(first)) return false;
  const isCapital = (word: string): boolean => /^\p{Lu}/u.test(word);
  const isLatin = (word: string): boolean => /^[\p{sc=Latin}\d&+]/u.test(word);
  return others.every(
    (word) =>
      (isCapital(first) || !isCapital(word)) &&
      (isLatin(word) || !isLatin(first)) &&
      word.toLowerCase() !== first.toLowerCase() &&
      !Object.hasOwn(CHANGE_FREQUENCIES, word),
  );
}

/** Whether a line plainly carries on the URL before it. It may instead be a title, a date or another address. */
export function continuesUrl(start: string, line: string): boolean {
  if (/\s/.test(line) || new RegExp(`^${DATE}(?:$|T)`).test(line)) return false;
  if (/^[?&#]/.test(line) || /(?:\/\/|[=?&_-])$/.test(start)) return true;
  if (new RegExp(`${FILE_TYPE}$`, 'i').test(start) || line.startsWith('www.')) return false;
  return start.endsWith('/') ? !line.startsWith('/') && GOES_ON.test(line) : /^[/.%]/.test(line);
}
