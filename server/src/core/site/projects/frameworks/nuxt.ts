import { join, type Uri } from '../../../../base/uri';
import { isAbsent, isTruthy, stringOf, whereIs } from '../code/values';
import { Config, scriptNames } from '../config';
import { CONVENTIONS, readFileRoutes } from '../file-routes';
import type { App, ProjectSource } from '../framework';
import { withMiddleware } from '../middleware';
import { EVERY_PATH, joinPaths, patternOf, redirectRoute, unknownRoute, unreadRoutes, type Route } from '../route';

const WITHOUT_ROUTES =
  /^@nuxt\/|^@vueuse\/|sitemap|seo|robots|pinia|tailwind|unocss|icon|font|color-mode|image|eslint|stylelint|gtag|gtm|analytics|pwa|axios|vuetify|primevue|shadcn|swiper|sanity|supabase|security|schema-org|motion|aos/;

export async function readNuxt(source: ProjectSource): Promise<App> {
  const { root, files, evaluator, names, packages } = source;
  const uri = await files.first(root, scriptNames('nuxt.config'));
  const at = { uri: uri ?? join(root, 'package.json'), line: 0 };
  const config = await Config.in(evaluator, uri);
  const hasAppFolder = (await files.firstFolder(root, ['app/pages'])) ?? (await files.first(root, ['app/app.vue']));
  const src = (await config.folder(root, 'srcDir')) ?? (hasAppFolder ? join(root, 'app') : root);
  const isNuxt2 = /^\D*[12]\./.test(packages.get('nuxt') ?? '');
  const folder = (await config.folder(src, 'dir', 'pages')) ?? join(src, 'pages');
  const pages = await readFileRoutes(files, folder, CONVENTIONS.nuxt, isNuxt2 ? inBrackets : undefined);
  const options = await files.first(src, scriptNames('router.options', 'app/router.options'));
  const hasOwnRoutes = options && /\broutes\b|hashMode/.test((await files.text(options)) ?? '');
  let routes: readonly Route[] = [
    ...(await withRouteRules(await withPageMeta(pages, source), config)),
    ...(await readFileRoutes(files, join(root, 'server/routes'), CONVENTIONS.nuxtServer)),
    ...(names.has('server') ? [unknownRoute('/api/*', at, 'may answer it as an endpoint')] : []),
    // With no pages, app.vue is shown at every URL.
    ...(pages.length === 0 ? [{ path: '/', at }, unreadRoutes(at)] : []),
    ...(names.has('layers') ? [unreadRoutes(at)] : []),
    ...(hasOwnRoutes ? [unreadRoutes({ uri: options, line: 0 })] : []),
    ...(await config.unknownByPlugins('modules', WITHOUT_ROUTES)),
    ...(await config.unknownByPlugins('buildModules', WITHOUT_ROUTES)),
  ];
  for (const option of [
    'extends',
    'hooks.pages:extend',
    'router.extendRoutes',
    'content.documentDriven',
    'serverMiddleware',
  ])
    routes = [...routes, ...(await config.unknownIfSet(...option.split('.')))];
  for (const each of await codeThatSeesEveryRequest(source, src))
    routes = await withMiddleware(routes, evaluator, each);
  return {
    routes,
    publicFolder:
      (await config.folder(root, 'dir', 'public')) ?? (isNuxt2 ? join(src, 'static') : join(root, 'public')),
    address: await config.string('site', 'url'),
    basePath: (await config.string('app', 'baseURL')) ?? (await config.string('router', 'base')),
    ignoresCase: true,
    writesHtml: true,
    sitemapMaker: (await config.plugins('modules')).find(({ name }) => /sitemap|^@nuxtjs\/seo/.test(name))?.at,
    robotsMaker: (await config.plugins('modules')).find(({ name }) => /robots|^@nuxtjs\/seo/.test(name))?.at,
  };
}

/** Nuxt 2 writes `_id` for an optional parameter, and `_` for the rest of a path. */
function inBrackets(name: string): string {
  return name.replace(/(?<=^|\/)_(\w*)/g, (_, label: string) => (label ? `[${label}]` : '[...rest]'));
}

/** `definePageMeta` can give a page another path, or more of them. */
async function withPageMeta(pages: readonly Route[], { files }: ProjectSource): Promise<Route[]> {
  const routes: Route[] = [];
  for (const page of pages) {
    const meta = /definePageMeta\(([^]*?)\}\s*\)/.exec((await files.text(page.at.uri)) ?? '')?.[1] ?? '';
    const options = [...meta.matchAll(/\b(path|alias|redirect)\s*:\s*(\[[^\]]*|[^,\n]*)/g)];
    if (!options.some(([, name]) => name !== 'alias')) routes.push(page);
    for (const [, name, value = ''] of options) {
      const paths = Array.from(value.matchAll(/['"](\/[^'"]*)/g), ([, path = '']) => joinPaths(path));
      if (name === 'redirect') routes.push(redirectRoute(page.path, page.at, paths[0], 302));
      else if (paths.length === 0) routes.push(unreadRoutes(page.at));
      else
        routes.push(
          ...paths.map((path) =>
            name === 'path' ? { ...page, path } : unknownRoute(path, page.at, 'has it as an alias'),
          ),
        );
    }
  }
  return routes;
}

async function withRouteRules(pages: readonly Route[], config: Config): Promise<readonly Route[]> {
  const { evaluator } = config;
  let routes = pages;
  for (const rules of [await config.get('routeRules'), await config.get('nitro', 'routeRules')]) {
    if (rules && (rules.kind !== 'object' || rules.isOpen)) routes = [...routes, unreadRoutes(whereIs(rules))];
    for (const [written, rule] of rules?.kind === 'object' ? rules.properties : []) {
      const [path, at] = [joinPaths(written), whereIs(rule)];
      const redirect = await evaluator.get(rule, 'redirect');
      const status = await evaluator.get(redirect, 'statusCode');
      const to = config.isChosen ? undefined : (stringOf(redirect) ?? (await evaluator.string(redirect, 'to')));
      if (!isAbsent(redirect))
        routes = [
          ...routes,
          redirectRoute(path, at, to, status.kind === 'literal' && status.value ? Number(status.value) : 307),
        ];
      if (!isAbsent(await evaluator.get(rule, 'proxy')))
        routes = [...routes, unknownRoute(path, at, 'passes it to another server')];
      const robots = await evaluator.get(rule, 'robots');
      const pattern = patternOf(path);
      const privateBecause = 'is hidden from robots by routeRules';
      if (!isAbsent(robots) && isTruthy(robots) === false && path !== EVERY_PATH)
        routes = routes.map((route) => (pattern.test(route.path) ? { ...route, privateBecause } : route));
    }
  }
  return routes;
}

async function codeThatSeesEveryRequest({ root, files }: ProjectSource, src: Uri): Promise<Uri[]> {
  return [
    ...(await files.tree.filesIn(join(root, 'server/middleware'), () => true)),
    ...(await files.tree.filesIn(join(src, 'middleware'), (name) => name.includes('.global.'))),
  ];
}
