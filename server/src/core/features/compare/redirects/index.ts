/** Permanent redirects from the lost URLs of a comparison to the pages that they became. */

import { remember } from '../../../../base/memo';
import type { RedirectFormat } from '../../../../protocol/formats';
import { encodeForbidden } from '../../../sitemap/encode-url';
import { keyOfText, parseUrl, pathAndQueryOf, splitAtQuery, type Url } from '../../../sitemap/url';
import type { Explained } from '../../../sources/page-source';
import { itemsOf } from '../../../text/lazy-list';
import type { Change, Diff } from '../diff';
import { apache, nginx } from './servers';
import { netlify, vercel } from './static-hosts';
import type { Move, RedirectSyntax } from './syntax';

export const REDIRECT_SYNTAXES: Readonly<Record<RedirectFormat, RedirectSyntax>> = { netlify, vercel, apache, nginx };

export interface Redirects {
  /** One for each lost URL that gets a redirect. A rule may have several lines. */
  readonly rules: readonly string[];
  /** The rules as a file of the host's, or as a piece of its configuration. */
  readonly text: string;
  /** The lost URLs that get none. */
  readonly leftOut: readonly Explained[];
}

export function redirectsFor(diff: Diff, format: RedirectFormat): Redirects {
  const syntax = REDIRECT_SYNTAXES[format];
  const lost = [...itemsOf(diff.changes.lost)];
  const neighbours = urlsByPath(lost, diff);
  const leftOut: Explained[] = [];
  const rules = new Set<string>();
  for (const change of lost) {
    const move = moveOf(change, neighbours, diff);
    const rule = 'whyNot' in move ? move : syntax.rule(move);
    if (typeof rule === 'string') rules.add(rule);
    else leftOut.push({ subject: change.url, reason: rule.whyNot });
  }
  return { rules: [...rules], text: syntax.text([...rules]), leftOut };
}

/** The listed URLs that have one path, whatever their origin. */
interface Neighbours {
  /** The queries with which the new side lists it. That of a URL with none is empty. */
  readonly listedQueries: Set<string>;
  /** Either side lists it with a query. */
  hasQuery: boolean;
}

function urlsByPath(lost: readonly Change[], { comparison }: Diff): Map<string, Neighbours> {
  const byPath = new Map<string, Neighbours>();
  for (const { url, suggestion } of lost) {
    const [path] = splitAtQuery(keyOfText(url, true));
    if (!suggestion) continue;
    for (const each of [path, withOtherEnding(path)]) {
      remember(byPath, each, () => ({ listedQueries: new Set<string>(), hasQuery: false }));
    }
  }
  for (const side of byPath.size > 0 ? (['old', 'new'] as const) : []) {
    for (const key of comparison.keysOn(side)) {
      const [path, query] = splitAtQuery(keyOfText(key, true));
      const neighbours = byPath.get(path);
      if (neighbours && query) neighbours.hasQuery = true;
      if (side === 'new') neighbours?.listedQueries.add(query);
    }
  }
  return byPath;
}

/** A rule goes by the path and not by the host, so it must not match any page that the new side lists. */
function moveOf(change: Change, byPath: ReadonlyMap<string, Neighbours>, diff: Diff): Move | { whyNot: string } {
  const [from, to] = [change.url, change.suggestion ?? ''].map((text) => parseUrl(encodeForbidden(text)));
  if (!from || !to) return { whyNot: 'has no known new URL' };
  const [path, query] = splitAtQuery(keyOfText(change.url, true));
  if (byPath.get(path)?.listedQueries.has(query)) {
    return { whyNot: 'has the path of a listed page, so a rule would loop. Redirect its whole scheme or host' };
  }
  // A path that starts with two slashes would be taken for a host.
  const isOnSameHost = (from.origin === to.origin || diff.comparison.ignoreOrigin) && !to.path.startsWith('//');
  return {
    from: pathAndQueryOf(from),
    to: (isOnSameHost ? '' : to.origin) + pathAndQueryOf(to),
    dependsOnQuery: byPath.get(path)?.hasQuery === true,
    isListedWithOtherEnding: (byPath.get(withOtherEnding(path))?.listedQueries.size ?? 0) > 0,
    mayServeTarget: change.outcome !== 'gone' && stemOf(from) === stemOf(to),
  };
}

function withOtherEnding(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : `${path}/`;
}

/** The same for `/a`, `/a/`, `/a.html` and `/a/index.php`. */
function stemOf({ path }: Url): string {
  return path.replace(/(?:\/index)?\.\w+$|\/$/, '');
}
