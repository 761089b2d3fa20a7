/** The forms of the extensions' values. Each function gives what is wrong with a text, if anything. */

import { list, nearest, quote } from '../../../base/words';
import { countryName, likelyLanguage } from '../../sitemap/languages';
import type { ValueFault } from './value-fault';

const MAX_DURATION = 28_800;
/** Not assigned by ISO, but the only code in use for it. */
const KOSOVO = 'XK';
const WHOLE = /^\+?\d+$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;
const ISO_DURATION = /^(?:P(?:0D)?T)?(?:(\d+)H ?)?(?:(\d+)M ?)?(?:(\d+(?:\.\d+)?)S)?$/i;
const CLOCK_DURATION = /^(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]\d(?:\.\d+)?)$/;
const YES_OR_NO = /^(?:yes|Yes|YES|no|No|NO)$/;
const SPACES = /[ \t\r\n]+/;
const SEPARATORS = /[\s,;|]+/;

export function duration(text: string): ValueFault | undefined {
  const seconds = secondsIn(text);
  const advice = 'Write whole seconds from 1 to 28800, or leave the element out.';
  if (seconds === undefined) return { reason: 'is not a number of seconds', advice };
  const whole = Math.round(seconds);
  if (whole < 1 || whole > MAX_DURATION) return { reason: 'is not between one second and eight hours', advice };
  if (WHOLE.test(text)) return undefined;
  return { reason: 'is not a whole number of seconds', advice, meant: String(whole), isExact: whole === seconds };
}

function secondsIn(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number(text);
  const match = text ? (CLOCK_DURATION.exec(text) ?? ISO_DURATION.exec(text)) : undefined;
  if (!match) return undefined;
  const [, hours = 0, minutes = 0, seconds = 0] = match;
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
}

export function number(
  text: string,
  { min, max, whole }: { min: number; max: number; whole: boolean },
): ValueFault | undefined {
  const isInRange = (written: string): boolean =>
    (whole ? WHOLE : DECIMAL).test(written) && Number(written) >= min && Number(written) <= max;
  if (isInRange(text)) return undefined;
  const wanted = `a ${whole ? 'whole ' : ''}number from ${min}${max === Infinity ? ' up' : ` to ${max}`}`;
  // A count has no fraction, so its commas part thousands; in a rating, one is the decimal mark.
  const isGrouped = /^\d{1,3}(?:[, ]\d{3})+$/.test(text);
  const plain = whole ? text.replace(isGrouped ? /\D/g : /\.0{1,2}$/, '') : text.replace(',', '.');
  const reason = (whole ? WHOLE : DECIMAL).test(text) ? 'is out of range' : 'is not a plain number';
  const advice = `Write ${wanted}, or leave the element out.`;
  return { reason, advice, meant: isInRange(plain) ? plain : undefined, isExact: true };
}

export function yesOrNo(text: string): ValueFault | undefined {
  if (YES_OR_NO.test(text)) return undefined;
  const meant = /^(?:yes|y|true|1)$/i.test(text) ? 'yes' : /^(?:no|n|false|0)$/i.test(text) ? 'no' : undefined;
  return { reason: 'is neither yes nor no', advice: 'Write yes or no.', meant, isExact: true };
}

export function oneOf(text: string, choices: readonly string[]): ValueFault | undefined {
  if (choices.includes(text)) return undefined;
  const meant = choices.length === 1 ? choices[0] : nearest(text, choices);
  const isExact = meant === text.toLowerCase();
  const reason = choices.length === 1 ? 'is not read by search engines' : `is not ${list(choices, 'or')}`;
  return { reason, advice: `Write ${list(choices, 'or')}.`, meant, isExact };
}

export function anyOf(text: string, choices: readonly string[]): ValueFault | undefined {
  const read = (word: string): string | undefined => choices.find((choice) => choice === word.toLowerCase());
  return listOf(text, read, list(choices, 'or'), 'lower');
}

export function countries(text: string): ValueFault | undefined {
  const read = (word: string): string | undefined => {
    const code = word.toUpperCase();
    if (code === 'UK') return 'GB';
    return code === KOSOVO || countryName(code) ? code : undefined;
  };
  return listOf(text, read, 'an ISO 3166 country code', 'upper');
}

/** `read` gives the right spelling of a word that it knows. */
function listOf(
  text: string,
  read: (word: string) => string | undefined,
  item: string,
  letterCase: 'lower' | 'upper',
): ValueFault | undefined {
  if (!text || text.split(SPACES).every((word) => read(word) === word)) return undefined;
  const words = text.split(SEPARATORS).filter(Boolean);
  const unknown = words.find((word) => !read(word));
  const advice = 'Correct or remove it.';
  const odd = unknown ?? words.find((word) => read(word)?.toLowerCase() !== word.toLowerCase());
  const reason =
    odd === undefined
      ? `is not in ${letterCase} case with only spaces between`
      : `${odd === text ? '' : `has ${quote(odd)}, which `}is not ${item}`;
  return { reason, advice, meant: unknown === undefined ? words.map(read).join(' ') : undefined, isExact: true };
}

export function newsLanguage(text: string): ValueFault | undefined {
  const pattern = /^(?:[a-z]{2,3}|zh-cn|zh-tw)$/;
  if (pattern.test(text)) return undefined;
  const plain = text.toLowerCase().replaceAll('_', '-');
  const isExact = pattern.test(plain);
  const chinese = /^zh-(?:hant|hk|mo)/.test(plain) ? 'zh-tw' : plain.startsWith('zh-') ? 'zh-cn' : undefined;
  return {
    reason: 'is not two or three lower-case letters, zh-cn or zh-tw',
    advice: 'Write a language code, such as en.',
    meant: isExact ? plain : (chinese ?? likelyLanguage(plain.replace(/-.*/s, ''))),
    isExact,
  };
}
