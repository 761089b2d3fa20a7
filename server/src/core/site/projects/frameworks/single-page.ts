/** Apps that one HTML file starts, and whose routes are code: React, Vue and Angular. */
import { isWithin, join, nameUnder, type Uri } from '../../../../base/uri';
import { asString, field } from '../../../text/untyped';
import { readAppRoutes } from '../app-routes';
import { Config, scriptNames } from '../config';
import type { App, ProjectSource } from '../framework';
import { joinPaths, unknownRoute, unreadRoutes, withoutBase, type Route } from '../route';
import type { Router } from '../route-trees';

/** What a bundler's config says. `shell` is the HTML file that starts the app. */
export type Build = Omit<App, 'routes'> & { readonly shell: Uri | undefined; readonly unread?: readonly Route[] };

const COPIES_PUBLIC_FOLDER = /^(?:vite|react-scripts|@vue\/cli-service)$/;
const PLUGINS_WITH_ROUTES = /pages|router|routes|-mpa/;

export async function readReactApp(source: ProjectSource): Promise<App> {
  const version = source.packages.get('react-router-dom') ?? source.packages.get('react-router') ?? '';
  const app = await readApp(source, await bundledBy(source), /^\D*[1-5]\b/.test(version) ? 'react-5' : 'react');
  return { ...app, ignoresCase: true };
}

export async function readVueApp(source: ProjectSource): Promise<App> {
  return { ...(await readApp(source, await bundledBy(source), 'vue')), ignoresCase: true };
}

/** An app whose router, if it has one, is not one that is read. */
export async function readOtherApp(source: ProjectSource): Promise<App> {
  const app = await readApp(source, await bundledBy(source));
  return { ...app, isUnread: [...source.packages.keys()].some((name) => /rout|wouter/.test(name)) };
}

export async function readApp(
  source: ProjectSource,
  { shell, unread = [], ...build }: Build,
  router?: Router,
): Promise<App> {
  const at = { uri: shell ?? join(source.root, 'package.json'), line: 0 };
  const found = router && (await readAppRoutes(source, build.publicFolder, router));
  const routes = found?.routes ?? [{ path: '/', at }, unreadRoutes(at, 'starts an app whose routes were not found')];

  // The bundler's base is where the files are, and the router's is where the routes are.
  const basename = found?.basename?.replace(/^\.\/?/, '') ?? '';
  const placed = (path: string): string =>
    path.startsWith('/') ? withoutBase(joinPaths(basename, path), build.basePath) : path;
  return {
    ...build,
    routes: [
      ...routes.map(({ redirect, ...route }) => ({
        ...route,
        path: placed(route.path),
        redirect: redirect && { ...redirect, to: placed(redirect.to) },
      })),
      ...unread,
      unknownRoute('/', at, 'is served there, and no route matches'),
      ...(await otherPagesOf(source, build.publicFolder)),
      ...(shell ? [] : [unreadRoutes(at, 'is of an app with no index.html, so a server may have routes too')]),
    ],
    isSinglePage: true,
    hashRouting: found?.hashRouting,
    // Create React App and Vue CLI keep the template of their shell in the public folder.
    copies: (uri) => uri !== shell && (build.copies?.(uri) ?? isWithin(build.publicFolder, uri)),
  };
}

async function bundledBy({ root, files, evaluator, manifest, packages }: ProjectSource): Promise<Build> {
  const vite = await Config.in(evaluator, await files.first(root, scriptNames('vite.config')));
  const vueCli = await Config.in(evaluator, await files.first(root, scriptNames('vue.config')));
  const top = (await vite.folder(root, 'root')) ?? root;
  const written = await vite.get('publicDir');
  const homepage = asString(field(manifest, 'homepage'));
  const base =
    (await vite.string('base')) ??
    (await vueCli.string('publicPath')) ??
    (packages.has('react-scripts') ? homepage : '');
  const plugins = await vite.plugins('plugins');
  const shell = await files.first(top, ['index.html', 'public/index.html', 'src/index.html']);
  const copiesPublicFolder = shell && [...packages.keys()].some((name) => COPIES_PUBLIC_FOLDER.test(name));
  return {
    // What another bundler copies is up to its config.
    mayPublish: () => !copiesPublicFolder,
    publicFolder: (await vite.folder(written?.kind === 'call' ? root : top, 'publicDir')) ?? join(top, 'public'),
    basePath: /^(?:\w+:\/\/[^/]*)?(\/.*)/.exec(base ?? '')?.[1],
    shell,
    sitemapMaker: plugins.find(({ name }) => name.includes('sitemap'))?.at,
    unread: plugins.flatMap(({ name, at }) =>
      PLUGINS_WITH_ROUTES.test(name) ? unreadRoutes(at, `has a plugin that may add routes, ${name}`) : [],
    ),
  };
}

/** A bundler can be told to build more HTML files than the one that starts the app. */
async function otherPagesOf({ root, files }: ProjectSource, publicFolder: Uri): Promise<Route[]> {
  const skips = (name: string): boolean =>
    /^(?:\.|src$|dist$|build$)|\/.*\//.test(name) || name === nameUnder(root, publicFolder);
  const names = (await files.namesIn(root, skips)).filter((name) => name.endsWith('.html'));
  return names.flatMap((name) =>
    [name, name.replace(/(?:(?<=^|\/)index)?\.html$/, '')].flatMap((path) =>
      path ? unknownRoute(joinPaths(path), { uri: join(root, name), line: 0 }, 'may be built as a page') : [],
    ),
  );
}
