/** The one kind of pattern in every setting and flag: `exclude`, `routes`, `pages`, `ignoreFiles` and `--drop`. */
import picomatch from 'picomatch/posix';
import { remember } from '../../base/memo';
import { WildcardIndex } from './wildcard-index';

interface Glob {
  readonly written: string;
  readonly order: number;
  /** It starts with `!`. */
  readonly isException: boolean;
  /** Absent for a literal, which a lookup has matched already. */
  readonly matchesPath?: (path: string) => boolean;
  readonly matchesQuery: ((query: string) => boolean) | undefined;
}

const ESCAPE = /\\([()[\]{}!?])/g;
const SPECIAL = /[*?[{(\\]/;
/** From the first class, brace, group, escape or `?` of a glob to its last. */
const BEYOND_STARS = /\/?(?:[?[{(\\]|[+@!]\()(?:.*[?+\]})\\])?\/?/s;
/** Anywhere else, a `?` stands for one character. */
const WITH_QUERY = /^(.*?)\\?\?(\*|[^/]*=.*)$/s;

/**
 * A list of globs. A folder's name stands for all that is in it, `!` makes an exception, and the last glob that matches
 * decides. `shop?colour=*` also asks for a parameter of the query. A path is tried only on the globs that it may fit.
 */
export class Globs {
  private readonly literals = new Map<string, Glob[]>();
  private readonly wildcards = new WildcardIndex<Glob>();
  private readonly unused = new Set<string>();
  readonly isEmpty: boolean;

  constructor(patterns: readonly string[]) {
    this.isEmpty = patterns.length === 0;
    patterns.forEach((written, order) => this.add(written, order));
  }

  /** True if a glob matches, false if an exception does, and `undefined` if none speaks of the path. */
  decide(path: string, query = ''): boolean | undefined {
    if (this.isEmpty) return undefined;
    const candidates = this.wildcards.search(path);
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      candidates.push(...(this.literals.get(path.slice(0, end)) ?? []));
    }
    let last: Glob | undefined;
    for (const glob of candidates) {
      if (glob.matchesQuery?.(query) === false || glob.matchesPath?.(path) === false) continue;
      this.unused.delete(glob.written);
      if (!last || glob.order > last.order) last = glob;
    }
    return last && !last.isException;
  }

  /** The globs, but for exceptions, that have matched no path so far. */
  unmatched(): string[] {
    return [...this.unused];
  }

  private add(written: string, order: number): void {
    const isException = isExceptionGlob(written);
    const whole = written.slice(Number(isException));
    const [, beforeQuery = whole, query] = WITH_QUERY.exec(whole) ?? [];
    const pattern = cleanGlob(beforeQuery).replace(/(?<=.)\/\*\*$/, '');
    const glob = { written, order, isException, matchesQuery: query === undefined ? undefined : queryTest(query) };
    if (!isException) this.unused.add(written);

    // `**attachment_id=*` leaves its `?` out. A path may hold `=` too, so the glob stands for both.
    if (query === undefined && /^[^/]*=[^/]*$/.test(pattern)) {
      this.wildcards.add('*', { ...glob, matchesQuery: queryTest(pattern) });
    }
    if (!pattern) {
      if (query !== undefined) this.wildcards.add('*', glob);
    } else if (!SPECIAL.test(pattern.replace(ESCAPE, ''))) {
      remember(this.literals, pattern.replace(ESCAPE, '$1'), () => []).push(glob);
    } else {
      let compiled: ((path: string) => boolean) | undefined;
      const matchesPath = (path: string): boolean =>
        (compiled ??= picomatch([pattern, `${pattern}/**`], { dot: true }))(path);
      // The index knows only `*`, so it gets a pattern that matches all that the glob does, and maybe more.
      const wider = pattern.replace(BEYOND_STARS, '*').replace(/\/?\*{2,}\/?/g, '*');
      this.wildcards.add(`${wider}*`, { ...glob, matchesPath });
    }
  }
}

/** Each parameter of the pattern has to match one of the query, in any order. */
function queryTest(pattern: string): (query: string) => boolean {
  const wanted = new Set(pattern.split('&'));
  const index = new WildcardIndex<string>();
  for (const parameter of wanted) index.add(parameter, parameter);
  return (query) =>
    query !== '' && new Set(query.split('&').flatMap((each) => index.search(each))).size === wanted.size;
}

export function isExceptionGlob(glob: string): boolean {
  return /^!(?!\()/.test(glob);
}

/** With no slash at either end. A backslash is a slash too, as on Windows, unless it escapes a bracket. */
export function cleanGlob(glob: string): string {
  return glob.replace(/\\(?![()[\]{}!?])/g, '/').replace(/^\.?\/|\/$/g, '');
}

/** The glob that matches just this path. */
export function literalGlob(path: string): string {
  return path.replace(/[()[\]{}!?]/g, '\\$&');
}
