/** Puts the route trees of a single-page app together. */
import { basename, dirname, join, type Uri } from '../../../base/uri';
import type { LineInFile } from '../resolution';
import { specifiersIn } from './code/imports';
import { isScriptName } from './code/syntax';
import { contains, whereIs, type Code } from './code/values';
import type { ProjectSource } from './framework';
import { unknownRoute, unreadRoutes, type Route } from './route';
import { TreeReader, type Router } from './route-trees';
import { RouterUses } from './router-uses';

export interface AppRoutes {
  readonly routes: readonly Route[];
  /** The path that the router puts before each route, where it is a literal. */
  readonly basename: string | undefined;
  readonly hashRouting?: LineInFile;
}

const NOT_THE_APP =
  /(?:^|\/)(?:\.[^/]*|e2e|cypress|__\w+__)$|^(?:dist|build|out|coverage|vendor|android|ios|tests?|docs)$/;
const NOT_SOURCE = /\.(?:test|spec|stories|cy|d|min)\.\w+$/;
const STARTS_APP = /createRoot|ReactDOM\.|createApp|bootstrap|SSG\(/;

/** `undefined` if no file gives the router any routes. */
export async function readAppRoutes(
  source: ProjectSource,
  publicFolder: Uri,
  router: Router,
): Promise<AppRoutes | undefined> {
  const uris = await sourceFilesOf(source, publicFolder);
  const uses = await RouterUses.in(uris, source.evaluator);
  const { trees, parts, unknown, histories, basename } = uses;
  const [first] = [...trees, ...parts];
  if (!first) return unknown.length > 0 ? { routes: unknown, basename } : undefined;
  const at = whereIs(first);
  // What follows `#` never reaches a server, and search engines ignore it.
  if (histories.has('hash'))
    return {
      routes: [{ path: '/', at }, ...(histories.has('path') ? [unreadRoutes(at)] : [])],
      basename,
      hashRouting: at,
    };
  const routes = await routesOf(uses, router, source, uris);
  const hasNoTree = trees.length === 0 && router !== 'react-5';
  return { routes: [...routes, ...unknown, ...(hasNoTree ? [unreadRoutes(at)] : [])], basename };
}

async function routesOf(
  { trees, parts }: RouterUses,
  router: Router,
  source: ProjectSource,
  uris: readonly Uri[],
): Promise<Route[]> {
  const loose = parts.filter((part) => !trees.some((tree) => contains(tree, part)));
  // React Router 5 needs nothing around a `<Route>`.
  const whole = router === 'react-5' ? [...trees, ...loose] : trees;
  const reader = new TreeReader(source.evaluator, router, whole);
  const read = new Map<Code, Route[]>();
  for (const tree of [...trees, ...loose]) if (!reader.nested.has(tree.node)) read.set(tree, await reader.read(tree));
  const tops = [...read].filter(([tree]) => !reader.nested.has(tree.node));
  if (tops.length === 0) return trees.map((tree) => unreadRoutes(whereIs(tree)));

  const hasOpenCatchAll = (routes: readonly Route[]): boolean =>
    routes.some(({ path, unknownBecause }) => path.endsWith('/*') && !unknownBecause);
  const isAnyOpen = router === 'react' && tops.some(([, routes]) => hasOpenCatchAll(routes));
  const all: Route[][] = [];
  for (const [tree, routes] of tops) {
    // A catch-all may show these routes below its own path, by a way that was not followed.
    const mayBeNested = isAnyOpen && tree.node.type === 'JSXElement' && !hasOpenCatchAll(routes);
    const isInUse = whole.includes(tree) && (tops.length === 1 || (await isImported(tree, source, uris)));
    const doubt = ({ path, at }: Route): Route => unknownRoute(path, at, 'has a route that may not be in use');
    all.push(isInUse && !mayBeNested ? routes : routes.map(doubt));
  }
  return all.flat();
}

/** The app's source files, without tests, builds and nested packages. */
async function sourceFilesOf({ root, files }: ProjectSource, publicFolder: Uri): Promise<Uri[]> {
  const skips = async (name: string): Promise<boolean> =>
    NOT_THE_APP.test(name) ||
    (!/^src(?:\/|$)/.test(name) &&
      (join(root, name) === publicFolder || (await files.tree.hasFile(root, `${name}/package.json`))));
  const names = await files.namesIn(root, skips);
  return names.flatMap((name) =>
    (isScriptName(name) || name.endsWith('.vue')) && !NOT_SOURCE.test(name) ? join(root, name) : [],
  );
}

/** A copy such as `App.old.tsx` has routes too, and nothing imports it. */
async function isImported({ scope: { file } }: Code, { files }: ProjectSource, uris: readonly Uri[]): Promise<boolean> {
  if (STARTS_APP.test(file.text)) return true;
  const stemOf = (path: string): string => path.replace(/\/$|\.[jt]sx?$/, '').replace(/.*[/@]/, '');
  const stem = stemOf(basename(file.uri));
  const names = stem === 'index' ? [stem, basename(dirname(file.uri))] : [stem];
  for (const uri of uris)
    if ((await files.read(uri, specifiersIn)).some((each) => names.includes(stemOf(each)))) return true;
  return false;
}
