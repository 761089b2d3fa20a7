/** What every framework's reader gives: routes in one spelling. */
import type { Uri } from '../../../base/uri';
import type { LineInFile } from '../resolution';

export interface Route extends PageFacts {
  /** Below the base path, with no final slash: `/blog/:slug`, `/:lang?/about`, `/docs/:rest*` or `/docs/*`. */
  readonly path: string;
  /** Where it is declared. */
  readonly at: LineInFile;
  /** The file that holds this page and no other, if there is one. */
  readonly file?: Uri | undefined;
  /** Why the URLs that match are neither pages nor missing. Worded to follow its file and line: "has a syntax error". */
  readonly unknownBecause?: string | undefined;
  /** It stands for routes that were not read, so a list of the pages may lack some. */
  readonly isUnread?: boolean;
}

/** What the source of a page, or of a layout around it, says. */
export interface PageFacts {
  readonly noindex?: LineInFile | undefined;
  readonly redirect?: RouteRedirect | undefined;
  /** Why it is not for search engines. Worded to follow its path: "is behind AuthGuard". */
  readonly privateBecause?: string | undefined;
}

export interface RouteRedirect {
  /** A URL, or a path below the base path. It may hold the route's parameters. */
  readonly to: string;
  /** Absent where a script in the browser redirects. */
  readonly status?: number | undefined;
  readonly at: LineInFile;
}

export const EVERY_PATH = '/*';

export function unknownRoute(path: string, at: LineInFile, unknownBecause: string): Route {
  return { path, at, unknownBecause };
}

/** Stands for routes that were not read, and may be anywhere at or below `folder`. No URL there is then missing. */
export function unreadRoutes(
  at: LineInFile,
  because = 'has routes that cannot be read without running it',
  folder = '',
): Route {
  return { ...unknownRoute(joinPaths(folder, '*'), at, because), isUnread: true };
}

/** A redirect whose target cannot be read may still be one. */
export function redirectRoute(path: string, at: LineInFile, to: string | undefined, status?: number): Route {
  return to === undefined ? unknownRoute(path, at, 'may redirect it') : { path, at, redirect: { to, status, at } };
}

export function joinPaths(...parts: readonly string[]): string {
  return `/${parts.flatMap((part) => part.split('/').filter(Boolean)).join('/')}`;
}

export function withoutBase(path: string, basePath = ''): string {
  const base = joinPaths(basePath);
  return `${path}/`.startsWith(`${base}/`) ? joinPaths(path.slice(base.length)) : path;
}

export function hasParameters(path: string): boolean {
  return /[:*?(]/.test(path);
}

/** Matches every path that a route does. A parameter's own regular expression is not run, so it may match more. */
export function patternOf(path: string, flags = ''): RegExp {
  const escape = (text: string): string => text.replace(/[^\w/-]/g, '\\$&');
  const plain = path.replace(/(:\w+)?\((.*?)\)(?![^(]*\))/g, (_, name: string | undefined, expression: string) => {
    const spansSegments = /\.[*+]|\//.test(expression);
    return (name ?? ':_') + (spansSegments ? '*' : '');
  });
  const parts = plain.split('/').filter(Boolean);
  const sources = parts.map((part) => {
    const [start = ''] = part.split(/[:*?(]/);
    if (start === part) return `/${escape(part)}`;
    if (/[*+]/.test(part)) return start || /^:\w+\+$/.test(part) ? `/(${escape(start)}.*)` : '(?:/(.*))?';
    const segment = `/(${escape(start)}[^/]*)`;
    return part.endsWith('?') ? `(?:${segment})?` : segment;
  });
  // The home page is matched as the empty path, so that no parameter takes it.
  return new RegExp(`^${sources.join('')}$`, flags);
}

export function parametersOf(path: string): string[] {
  return path.split('/').filter(hasParameters);
}

/** `target` with the values that the parameters of `path` took. `undefined` unless each is a whole, named segment. */
export function filledIn(target: string, path: string, values: readonly string[]): string | undefined {
  const parameters = parametersOf(path);
  if (!parameters.every((each) => /^:\w+[*+]?$/.test(each))) return undefined;
  const byName = new Map(parameters.map((each, index) => [each.replace(/[*+]$/, ''), values[index]]));
  const filled = target.replace(/(:[a-z_]\w*)[*+]?/gi, (written, name: string) => byName.get(name) ?? written);
  return /\/[:*]/.test(filled) ? undefined : filled;
}
