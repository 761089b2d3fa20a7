/**
 * Apache and nginx each have a usual form of rule, which matches the decoded path. It ignores the query, and also
 * catches the server's own lookups, such as that of `a.html` for `/a`. Where that could go wrong, and for a path with
 * unusual characters, the rule matches the request as the visitor sent it instead.
 */

import { decodeName } from '../../../../base/uri';
import { asLines, type Move, type RedirectSyntax } from './syntax';

const PLAIN_PATH = /^(?:\/[\p{L}\p{M}\p{N}_.~-]+)*\/?$/u;

const REWRITE_ENGINE = 'RewriteEngine On';

/** For `.htaccess`, or a virtual host. */
export const apache: RedirectSyntax = {
  rule(move) {
    const { from, to } = move;
    // RedirectMatch encodes its target.
    if (isUsual(move)) return `RedirectMatch 301 ^${decodeName(from).replaceAll('.', '\\.')}$ ${decodeName(to)}`;
    const condition = `RewriteCond %{THE_REQUEST} ^\\S+\\s${requestPattern(move)}\\s`;
    return `${condition}\nRewriteRule ^ ${to.replace(/[%$]/g, '\\$&')} [R=301,NE,L]`;
  },
  text: (rules) => asLines(rules.some((rule) => rule.startsWith('Rewrite')) ? [REWRITE_ENGINE, ...rules] : rules),
};

/** For a `server` block. */
export const nginx: RedirectSyntax = {
  rule(move) {
    // nginx has no escape for the `$` that starts a variable.
    const target = move.to.replaceAll('$', '%24') + (move.dependsOnQuery ? '' : '$is_args$args');
    const condition = isUsual(move)
      ? `location = ${decodeName(move.from)}`
      : `if ($request_uri ~ "^${requestPattern(move)}$")`;
    return `${condition} { return 301 "${target}"; }`;
  },
  text: asLines,
};

function isUsual({ from, to, dependsOnQuery, mayServeTarget }: Move): boolean {
  const paths = [from, to.replace(/^https?:\/\/[^/]+/, '')];
  const isPlain = (path: string): boolean => !/%2F/.test(path) && PLAIN_PATH.test(decodeName(path));
  return !dependsOnQuery && !mayServeTarget && paths.every(isPlain);
}

/** A regular expression for the old URL as it is requested. An escape may come in either letter case. */
function requestPattern({ from, dependsOnQuery }: Move): string {
  const literal = from.replace(/[$()*+.?[\]^{|}]/g, '\\$&').replace(/%[\dA-F]{2}/g, inEitherCase);
  return dependsOnQuery ? literal : `${literal}(\\?\\S*)?`;
}

function inEitherCase(escape: string): string {
  return escape.replace(/[A-F]/g, (digit) => `[${digit}${digit.toLowerCase()}]`);
}
