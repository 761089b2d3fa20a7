/** Redirect and header rules, whichever file they were read from. */

import { standardUrl } from '../../../base/address';
import { basename } from '../../../base/uri';
import { robotsHeaderForGoogle, saysNoindex } from '../../pages/directives';
import { parseUrl, splitAtQuery, type Url } from '../../sitemap/url';
import { asArray, asString, field } from '../../text/untyped';
import { WildcardIndex } from '../../text/wildcard-index';
import {
  CHECK_ONLINE,
  unknown,
  type Host,
  type Missing,
  type LineInFile,
  type Resolution,
  type Unknown,
} from '../resolution';
import { queryOf } from './static-files';

/** What a pattern's placeholders stood for, by name. */
export type Captures = Readonly<Record<string, string | undefined>>;

export interface UrlPattern {
  /** Matches every path that the pattern does, and maybe more, with `*` for any text. */
  readonly glob: string;
  /** Asked only of a URL whose path fits `glob`. `maybe` is for a rule that cannot be evaluated here. */
  readonly match: (url: Url) => Captures | 'maybe' | undefined;
}

export interface HostRule {
  readonly pattern: UrlPattern;
  readonly at: LineInFile;
}

export interface RedirectRule extends HostRule {
  /** With `:name` for a capture. */
  readonly to: string;
  /** 200 is a rewrite: the URL is served, from somewhere else. */
  readonly status: number;
}

/** A rule that sets or removes `X-Robots-Tag`. */
export interface RobotsHeaderRule extends HostRule {
  readonly saysNoindex: boolean;
}

export interface RuleMatch<Rule> {
  readonly rule: Rule;
  readonly captures: Captures | 'maybe';
}

/** The pages in which an app that routes in the browser is deployed. */
const APP_PAGE = /^\/?(?:200(?:\.html)?|index)?$|(?:^|\/)index\.html$/;

/** Finds the rules that a URL matches, in their order, without trying each. */
export function ruleFinder<Rule extends HostRule>(rules: readonly Rule[]): (url: Url) => RuleMatch<Rule>[] {
  if (rules.length === 0) return () => [];
  const index = new WildcardIndex<{ rule: Rule; order: number }>();
  rules.forEach((rule, order) => index.add(withoutFinalSlash(rule.pattern.glob).toLowerCase(), { rule, order }));
  return (url) => {
    // Some rules match in any letter case, and with a final slash or without, so the patterns decide on those.
    const path = withoutFinalSlash(url.path).toLowerCase();
    return [...new Set([...index.search(path), ...index.search(`${path}/`)])]
      .sort((a, b) => a.order - b.order)
      .flatMap(({ rule }) => {
        const captures = rule.pattern.match(url);
        return captures ? { rule, captures } : [];
      });
  };
}

/** `host` is its name, as a message calls it. */
export function answerByRule({ rule, captures }: RuleMatch<RedirectRule>, url: Url, host: string): Resolution {
  const { pattern, to, status, at } = rule;
  const hasWildcard = pattern.glob.includes('*');
  if (status < 300) return unknownByRule(at, hasWildcard ? to : undefined);
  if (captures === 'maybe') return unknownByRule(at);
  if (status >= 400) return missingByRule(at, status, host);
  const filled = to.replace(/:([a-z]\w*|\d)[*+]?|\$(\d)/gi, (written, name?: string, number?: string) => {
    const key = name ?? number ?? '';
    return Object.hasOwn(captures, key) ? (captures[key] ?? '') : written;
  });
  const [written = ''] = filled.split('#');
  const isCatchAll = hasWildcard && splitAtQuery(written)[0] === splitAtQuery(to.split('#')[0] ?? '')[0];
  return redirectByRule(at, status, written.includes('?') ? written : written + queryOf(url), url, isCatchAll);
}

/** The answer of a rule that sends the URL to `to`, which may be relative. */
export function redirectByRule(at: LineInFile, status: number, to: string, url: Url, isCatchAll: boolean): Resolution {
  const target = parseUrl(standardUrl(to.replace(/#.*/s, ''), url.href)?.href ?? '');
  return target ? { kind: 'redirect', target, status, at, isCatchAll } : unknownByRule(at);
}

export function missingByRule(at: LineInFile, status: number, host: string): Missing {
  return { kind: 'missing', status, evidence: { reason: `gets ${status} from ${host}`, at } };
}

/** The answer of a rule that is not understood or may not apply, or that serves the URL from the file `rewrittenTo`. */
export function unknownByRule(at: LineInFile, rewrittenTo?: string): Unknown {
  const isAppFallback = rewrittenTo !== undefined && APP_PAGE.test(rewrittenTo);
  return { ...unknown(`may be served by a rule in ${basename(at.uri)}`, CHECK_ONLINE, at), isAppFallback };
}

/** For a rewrite in a JSON config. One to a function has no `destination`, and so does not lead to an app's page. */
export function rewriteRule(rule: HostRule, destination: unknown): RedirectRule {
  return { ...rule, to: asString(destination) ?? 'a function', status: 200 };
}

/** For the `headers` of a rule in a JSON config, as Vercel and Firebase both list them. */
export function robotsHeaderRule(rule: HostRule, headers: unknown): RobotsHeaderRule[] {
  const values = asArray(headers)
    .filter((header) => asString(field(header, 'key'))?.toLowerCase() === 'x-robots-tag')
    .flatMap((header) => asString(field(header, 'value')) ?? []);
  return values.length > 0 ? [{ ...rule, saysNoindex: saysNoindex(robotsHeaderForGoogle(values)) }] : [];
}

/** For a rule whose own code tests each URL that fits the glob, or that may apply to any of them. */
export function anyUrlFitting(glob: string): UrlPattern {
  return { glob, match: () => 'maybe' };
}

/** Hosts differ in how they combine two rules for one header, so it takes all of them to say noindex. */
export function noindexFinder(rules: readonly RobotsHeaderRule[]): Host['noindexRule'] {
  const find = ruleFinder(rules);
  return (url) => {
    const matches = find(url);
    if (matches.some(({ rule }) => !rule.saysNoindex)) return undefined;
    return matches.find(({ captures }) => captures !== 'maybe')?.rule.at;
  };
}

/** The same pattern, for a rule that may not apply where it matches. */
export function uncertain(pattern: UrlPattern): UrlPattern {
  return { glob: pattern.glob, match: (url) => pattern.match(url) && 'maybe' };
}

function withoutFinalSlash(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : path;
}
