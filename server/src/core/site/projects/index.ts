/** Finds the project that a folder is in. */
import { ancestorsOf, basename, dirname, isWithin, join, type Uri } from '../../../base/uri';
import { asRecord, asString, field } from '../../text/untyped';
import type { SiteCache } from '../site-cache';
import type { Framework, ProjectFolder } from './framework';
import { FRAMEWORKS } from './frameworks';
import type { RoutedProject } from './project';
import type { SourceFiles } from './source-files';

const BUILDS = ['dist', 'build', 'out', '_site', '.output', '.next', '.vercel'];
/** A folder without such a file is not worth asking whether it is a project. */
const PROJECT_FILE = /(?:^|\/)(?:package\.json|\w+\.config\.[cm]?[jt]s|(?:hugo|_?config|mkdocs)\.(?:toml|ya?ml))$/;
/** Enough for `client/public/sitemaps/en/`. */
const MAX_LEVELS_UP = 4;

interface Recognised {
  readonly framework: Framework;
  readonly project: ProjectFolder;
}

/** The project around a folder. There is none for a folder of a build, or for a site of HTML files that only lies inside a project. */
export function findProject(cache: SiteCache, folder: Uri): Promise<RoutedProject | undefined> {
  return cache.untilFilesChange(['project around', folder], async () => {
    const found = await recognise(cache.sourceFiles, folder);
    if (!found) return undefined;
    const { root } = found.project;
    const project = await cache.untilFilesChange(['project', root], async () =>
      (await import('./read')).readProject(found.framework, found.project),
    );
    for (const each of foldersBelow(root, folder))
      if (!holdsOwnHtml(project, each) && (await cache.tree.hasFile(each, 'index.html'))) return undefined;
    return project;
  });
}

/** The roots of the projects among these files, which are named from `top`. No route is read. */
export async function projectsAmong({ sourceFiles }: SiteCache, top: Uri, names: Iterable<string>): Promise<Uri[]> {
  const folders = new Set([...names].flatMap((name) => (PROJECT_FILE.test(name) ? dirname(join(top, name)) : [])));
  const roots: Uri[] = [];
  for (const folder of folders) if ((await recognise(sourceFiles, folder))?.project.root === folder) roots.push(folder);
  return roots;
}

/** Whether a file is in the source of the project at `root`, and not in a build of it. */
export async function isSourceOf({ sourceFiles }: SiteCache, root: Uri, file: Uri): Promise<boolean> {
  const found = isWithin(root, file) && (await recognise(sourceFiles, root));
  return !!found && !(await isInBuild(found, dirname(file)));
}

async function recognise(files: SourceFiles, folder: Uri): Promise<Recognised | undefined> {
  const folders = await foldersUpToPackage(files, folder);
  const top = folders.at(-1) ?? folder;
  const manifest = await files.json(join(top, 'package.json'));
  for (const root of folders) {
    const names = new Set((await files.tree.entriesOf(root)).keys());
    // The apps of a monorepo may share one manifest, and each has a config of its own.
    const usesManifest = root === top || [...names].some((name) => name.startsWith('vite.config.'));
    const project = { root, files, names, manifest, packages: packagesIn(usesManifest ? manifest : undefined) };
    const framework = FRAMEWORKS.find((each) => each.isIn(project));
    if (framework) return (await isInBuild({ framework, project }, folder)) ? undefined : { framework, project };
  }
  return undefined;
}

async function foldersUpToPackage({ tree }: SourceFiles, folder: Uri): Promise<Uri[]> {
  const folders = ancestorsOf(folder).slice(0, MAX_LEVELS_UP + 1);
  for (const [index, each] of folders.entries()) {
    const entries = await tree.entriesOf(each);
    if (entries.has('package.json') || entries.has('.git')) return folders.slice(0, index + 1);
  }
  return folders;
}

function packagesIn(manifest: unknown): Map<string, string> {
  const packages = ['devDependencies', 'dependencies'].flatMap((key) => Object.entries(asRecord(field(manifest, key))));
  return new Map(packages.map(([name, version]) => [name, asString(version) ?? '']));
}

async function isInBuild({ framework, project: { root, files } }: Recognised, folder: Uri): Promise<boolean> {
  for (const each of foldersBelow(root, folder)) {
    if (BUILDS.includes(basename(each))) return true;
    if (framework.builds?.includes(basename(each)) && (await files.tree.hasFile(each, 'index.html'))) return true;
  }
  return false;
}

/** An `index.html` in these folders starts the app or is published with it. In any other, it is another site's. */
function holdsOwnHtml({ folder: root, publicFolder }: RoutedProject, folder: Uri): boolean {
  const isPublic = publicFolder !== root && isWithin(publicFolder, folder);
  return isPublic || isWithin(folder, publicFolder) || basename(folder) === 'src';
}

/** `folder` and those above it, short of `root`. */
function foldersBelow(root: Uri, folder: Uri): Uri[] {
  return ancestorsOf(folder).filter((each) => each !== root && isWithin(root, each));
}
