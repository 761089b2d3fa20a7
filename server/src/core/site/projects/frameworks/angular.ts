import { isWithin, join, resolvePath, type Uri } from '../../../../base/uri';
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
  const assets = asArray(option('assets')).map((asset) => assetOf(asset, root));
  const publicFolder = assets.find(({ isWholeSite }) => isWholeSite)?.uri ?? join(root, build ? 'src' : 'public');
  const otherAssets = new Map<string, Uri>();
  for (const { uri, path } of assets.filter(({ uri, path }) => uri !== resolvePath(publicFolder, path))) {
    const [top] = path.split('/');
    if (top) otherAssets.set(top, uri);
    else for (const name of (await files.tree.entriesOf(uri)).keys()) otherAssets.set(name, join(uri, name));
  }
  const shell = await files.first(root, [asString(option('index')) ?? 'src/index.html']);
  const [baseTag] = attributesIn((shell && (await files.text(shell))) ?? '', 'base');
  const at = { uri: join(root, 'angular.json'), line: 0 };
  return {
    publicFolder,
    otherAssets,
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

interface Asset {
  /** The file or the folder that is copied. */
  readonly uri: Uri;
  /** Where it is copied to, below the top of the site. */
  readonly path: string;
  readonly isWholeSite?: boolean;
}

/** An asset is a path in `src/`, or a glob with the folders that it is copied from and to. */
function assetOf(asset: unknown, root: Uri): Asset {
  if (typeof asset === 'string')
    return { uri: resolvePath(root, asset), path: joinPaths(asset.replace(/^(?:.*\/)?src\//, '')).slice(1) };
  const [input = '', glob = '**', output = ''] = ['input', 'glob', 'output'].map((key) => asString(field(asset, key)));
  const [folder, to] = [resolvePath(root, input), joinPaths(output.replace(/^\./, ''))];
  return /[*{]/.test(glob)
    ? { uri: folder, path: to.slice(1), isWholeSite: to === '/' && glob.startsWith('**') }
    : { uri: resolvePath(folder, glob), path: joinPaths(to, glob).slice(1) };
}
