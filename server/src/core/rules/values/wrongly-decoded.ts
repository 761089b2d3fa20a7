/** Finds UTF-8 that some program read in a one-byte encoding and saved again, as `cafÃ©` for `café`. */

import { NOT_ASCII } from '../../sitemap/encode-url';
import { remember } from '../../text/memo';

/**
 * Each encoding, with what it can give back. Elsewhere a match is chance, as with `ÝŠ` in a Czech word.
 * A function, as the first pattern is slow to make, and few files need it.
 */
const misreadings = (): (readonly [encoding: string, original: RegExp])[] => [
  ['windows-1252', /^[^\p{C}\p{M}\u0700-\u07FF][^\p{Cc}\p{Cn}\p{Co}]*$/u],
  ['windows-1251', /^[\u0400-\u045F\u0490\u0491]+$/],
  ['windows-1250', /^[\u00C0-\u017F]+$/],
  ['macintosh', /^[\u00C0-\u00FF]+$/],
];

const upperHalves = new Map<string, string>();

/** The text as it was first written, or `undefined` if nothing in it looks wrongly decoded. */
export function originalOf(text: string): string | undefined {
  const original = text.replace(NOT_ASCII, (run) => originalRun(run) ?? run);
  // Text that went through two such programs is misread twice.
  return original === text ? undefined : (originalOf(original) ?? original);
}

function originalRun(run: string): string | undefined {
  if (run.length < 2) return undefined;
  for (const [encoding, original] of misreadings()) {
    const upperHalf = upperHalfOf(encoding);
    // Most words are in another script, which their first letter shows.
    if (!upperHalf.includes(run.charAt(0))) continue;
    const bytes = Uint8Array.from(run, (character) => byteOf(character, upperHalf));
    const decoded = new TextDecoder().decode(bytes);
    if (!decoded.includes('\uFFFD') && original.test(decoded)) return decoded;
  }
  return undefined;
}

/** ISO-8859-1 reads the bytes below 0xA0 as control characters. No UTF-8 has the byte 0xFF. */
function byteOf(character: string, upperHalf: string): number {
  if (character < '\xA0') return character.charCodeAt(0);
  const index = upperHalf.indexOf(character);
  return index < 0 ? 0xff : 0x80 + index;
}

/** The characters of the bytes from 0x80 up. */
function upperHalfOf(encoding: string): string {
  return remember(upperHalves, encoding, () => {
    const bytes = Uint8Array.from({ length: 0x80 }, (_, index) => 0x80 + index);
    // Unless it streams, some versions of Node take windows-1252 for ISO-8859-1.
    return new TextDecoder(encoding).decode(bytes, { stream: true });
  });
}
