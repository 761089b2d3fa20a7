/** The patterns of `path-to-regexp`, such as `/blog/:slug*`, in which Vercel and Firebase take their rules. */

import type { Key, Token } from 'path-to-regexp';
import { mayBeSlow } from './expressions';
import { anyUrlFitting, type UrlPattern } from './rules';

export type PathToRegexp = typeof import('path-to-regexp');

/** Vercel refuses a longer source. */
const MAX_SOURCE_LENGTH = 4096;

/** Gives `undefined` for a source that a host would refuse to deploy. */
export function pathPattern(source: string, { parse, tokensToRegexp }: PathToRegexp): UrlPattern | undefined {
  if (source.length > MAX_SOURCE_LENGTH) return undefined;
  const options = { strict: true, sensitive: true, delimiter: '/' };
  try {
    const tokens = parse(source, options);
    const glob = tokens.map(toGlob).join('');
    if (mayBeSlow(tokens.map(toExpression).join(''))) return anyUrlFitting(glob);
    const keys: Key[] = [];
    const expression = tokensToRegexp(tokens, keys, options);
    const match: UrlPattern['match'] = ({ path }) => {
      const found = expression.exec(path);
      if (!found) return undefined;
      // A destination may ask for a part by its name, or by its place as `$1`.
      const named = keys.flatMap(({ name }, index) =>
        typeof name === 'string' ? [[name, found[index + 1]] as const] : [],
      );
      return Object.fromEntries<string | undefined>([...found.entries(), ...named]);
    };
    return { glob, match };
  } catch {
    return undefined;
  }
}

/** The slash before a parameter is certain unless the parameter is optional. */
function toGlob(token: Token): string {
  if (typeof token === 'string') return token;
  return token.modifier === '' ? `${token.prefix}*` : '*';
}

/** An expression that is as slow to match as the token, for judging its cost. Whole segments that are repeated cost no more than one wildcard. */
function toExpression(token: Token): string {
  if (typeof token === 'string') return '';
  return token.prefix === '/' && token.pattern === '[^\\/]+?' ? token.modifier : `(${token.pattern})${token.modifier}`;
}
