/** What a project does beside its framework: scripts that write pages or a sitemap, and a server of its own. */
import { splitLines } from '../../../base/lines';
import { lineNumberAt } from '../../../base/strings';
import { basename, dirname, join, resolvePath, type Uri } from '../../../base/uri';
import { asRecord, asString, field } from '../../text/untyped';
import type { LineInFile } from '../resolution';
import { scriptNames } from './config';
import type { App, ProjectSource } from './framework';
import { joinPaths, unknownRoute, unreadRoutes, type Route } from './route';

const SERVER_LIBRARY = /^(?:express|fastify|koa|hono)$/;
const SERVER_FILES = ['', 'src/', 'server/'].flatMap((folder) =>
  scriptNames(...['server', 'index', 'app', 'routes'].map((stem) => folder + stem)),
);
/** Where a server may lie, relative to an app that is not at the top of its repository. */
const SERVERS_BESIDE = ['..', '../server', '../backend'];
/** Where a step that copies a sitemap would be written. */
const BUILD_CONFIG =
  /^(?:package\.json|Dockerfile|Makefile|netlify\.toml|vercel\.json|gulpfile\..*|.*\.(?:sh|config\.[cm]?[jt]s))$/;

export async function withBuildSteps(app: App, source: ProjectSource): Promise<App> {
  if (app.isUnread) return app;
  const { root, files, manifest } = source;
  const scripts = Object.values(asRecord(field(manifest, 'scripts'))).flatMap((each) => asString(each) ?? []);
  const configs = await files.tree.filesIn(root, (name) => BUILD_CONFIG.test(name));
  const workflows = await files.tree.filesIn(join(root, '.github/workflows'), () => true);
  const programs = scripts
    .flatMap((script) => script.match(/[\w./-]+\.(?:[cm]?[jt]s|sh|py)\b/g) ?? [])
    .map((name) => resolvePath(root, name));
  const steps = await files.readAll([...configs, ...workflows, ...programs], asText);
  const copies = [...steps.values()].flatMap((text) =>
    splitLines(text).filter((line) => /\bcp\b|copy|\b(?:src|from):/i.test(line)),
  );
  const served = await serverRoutes(source);
  const endpoint = app.routes.find(({ path }) => /^\/sitemap[\w-]*\.xml$/.test(path));
  return {
    ...app,
    routes: [...app.routes, ...[...steps].flatMap(pagesWrittenBy), ...served],
    mayPublish: (uri) =>
      app.mayPublish?.(uri) === true ||
      served.some(({ path }) => path === `/${basename(uri)}`) ||
      copies.some(
        (line) => line.includes(basename(uri)) || (dirname(uri) !== root && line.includes(basename(dirname(uri)))),
      ),
    sitemapMaker: app.sitemapMaker ?? endpoint?.at ?? sitemapScript(scripts, join(root, 'package.json'), steps),
    robotsMaker: app.robotsMaker ?? [...app.routes, ...served].find(({ path }) => path === '/robots.txt')?.at,
  };
}

function asText(text = ''): string {
  return text;
}

function pagesWrittenBy([uri, text]: readonly [Uri, string]): Route[] {
  const write = /\bwriteFile|\boutputFile|\bemitFile/.exec(text);
  if (!write || !/\.html\b/.test(text)) return [];
  return [unreadRoutes(placeIn(uri, text, write.index), 'writes pages in the build')];
}

function sitemapScript(scripts: readonly string[], uri: Uri, texts: ReadonlyMap<Uri, string>): LineInFile | undefined {
  const script = scripts.find((each) => /sitemap/i.test(each) && !/sitemap-tools|\bcp\b|copy/.test(each));
  const text = texts.get(uri) ?? '';
  return script === undefined ? undefined : placeIn(uri, text, Math.max(0, text.indexOf(script)));
}

/** `app.get('/feed', …)`. One that takes every path hands it to the framework. */
async function serverRoutes({ root, files, names }: ProjectSource): Promise<Route[]> {
  const uris: Uri[] = [];
  for (const folder of ['.', ...(names.has('.git') ? [] : SERVERS_BESIDE)].map((path) => resolvePath(root, path))) {
    const packages = Object.keys(asRecord(field(await files.json(join(folder, 'package.json')), 'dependencies')));
    if (packages.some((name) => SERVER_LIBRARY.test(name)))
      uris.push(...SERVER_FILES.map((name) => join(folder, name)));
  }
  const texts = await files.readAll(uris, asText);
  return [...texts].flatMap(([uri, text]) =>
    Array.from(text.matchAll(/\.(get|all|use)\(\s*['"`](\/[\w:][^'"`]*)/g), ({ 1: method, 2: path = '', index }) =>
      unknownRoute(joinPaths(path, method === 'use' ? '*' : ''), placeIn(uri, text, index), 'answers it on the server'),
    ),
  );
}

function placeIn(uri: Uri, text: string, offset: number): LineInFile {
  return { uri, line: lineNumberAt(text, offset) - 1 };
}
