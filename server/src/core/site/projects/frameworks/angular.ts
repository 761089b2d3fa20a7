import { isWithin, join, resolvePath } from '../../../../base/uri';
import { attributesIn } from '../../../pages/html-scanner';
import { asArray, asRecord, asString, field } from '../../../text/untyped';
import type { App, ProjectSource } from '../framework';
import { joinPaths, unreadRoutes } from '../route';
import { readApp, type Build } from './single-page';

export async function readAngular(source: ProjectSource): Promise<App> {
  return readApp(source, await builtByAngular(source), 'angular');
}

/** Angular copies what its `assets` name: the whole of `public/`, or in older projects some things in `src/`. */
async function builtByAngular({ root, files }: ProjectSource): Promise<Build> {
  const apps = Object.values(asRecord(field(await files.json(join(root, 'angular.json')), 'projects')));
  const builds = apps.map((app) => field(app, 'architect', 'build') ?? field(app, 'targets', 'build'));
  const [build, ...others] = builds.filter((each) => field(each, 'options', 'assets'));
  const option = (name: string): unknown =>
    field(build, 'configurations', 'production', name) ?? field(build, 'options', name);
  const assets = asArray(option('assets')).map((asset) => {
    const [input, glob = '**'] = [asString(asset) ?? asString(field(asset, 'input')), asString(field(asset, 'glob'))];
    const isAtTop =
      typeof asset !== 'string' && joinPaths(asString(field(asset, 'output'))?.replace(/^\./, '') ?? '') === '/';
    const folder = resolvePath(root, input ?? '');
    return /[*{]/.test(glob)
      ? { uri: folder, isWholeSite: isAtTop && glob.startsWith('**') }
      : { uri: resolvePath(folder, glob) };
  });
  const shell = await files.first(root, [asString(option('index')) ?? 'src/index.html']);
  const [baseTag] = attributesIn((shell && (await files.text(shell))) ?? '', 'base');
  const at = { uri: join(root, 'angular.json'), line: 0 };
  return {
    publicFolder: assets.find(({ isWholeSite }) => isWholeSite)?.uri ?? join(root, build ? 'src' : 'public'),
    copies: build ? (uri) => assets.some((asset) => isWithin(asset.uri, uri)) : undefined,
    mayPublish: () => !build || others.length > 0,
    basePath: asString(option('baseHref')) ?? (baseTag?.href?.startsWith('/') ? baseTag.href : undefined),
    shell,
    unread: [
      ...(others.length > 0 ? [unreadRoutes(at, 'has several apps')] : []),
      ...(field(apps[0], 'i18n') ? [unreadRoutes(at, 'builds the app for each locale')] : []),
    ],
  };
}
