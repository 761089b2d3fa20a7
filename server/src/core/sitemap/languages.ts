/** The ISO codes of languages, scripts and countries. Each table is built when first asked for. */

/* eslint-disable @typescript-eslint/no-require-imports -- most sitemaps have no code, and need no table loaded */

export interface NamedCode {
  readonly code: string;
  readonly name: string;
}

/** Codes of ISO 15924 for variants and mixtures, which are no scripts of Unicode's. */
const COMPOUND_SCRIPTS = new Set(
  'Aran Cyrs Geok Hanb Hans Hant Hrkt Jamo Jpan Kore Latf Latg Syre Syrj Syrn'.split(' '),
);

let languageNames: Map<string, string> | undefined;
let countryNames: Map<string, string> | undefined;

/** ISO 639-1, in lower case. */
export function languages(): NamedCode[] {
  return iso6391()
    .getAllCodes()
    .map((code) => ({ code, name: iso6391().getName(code) }));
}

/** ISO 3166-1 alpha-2, in upper case. */
export function countries(): NamedCode[] {
  const { iso31661 } = require('iso-3166/1.js') as typeof import('iso-3166/1.js');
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

/** For a code in any letter case. Regular expressions know Unicode's scripts by their ISO 15924 codes. */
export function isScript(code: string): boolean {
  if (!/^[a-z]{4}$/i.test(code)) return false;
  const spelt = code.charAt(0).toUpperCase() + code.slice(1).toLowerCase();
  try {
    return COMPOUND_SCRIPTS.has(spelt) || Boolean(new RegExp(`\\p{Script=${spelt}}`, 'u'));
  } catch {
    return false;
  }
}

/** A guess at the ISO 639-1 code for a language's name, for an older or longer code, or for a country's code. */
export function likelyLanguage(typed: string): string | undefined {
  if (!/^[a-z]{2,3}$/i.test(typed)) return iso6391().getCode(typed) || undefined;
  const isCountry = !languageName(typed) && countryName(typed) !== undefined;
  const { language } = isCountry ? new Intl.Locale(`und-${typed}`).maximize() : new Intl.Locale(typed);
  // Filipino has only three letters, and Tagalog stands in for it.
  return language === 'fil' ? 'tl' : languageName(language) && language;
}

function iso6391(): typeof import('iso-639-1').default {
  return require('iso-639-1') as ReturnType<typeof iso6391>;
}

function byCode(list: readonly NamedCode[]): Map<string, string> {
  return new Map(list.map(({ code, name }) => [code, name]));
}

/** The language of a path that starts with a folder such as `/fr/` or `/pt-br/`. */
export function languageFolderOf(path: string): string | undefined {
  const code = /^\/([a-z]{2})(?:-[a-z]{2,4})?\//i.exec(path)?.[1];
  return code && languageName(code) && code;
}
