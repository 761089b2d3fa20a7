import { isWithin, join, type Uri } from '../../../../base/uri';
import { isAbsent, stringOf, whereIs, type Value } from '../code/values';
import { Config, packageOf, scriptNames } from '../config';
import { CONVENTIONS, pathOfName, readFileRoutes } from '../file-routes';
import type { App, ProjectSource } from '../framework';
import { withMiddleware } from '../middleware';
import { EVERY_PATH, joinPaths, redirectRoute, unknownRoute, unreadRoutes, type Route } from '../route';
import type { SourceFiles } from '../source-files';

const PLUGINS_WITH_ROUTES = /nextra|translate|microfrontends|federation/;
/** Its groups are the path without the extension, and the extension. */
const METADATA_IMAGE = /^((?:.*\/)?(?:favicon|icon|apple-icon|opengraph-image|twitter-image)\d?)\.(\w+)$/;

export async function readNext(source: ProjectSource): Promise<App> {
  const { root, files, evaluator } = source;
  const config = await Config.in(evaluator, await files.first(root, scriptNames('next.config')));
  const app = await files.firstFolder(root, ['app', 'src/app']);
  const pages = await files.firstFolder(root, ['pages', 'src/pages']);
  const rename = await withoutPageExtension(config);
  const routes = [
    ...(await readFileRoutes(files, app, CONVENTIONS.nextApp, rename)),
    ...(await metadataImages(files, app)),
    ...(await inEachLocale(await readFileRoutes(files, pages, CONVENTIONS.nextPages, rename), config)),
    ...(await redirectsIn(config)),
    ...(await rewritesIn(config)),
    ...(await config.unknownIfSet('exportPathMap')),
    ...config.wrappers.flatMap((each) =>
      PLUGINS_WITH_ROUTES.test(packageOf(each)) ? unreadRoutes(whereIs(each)) : [],
    ),
  ];
  const isExported = (await config.get('output')) !== undefined && (await config.string('output')) !== 'standalone';
  const slash = await config.get('trailingSlash');
  const isSlashKnown = !slash || (slash.kind === 'literal' && !config.isChosen);
  const middleware = await files.first(root, [
    ...scriptNames('middleware', 'proxy', 'src/middleware', 'src/proxy'),
    'proxy.go',
    'src/proxy.go',
  ]);
  const maker = app && (await files.first(app, scriptNames('sitemap')));
  const robots = app && (await files.first(app, [...scriptNames('robots'), 'robots.txt']));

  return {
    routes: await withMiddleware(routes, evaluator, middleware, await matchersOf(source, middleware)),
    publicFolder: join(root, 'public'),
    mayPublish: (uri) => app !== undefined && isWithin(app, uri) && uri.endsWith('/sitemap.xml'),
    basePath: await config.string('basePath'),
    trailingSlash: isSlashKnown ? await config.isOn('trailingSlash') : undefined,
    redirectsSlashes: isSlashKnown && !isExported && !(await config.get('skipTrailingSlashRedirect')),
    writesHtml: isExported || /next export/.test(JSON.stringify(source.manifest ?? '')),
    sitemapMaker: maker && { uri: maker, line: 0 },
    robotsMaker: robots && { uri: robots, line: 0 },
  };
}

/** Icons and preview images lie among the routes, as files or as code that draws one or several. */
async function metadataImages(files: SourceFiles, app: Uri | undefined): Promise<Route[]> {
  if (!app) return [];
  return (await files.namesIn(app)).flatMap((name) => {
    const [, stem, extension = ''] = METADATA_IMAGE.exec(name) ?? [];
    if (stem === undefined) return [];
    // In a group or a slot, Next.js adds a hash to the name.
    const endings = /[(@]/.test(stem) ? ['-*'] : /^[jt]sx?$/.test(extension) ? ['', '/:id'] : [`.${extension}`];
    const [path, at] = [pathOfName(stem, CONVENTIONS.nextApp), { uri: join(app, name), line: 0 }];
    return endings.map((ending) => unknownRoute(path + ending, at, 'answers it with an image'));
  });
}

/** With `pageExtensions: ['page.tsx']`, `about.page.tsx` is a page and `about.tsx` is none. */
async function withoutPageExtension(config: Config): Promise<((name: string) => string | undefined) | undefined> {
  const extensions = (await config.items('pageExtensions')).map(stringOf);
  if (extensions.length === 0 || extensions.includes(undefined)) return undefined;
  return (name) => {
    const extension = extensions.find((each = '') => name.endsWith(`.${each}`));
    return extension && name.slice(0, -extension.length) + extension.slice(extension.lastIndexOf('.') + 1);
  };
}

async function inEachLocale(routes: readonly Route[], config: Config): Promise<Route[]> {
  const usual = await config.string('i18n', 'defaultLocale');
  const hasDomains = (await config.get('i18n', 'domains')) !== undefined;
  const translated = (await config.items('i18n', 'locales')).flatMap((value) => {
    const locale = stringOf(value);
    const isListed = locale !== undefined && usual !== undefined && locale !== usual && !hasDomains;
    return routes.map((route) => {
      const path = joinPaths(locale ?? ':locale', route.path);
      return isListed ? { ...route, path } : unknownRoute(path, whereIs(value), 'may serve it in a locale');
    });
  });
  return [...routes, ...translated];
}

async function redirectsIn(config: Config): Promise<Route[]> {
  const isAlwaysThere = await config.certaintyOf('redirects');
  return readRules(config, await config.items('redirects'), async (rule, path, option) => {
    const [status, permanent] = [await option('statusCode'), await option('permanent')];
    const code = status.kind === 'literal' && typeof status.value === 'number' ? status.value : undefined;
    const isCertain = isAlwaysThere(rule) && isAbsent(await option('missing')) && isAbsent(await option('basePath'));
    const to = isCertain ? stringOf(await option('destination')) : undefined;
    return redirectRoute(
      path,
      whereIs(rule),
      to,
      code ?? (permanent.kind === 'literal' && permanent.value ? 308 : 307),
    );
  });
}

async function rewritesIn(config: Config): Promise<Route[]> {
  const rules: Value[] = [];
  for (const each of await config.items('rewrites')) {
    const stages = ['beforeFiles', 'afterFiles', 'fallback'];
    const isStaged = each.kind === 'object' && stages.some((stage) => each.properties.has(stage));
    if (!isStaged) rules.push(each);
    else for (const stage of stages) rules.push(...(await config.evaluator.items(each, stage)));
  }
  return readRules(
    config,
    rules,
    (rule, path) => Promise.resolve(unknownRoute(path, whereIs(rule), 'rewrites it')),
    true,
  );
}

async function readRules(
  { evaluator }: Config,
  rules: readonly Value[],
  read: (rule: Value, path: string, option: (name: string) => Promise<Value>) => Promise<Route>,
  withConditions = false,
): Promise<Route[]> {
  const routes: Route[] = [];
  for (const rule of rules) {
    const option = (name: string): Promise<Value> => evaluator.get(rule, name);
    const source = stringOf(await option('source'));
    if (source === undefined) routes.push(unreadRoutes(whereIs(rule), 'cannot be read without running it'));
    // What a rule `has` is a cookie, a header or another host, none of which a crawler of this site comes with.
    else if (withConditions || isAbsent(await option('has'))) routes.push(await read(rule, joinPaths(source), option));
  }
  return routes;
}

async function matchersOf({ evaluator }: ProjectSource, middleware: Uri | undefined): Promise<string[]> {
  const config = middleware && (await evaluator.export(middleware, 'config'));
  const matchers = config ? await evaluator.items(config, 'matcher') : [];
  return Promise.all(
    matchers.map(async (each) => stringOf(each) ?? (await evaluator.string(each, 'source')) ?? EVERY_PATH),
  );
}
