/** What Apache's `RewriteRule`s make of a request. https://httpd.apache.org/docs/2.4/mod/mod_rewrite.html */

import { decodeName } from '../../../base/uri';
import { pathAndQueryOf, type Url } from '../../sitemap/url';
import type { DeployedFolder, Resolution } from '../resolution';
import { compileExpression, literalStart, namesPage } from './expressions';
import { rewriteRules, statusOf, type Directive, type RewriteCondition, type RewriteRule } from './htaccess';
import { anyUrlFitting, unknownByRule, redirectByRule, missingByRule, ruleFinder, type HostRule } from './rules';
import { queryOf } from './static-files';

export interface Rewritten {
  readonly answer: Resolution;
  /** The request goes on to another file of the server, which a `Redirect` for the same URL still prevents. */
  readonly isInternal: boolean;
}

export type Rewriter = (url: Url, folder: DeployedFolder) => Rewritten | undefined;

interface Rule extends RewriteRule, HostRule {
  readonly expression: RegExp | undefined;
  readonly tests: readonly (RegExp | undefined)[];
}

interface Request {
  readonly url: Url;
  readonly folder: DeployedFolder;
  /** What `$1` stands for, and what `%1` does. */
  readonly ruleMatch: RegExpExecArray | undefined;
  conditionMatch?: RegExpExecArray | undefined;
}

/** Stands in for the folder on the server's disk, whose real path is not known. */
const DOCUMENT_ROOT = '/var/www';

/** `folderPath` is the URL path of the file's folder. A file with no word on rewriting leaves it to the file above. */
export function rewriterOf(directives: readonly Directive[], folderPath: string): Rewriter | undefined {
  if (!directives.some(({ name }) => name.startsWith('rewrite'))) return undefined;
  const lastValueOf = (wanted: string): string | undefined =>
    directives.findLast(({ name }) => name === wanted)?.words[0];
  const engine = lastValueOf('rewriteengine')?.toLowerCase();
  const base = lastValueOf('rewritebase')?.replace(/\/?$/, '/');
  // With no `RewriteEngine`, the server's own config decides.
  const find = ruleFinder(engine === 'off' ? [] : compile(rewriteRules(directives), folderPath, engine === 'on'));

  return (url, folder) => {
    let mayHaveEnded = false;
    for (const { rule } of find(url)) {
      const { expression, from, to, flags, at } = rule;
      const ruleMatch = expression?.exec(decodeName(url.path.slice(folderPath.length))) ?? undefined;
      if (expression && from.startsWith('!') === (ruleMatch !== undefined)) continue;
      const request: Request = { url, folder, ruleMatch };
      const holds = conditionsHold(rule, request);
      if (holds === false) continue;
      const isCertain = holds === true && expression !== undefined && !rule.isConditional && !mayHaveEnded;
      const status = flags.has('F') ? 403 : flags.has('G') ? 410 : (statusOf(flags.get('R') || 'temp') ?? 302);

      if (status >= 400) {
        if (isCertain) return { answer: missingByRule(at, status, 'Apache'), isInternal: false };
      } else if (to === '-') {
        if (isCertain && flags.has('L')) return undefined;
        mayHaveEnded ||= flags.has('L') || flags.has('S');
      } else if (flags.has('R')) {
        const target = targetOf(rule, request, base);
        // Were a rule to send a URL to itself, no one could visit the site. So its doubtful condition does not hold.
        if (!isCertain && target === url.href) continue;
        const isCatchAll =
          !/[$%]\d|%\{REQUEST_URI\}/.test(to) && !namesPage([from, ...rule.conditions.map(({ test }) => test)], url);
        const answer =
          isCertain && target !== undefined ? redirectByRule(at, status, target, url, isCatchAll) : unknownByRule(at);
        return { answer, isInternal: false };
      } else {
        return { answer: unknownByRule(at, to), isInternal: isCertain && !/\?|^https?:/i.test(to) };
      }
    }
    return undefined;
  };
}

function compile(rules: readonly RewriteRule[], folderPath: string, isEngineOn: boolean): Rule[] {
  // A redirect with no `L` is passed on to the later rules as a whole URL, which only these can match.
  const lastUnanchored = rules.findLastIndex(({ from, to }) => to !== '-' && literalStart(from) === '');
  return rules.map((rule, index) => {
    const { from, flags, conditions } = rule;
    const mayBeUndone = flags.has('R') && !flags.has('L') && index < lastUnanchored;
    const isChained = rules[index - 1]?.flags.has('C') === true;
    return {
      ...rule,
      isConditional: rule.isConditional || !isEngineOn || mayBeUndone || isChained,
      pattern: anyUrlFitting(`${folderPath}${literalStart(from)}*`),
      expression: compileExpression(from.replace(/^!/, ''), flags.has('NC')),
      tests: conditions.map(({ test, flags }) => compileExpression(test.replace(/^!/, ''), flags.has('NC'))),
    };
  });
}

/** `undefined` where that depends on what is not known. Conditions that `OR` joins count as one. */
function conditionsHold({ conditions, tests }: Rule, request: Request): boolean | undefined {
  let all: boolean | undefined = true;
  let any: boolean | undefined = false;
  for (const [index, condition] of conditions.entries()) {
    if (any !== true) {
      const result = holds(condition, tests[index], request);
      if (result !== false) any = result;
    }
    if (condition.flags.has('OR') && index < conditions.length - 1) continue;
    if (any === false) return false;
    if (any === undefined) all = undefined;
    any = false;
  }
  return all;
}

function holds(condition: RewriteCondition, expression: RegExp | undefined, request: Request): boolean | undefined {
  const text = condition.text === 'expr' ? undefined : expand(condition.text, request);
  if (text === undefined) return undefined;
  const isNegated = condition.test.startsWith('!');
  const test = condition.test.slice(Number(isNegated));
  const fold = (each: string): string => (condition.flags.has('NC') ? each.toLowerCase() : each);
  if (test.startsWith('=')) return (fold(text) === fold(test.slice(1).replace(/^""$/, ''))) !== isNegated;
  if (/^-[fsdl]$/.test(test)) {
    const top = DOCUMENT_ROOT + decodeName(request.folder.base.path);
    const path = text.replace(/\/+/g, '/');
    if (!`${path}/`.startsWith(top)) return undefined;
    const name = path.slice(top.length);
    const isThere =
      test === '-d'
        ? name === '' || request.folder.folders.has(name.replace(/\/$/, ''))
        : test !== '-l' && request.folder.has(name);
    return !isThere && test !== '-l' && request.folder.mayBeBuilt?.(name) ? undefined : isThere !== isNegated;
  }
  if (!expression || /^(?:[<>]|-[a-zA-Z]$|-(?:eq|ne|[gl][te]))/.test(test)) return undefined;
  const match = expression.exec(text);
  if (match && !isNegated) request.conditionMatch = match;
  return (match !== null) !== isNegated;
}

/** Where a redirect leads. A relative target needs a `RewriteBase`, or Apache puts its path on disk into the URL. */
function targetOf({ to, flags }: Rule, request: Request, base: string | undefined): string | undefined {
  const filled = expand(to, request);
  const prefix = /^(?:\/|https?:\/\/)/i.test(filled ?? '') ? '' : base;
  if (filled === undefined || prefix === undefined) return undefined;
  const [, path = '', ownQuery] =
    /^([^?]*)(?:\?(.*))?$/s.exec(flags.has('NE') ? filled : filled.replace(/[%#]/g, encodeURIComponent)) ?? [];
  const keepsQuery = flags.has('QSA') || (ownQuery === undefined && !flags.has('QSD'));
  const query = [ownQuery, keepsQuery && queryOf(request.url).slice(1)].filter(Boolean).join('&');
  return prefix + path + (query && `?${query}`);
}

/** The text with its variables filled in, unless one of them is not known. */
function expand(text: string, request: Request): string | undefined {
  const parts = text.split(/(\\.|[$%]\d|[$%]\{[^}]*\})/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith('\\')) return part.slice(1);
    if (part.startsWith('%{')) return variable(part.slice(2, -1).toUpperCase(), request.url);
    const match = part.startsWith('$') ? request.ruleMatch : request.conditionMatch;
    return part.length === 2 ? (match?.[Number(part[1])] ?? '') : undefined;
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** As it is for a crawler's first request, which has no cookie and no referrer. */
function variable(name: string, url: Url): string | undefined {
  const [scheme = '', host = ''] = url.origin.split('://');
  const [hostName, port = scheme === 'https' ? '443' : '80'] = host.split(/:(?=\d+$)/);
  switch (name) {
    case 'HTTPS':
      return scheme === 'https' ? 'on' : 'off';
    case 'REQUEST_SCHEME':
      return scheme;
    case 'HTTP_HOST':
      return host;
    case 'SERVER_NAME':
      return hostName;
    case 'SERVER_PORT':
      return port;
    case 'REQUEST_METHOD':
      return 'GET';
    case 'THE_REQUEST':
      return `GET ${pathAndQueryOf(url)} HTTP/1.1`;
    case 'REQUEST_URI':
      return decodeName(url.path);
    case 'QUERY_STRING':
      return queryOf(url).slice(1);
    case 'DOCUMENT_ROOT':
      return DOCUMENT_ROOT;
    case 'REQUEST_FILENAME':
    case 'SCRIPT_FILENAME':
      return DOCUMENT_ROOT + decodeName(url.path);
    case 'HTTP_COOKIE':
    case 'HTTP_REFERER':
    case 'ENV:REDIRECT_STATUS':
      return '';
    default:
      return undefined;
  }
}
