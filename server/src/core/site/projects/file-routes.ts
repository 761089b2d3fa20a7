/** Routes that are files: the one table of conventions, and its reader. */
import { foldersOf, join, type Uri } from '../../../base/uri';
import { readPageCode, withLayouts, type PageCode } from './page-code';
import { isGuardName } from './privacy';
import { hasParameters, joinPaths, unknownRoute, type Route } from './route';
import type { SourceFiles } from './source-files';

export interface Convention {
  /** A page's file, by its name below the folder of routes. The first group is the page's path. */
  readonly page: RegExp;
  /** Matches as `page` does, for a file that answers with data. */
  readonly endpoint?: RegExp;
  /** Matches as `page` does, for a file that wraps the pages at and below its path. */
  readonly layout?: RegExp;
  /** A name that makes no route, nor does anything below it. */
  readonly ignored?: RegExp;
  /** A folder's name that is left out of the URL. */
  readonly group?: RegExp;
  /** Whether `[...rest]` matches where nothing follows too. */
  readonly restMayBeEmpty: boolean;
}

export const CONVENTIONS = {
  nextApp: {
    page: /^(.*\/|)page\.(?:[jt]sx?|mdx?)$/,
    endpoint: /^(.*\/|)route\.\w+$/,
    layout: /^(.*\/|)(?:layout|template)\.[jt]sx?$/,
    // `(.)photo` intercepts a click on a link, and answers no request.
    ignored: /^_|^\(\.+\)/,
    group: /^\(.*\)$|^@/,
    restMayBeEmpty: false,
  },
  nextPages: {
    page: /^(?!api\/|_(?:app|document|error|middleware|meta)\.)(.*?)(?:(?<=^|\/)index)?(?<!\.d|\.xml|\.txt)\.(?:[jt]sx?|mdx?)$/,
    endpoint: /^(api\/.*?|.*\.(?:xml|txt))(?:\/index)?\.[jt]sx?$/,
    restMayBeEmpty: false,
  },
  svelteKit: {
    page: /^(.*\/|)\+page(?:@[^/]*|\.server)?\.\w+$/,
    endpoint: /^(.*\/|)\+server\.\w+$/,
    layout: /^(.*\/|)\+layout(?:@[^/]*|\.server)?\.\w+$/,
    group: /^\(.*\)$/,
    restMayBeEmpty: true,
  },
  astro: {
    page: /^(.*?)(?:(?<=^|\/)index)?\.(?:astro|mdx?|markdown|html)$/,
    endpoint: /^(.*?)(?:(?<=^|\/)index)?\.[jt]s$/,
    ignored: /^_|^\.(?!well-known$)/,
    restMayBeEmpty: true,
  },
  nuxt: {
    page: /^(.*?)(?:(?<=^|\/)index)?(?:\.client|\.server)?(?<!\.d|\.test|\.spec|\.stories)\.(?:vue|m?[jt]sx?)$/,
    layout: /^(.*)\.vue$/,
    ignored: /^[-.]/,
    group: /^\(.*\)$/,
    restMayBeEmpty: true,
  },
  nuxtServer: {
    page: /(?!)/,
    endpoint: /^(.*?)(?:(?<=^|\/)index)?(?:\.get)?\.m?[jt]s$/,
    group: /^\(.*\)$/,
    restMayBeEmpty: true,
  },
} satisfies Record<string, Convention>;

/** `rename` gives the name by which the convention is to know a file, or `undefined` to pass it over. */
export async function readFileRoutes(
  files: SourceFiles,
  folder: Uri | undefined,
  convention: Convention,
  rename = (name: string): string | undefined => name,
): Promise<Route[]> {
  if (!folder) return [];
  const names = (await files.namesIn(folder)).filter(
    (name) => !name.split('/').some((each) => convention.ignored?.test(each)),
  );
  const filesBy = (pattern: RegExp | undefined): Map<string, [Uri, ...Uri[]]> => {
    const found = new Map<string, [Uri, ...Uri[]]>();
    for (const name of names) {
      const key = pattern?.exec(rename(name) ?? '/')?.[1]?.replace(/\/$/, '');
      if (key !== undefined) found.set(key, [join(folder, name), ...(found.get(key) ?? [])]);
    }
    return found;
  };
  const [pages, layouts] = [filesBy(convention.page), filesBy(convention.layout)];
  const sources = await files.readAll([...pages.values(), ...layouts.values()].flat(), readPageCode);
  const sourcesOf = (uris: readonly Uri[] = []): PageCode[] => uris.flatMap((uri) => sources.get(uri) ?? []);

  const routes: Route[] = [];
  for (const [name, uris] of pages) {
    // SvelteKit keeps a page's markup and its `load` in files side by side.
    const file = uris.find((uri) => !/\.[jt]s$/.test(uri)) ?? uris[0];
    const own = sourcesOf(uris);
    if (own.some(({ isNotFound }) => isNotFound)) continue;
    const around = [name, ...foldersOf(name), ''].flatMap((each) => layouts.get(each) ?? []);
    const page = { ...own[0], redirect: own.find(({ redirect }) => redirect)?.redirect };
    const facts = withLayouts(page, [...own.slice(1), ...sourcesOf(around.filter((uri) => uri !== file))]);
    const group = name.split('/').find((each) => convention.group?.test(each) && isGuardName(each));
    const privateBecause = facts.privateBecause ?? (group && `is in the group ${group}`);
    routes.push({ ...facts, privateBecause, path: pathOfName(name, convention), at: { uri: file, line: 0 }, file });
  }
  for (const [name, [uri]] of filesBy(convention.endpoint))
    routes.push(unknownRoute(pathOfName(name, convention), { uri, line: 0 }, 'answers it as an endpoint'));
  return routes;
}

/** `(shop)/p/[id]` gives `/p/:id`. */
export function pathOfName(name: string, { group, restMayBeEmpty }: Convention): string {
  const segments = name.split('/').filter((each) => !group?.test(each));
  return joinPaths(
    ...segments.map((segment) => {
      const spelt = segment
        .replace(/^%5F/i, '_')
        .replace(/\[[xu]\+([\da-f]{2,5})\]/g, (_, code: string) => String.fromCodePoint(parseInt(code, 16)))
        .replace(
          /\[(\[?)(\.{3})?([^\]=]*)[^\]]*\]+/g,
          (_, optional: string, rest: string | undefined, label: string) => {
            const modifier = rest ? (optional || restMayBeEmpty ? '*' : '+') : optional && '?';
            return `:${label.replace(/\W/g, '_') || '_'}${modifier}`;
          },
        );
      return hasParameters(spelt) ? spelt : spelt.normalize();
    }),
  );
}
