/** Answers a request from a site's files, as a host does where no rule applies. */

import { parseUrl, pathAndQueryOf, type Url } from '../../sitemap/url';
import { pageCandidates } from '../paths';
import type { Handler } from '../resolution';

/** The ways to ask for the files `a.html` and `b/index.html`. */
type Spelling = '/a' | '/a/' | '/a.html' | '/b' | '/b/' | '/b/index.html';

export interface SpellingTable {
  /** The host, as a message calls it. */
  readonly host: string;
  /** Where each spelling redirects. One that is left out gets the page. */
  readonly redirects?: Partial<Record<Spelling, Spelling>>;
  /** The spellings that get a 404, each with the one that works. */
  readonly notFound?: Partial<Record<Spelling, Spelling>>;
  readonly status?: number;
  /** The option that the redirects rest on, if it can be turned off in a dashboard. */
  readonly assumes?: string | undefined;
}

/** With no table, a page is served in every spelling. */
export function staticFiles(table?: SpellingTable): Handler {
  return (url, folder) => {
    const asked = folder.nameOf(url);
    if (asked === undefined) return undefined;
    if (!asked.endsWith('.html') && folder.has(asked)) return folder.serve(asked, url);
    const name = pageCandidates(asked).find((each) => folder.has(each));
    if (name === undefined) return undefined;
    if (!table || !name.endsWith('.html')) return folder.serve(name, url);

    const { host, redirects, notFound, status, assumes } = table;
    const spelling = spellingOf(url.path, asked, name);
    const [target, working] = [redirects?.[spelling], notFound?.[spelling]];
    if (working)
      return {
        kind: 'missing',
        evidence: { reason: `gets 404 from ${host}` },
        correctUrl: respell(url, spelling, working),
      };
    // The top of a host has no spelling without its slash.
    if (!target || url.path === '/') return folder.serve(name, url);
    return { kind: 'redirect', target: respell(url, spelling, target), status, assumes, isRespelling: true };
  };
}

/** The URL with another path, and the same query. */
export function withPath(url: Url, path: string): Url {
  return parseUrl(url.origin + path + queryOf(url)) ?? url;
}

/** The URL with a final slash if it has none, and without it if it has one. */
export function withOtherEnding(url: Url): Url {
  return withPath(url, url.path.endsWith('/') ? url.path.slice(0, -1) : `${url.path}/`);
}

export function queryOf(url: Url): string {
  return pathAndQueryOf(url).slice(url.path.length);
}

function spellingOf(path: string, asked: string, name: string): Spelling {
  const isIndex = name === 'index.html' || name.endsWith('/index.html');
  if (asked === name) return isIndex ? '/b/index.html' : '/a.html';
  // Asked for as `/b/index`, an index file is a page like any other.
  const stem = isIndex && !name.startsWith(`${asked.replace(/\/$/, '')}.html`) ? '/b' : '/a';
  return path.endsWith('/') ? `${stem}/` : stem;
}

function respell(url: Url, from: Spelling, to: Spelling): Url {
  const [oldEnding, newEnding] = [from.slice('/a'.length), to.slice('/a'.length)];
  return withPath(url, url.path.slice(0, url.path.length - oldEnding.length) + newEnding);
}
