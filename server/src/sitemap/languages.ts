/** The ISO codes of languages, scripts and countries. Each table is built when first asked for. */

import { iso31661 } from 'iso-3166';
import iso6391 from 'iso-639-1';

export interface NamedCode {
  readonly code: string;
  readonly name: string;
}

let languageNames: Map<string, string> | undefined;
let countryNames: Map<string, string> | undefined;

/** ISO 639-1, in lower case. */
export function languages(): NamedCode[] {
  return iso6391.getAllCodes().map((code) => ({ code, name: iso6391.getName(code) }));
}

/** ISO 3166-1 alpha-2, in upper case. */
export function countries(): NamedCode[] {
  return iso31661.map(({ alpha2, name }) => ({ code: alpha2, name }));
}

/** For a code in any letter case. */
export function languageName(code: string): string | undefined {
  return (languageNames ??= byCode(languages())).get(code.toLowerCase());
}

/** For a code in any letter case. */
export function countryName(code: string): string | undefined {
  return (countryNames ??= byCode(countries())).get(code.toUpperCase());
}

function byCode(list: readonly NamedCode[]): Map<string, string> {
  return new Map(list.map(({ code, name }) => [code, name]));
}
