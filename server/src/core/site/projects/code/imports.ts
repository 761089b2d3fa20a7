/** Finds the file of the project that an import names. */
import { basename, dirname, join, resolvePath, type Uri } from '../../../../base/uri';
import { asArray, asRecord, asString, field } from '../../../text/untyped';
import type { SourceFiles } from '../source-files';

/** `undefined` for a package, and for a file that is not there. */
export type ImportResolver = (specifier: string, from: Uri) => Promise<Uri | undefined>;

/** An import that fits `pattern` is looked for at `target`, from `folder`. Each may hold one `*`. */
type Alias = readonly [pattern: string, folder: Uri, target: string];

const EXTENSIONS = ['', '.tsx', '.ts', '.jsx', '.js', '.mjs', '.vue'];
const CONFIG_NAMES = ['tsconfig.json', 'tsconfig.app.json', 'jsconfig.json'];

/** What templates and bundlers' configs set up by custom, for a project whose tsconfig does not say. */
const USUAL_ALIASES = [
  ['@/*', 'src/*'],
  ['~/*', 'src/*'],
  ['@/*', '*'],
  ['~/*', '*'],
  ['$lib/*', 'src/lib/*'],
  ['src/*', 'src/*'],
] as const;

export function importResolver(files: SourceFiles, root: Uri): ImportResolver {
  let aliases: Promise<Alias[]> | undefined;
  return async (specifier, from) => {
    if (specifier.startsWith('.')) return moduleAt(files, resolvePath(dirname(from), specifier));
    for (const [pattern, folder, target] of await (aliases ??= aliasesOf(files, root))) {
      const [start = '', end] = pattern.split('*');
      const fits = end === undefined ? specifier === start : specifier.startsWith(start) && specifier.endsWith(end);
      if (!fits) continue;
      const rest = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
      const found = await moduleAt(files, resolvePath(folder, target.split('*').join(rest)));
      if (found) return found;
    }
    return undefined;
  };
}

/** What a file imports, found without parsing it. */
export function specifiersIn(text = ''): string[] {
  return Array.from(text.matchAll(/\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)/g), ([, each = '']) => each);
}

async function moduleAt(files: SourceFiles, uri: Uri): Promise<Uri | undefined> {
  const name = basename(uri);
  // TypeScript has `./a.js` stand for `a.ts`.
  const stems = [name, name.replace(/\.jsx?$/, ''), `${name}/index`];
  return files.first(
    dirname(uri),
    stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension)),
  );
}

async function aliasesOf(files: SourceFiles, root: Uri): Promise<Alias[]> {
  const aliases: Alias[] = [];
  const configs = new Set(CONFIG_NAMES.map((name) => join(root, name)));
  for (const uri of configs) {
    const config = await files.json(uri);
    const baseUrl = asString(field(config, 'compilerOptions', 'baseUrl'));
    const folder = resolvePath(dirname(uri), baseUrl ?? '.');
    for (const [pattern, targets] of Object.entries(asRecord(field(config, 'compilerOptions', 'paths'))))
      for (const target of asArray(targets)) aliases.push([pattern, folder, asString(target) ?? '']);
    if (baseUrl !== undefined) aliases.push(['*', folder, '*']);
    for (const parent of [field(config, 'extends')].flat().map(asString))
      if (parent?.startsWith('.')) configs.add(resolvePath(dirname(uri), parent.replace(/(?:\.json)?$/, '.json')));
  }
  return [...aliases, ...USUAL_ALIASES.map(([pattern, target]): Alias => [pattern, root, target])];
}
