import { join } from '../../../../base/uri';
import { stringOf, whereIs } from '../code/values';
import { Config, scriptNames } from '../config';
import { CONVENTIONS, pathOfName, readFileRoutes } from '../file-routes';
import type { App, ProjectSource } from '../framework';
import { withMiddleware } from '../middleware';
import { redirectRoute, unreadRoutes, type Route } from '../route';

const WITHOUT_ROUTES =
  /^@astrojs\/(?!starlight)|sitemap|robots|icon|compress|tailwind|unocss|font|pagefind|expressive-code|sentry|pwa/;

export async function readAstro({ root, files, evaluator }: ProjectSource): Promise<App> {
  const config = await Config.in(evaluator, await files.first(root, scriptNames('astro.config')));
  const src = (await config.folder(root, 'srcDir')) ?? join(root, 'src');
  const fetchFile = await files.first(src, scriptNames((await config.string('fetchFile')) ?? 'fetch'));
  const routes = [
    ...(await readFileRoutes(files, join(src, 'pages'), CONVENTIONS.astro)),
    ...(await redirectsIn(config)),
    ...(await config.unknownByPlugins('integrations', WITHOUT_ROUTES)),
    ...(await config.unknownIfSet('i18n', 'fallback')),
    ...(fetchFile ? [unreadRoutes({ uri: fetchFile, line: 0 })] : []),
  ];
  const slash = await config.string('trailingSlash');
  const writesFolders = ((await config.string('build', 'format')) ?? 'directory') === 'directory';
  return {
    routes: await withMiddleware(
      routes,
      evaluator,
      await files.first(src, scriptNames('middleware', 'middleware/index')),
    ),
    publicFolder: (await config.folder(root, 'publicDir')) ?? join(root, 'public'),
    address: await config.string('site'),
    basePath: await config.string('base'),
    trailingSlash: slash === 'always' || slash === 'never' ? slash === 'always' : undefined,
    prefersSlash: writesFolders,
    writesHtml: true,
    sitemapMaker: (await config.plugins('integrations')).find(({ name }) => name.includes('sitemap'))?.at,
    robotsMaker: (await config.plugins('integrations')).find(({ name }) => name.includes('robots'))?.at,
  };
}

async function redirectsIn(config: Config): Promise<Route[]> {
  const redirects = await config.get('redirects');
  if (!redirects) return [];
  if (redirects.kind !== 'object' || redirects.isOpen) return [unreadRoutes(whereIs(redirects))];
  const routes: Route[] = [];
  for (const from of redirects.properties.keys()) {
    const rule = await config.evaluator.get(redirects, from);
    const to = stringOf(rule) ?? (await config.evaluator.string(rule, 'destination'));
    const status = await config.evaluator.get(rule, 'status');
    const target = to?.includes('[') ? pathOfName(to, CONVENTIONS.astro) : to;
    const code = status.kind === 'literal' && typeof status.value === 'number' ? status.value : 301;
    routes.push(
      redirectRoute(pathOfName(from, CONVENTIONS.astro), whereIs(rule), config.isChosen ? undefined : target, code),
    );
  }
  return routes;
}
