import { quote } from '../../../base/words';
import { countryName, isScript, languageName, likelyLanguage } from '../../sitemap/languages';
import { shownSpan } from '../../sitemap/value';
import type { Rule } from '../rule';
import { HREFLANG_GUIDE } from '../standards';
import { entry, link } from './examples';
import { corrections, explain, type ValueFault } from './value-fault';

const DEFAULT = 'x-default';
const ADVICE = 'Write a code such as en, en-GB, zh-Hans or x-default.';
const PARTS = /^([^-]*)(?:-([a-z]{4})(?![^-]))?(?:-(.*))?$/is;
/** Kosovo has no assigned code, and this one is in wide use for it. */
const UNOFFICIAL_REGION = /^[a-z]{2}(?:-[a-z]{4})?-xk$/i;
const MAX_REMEMBERED = 1000;

/** A file has up to hundreds of thousands of links, and they share a few codes. `null` stands for a valid code. */
const knownFaults = new Map<string, ValueFault | null>();

export const hreflangCode: Rule = {
  id: 'hreflang-code',
  severity: 'error',
  about: {
    finds:
      'An `hreflang` that is neither `x-default` nor an ISO 639-1 language with an optional ISO 15924 script ' +
      'and an optional ISO 3166-1 country. Letter case is free.',
    why: 'Google ignores a link with any other code, `en-UK` and `es-419` included.',
    fixes: 'Safe: `en_US` to `en-US`, `en-UK` to `en-GB`. Unsafe: `jp` to `ja`.',
    source: HREFLANG_GUIDE,
  },
  examples: { bad: entry('/', link('en-UK', '/')), good: entry('/', link('en-GB', '/')) },

  value: {
    hreflang(value, { report }) {
      const fault = rememberedFault(value.text);
      if (!fault) return;
      report({
        at: shownSpan(value),
        severity: UNOFFICIAL_REGION.test(value.text) ? 'warning' : undefined,
        message: value.text ? explain(quote(value.text), fault) : `hreflang is empty. ${ADVICE}`,
        fixes: corrections(value, fault, 'an hreflang code'),
      });
    },
  },
};

/** The code as a sitemap may have it: as it is, or mended where that takes no guess. */
export function acceptedCode(code: string): string | undefined {
  const fault = rememberedFault(code);
  return fault ? (fault.isExact ? fault.meant : undefined) : code;
}

function rememberedFault(code: string): ValueFault | null {
  let fault = knownFaults.get(code);
  if (fault !== undefined) return fault;
  if (knownFaults.size >= MAX_REMEMBERED) knownFaults.clear();
  fault = faultIn(code) ?? null;
  // A copy, as a slice would keep the whole text of its document alive.
  knownFaults.set(structuredClone(code), structuredClone(fault));
  return fault;
}

function faultIn(code: string): ValueFault | undefined {
  const hyphenated = code.replace(/[_\u2010-\u2015]/g, '-');
  const fault = faultInParts(hyphenated);
  if (fault || hyphenated === code) return fault;
  return { reason: 'needs a plain hyphen between its parts', advice: ADVICE, meant: hyphenated, isExact: true };
}

function faultInParts(code: string): ValueFault | undefined {
  if (code.toLowerCase() === DEFAULT) return undefined;
  if (/^x?[- ]?default$/i.test(code)) return { reason: 'is not a language', advice: ADVICE, meant: DEFAULT };
  const [, language = '', script, region] = PARTS.exec(code) ?? [];
  const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('-');
  const country = region && countryName(region) ? region : undefined;

  if (!languageName(language)) {
    const place = countryName(language);
    const isSwapped = place !== undefined && region !== undefined && languageName(region) !== undefined;
    const likely = likelyLanguage(language);
    return {
      reason: place
        ? `starts with a country, ${place}, where the language belongs`
        : 'does not start with a two-letter ISO 639-1 language',
      advice: ADVICE,
      meant:
        isSwapped && region.toLowerCase() !== language.toLowerCase()
          ? joined(region.toLowerCase(), language.toUpperCase())
          : likely && joined(likely, script && isScript(script) ? script : undefined, country),
    };
  }
  if (script && !isScript(script)) {
    return {
      reason: `has ${quote(script)}, which is no ISO 15924 script`,
      advice: ADVICE,
      meant: joined(language, country),
    };
  }
  if (region === undefined || country) return undefined;
  const [, lead = '', tail] = /^([a-z]{2})([^a-z].*)$/is.exec(region) ?? [];
  if (tail && countryName(lead)) {
    return { reason: `has ${quote(tail)} after its country`, advice: ADVICE, meant: joined(language, script, lead) };
  }
  // After Ukrainian or Russian, UK is more likely meant for Ukraine.
  const isBritain = /^uk$/i.test(region) && !/^(?:uk|ru)$/i.test(language);
  return {
    reason: region ? `has ${quote(region)}, which is no ISO 3166-1 country` : 'ends in a hyphen',
    advice: ADVICE,
    meant: joined(language, script, isBritain ? 'GB' : undefined),
    isExact: isBritain,
  };
}
