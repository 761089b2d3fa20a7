import { ErrorInFile, type UserError } from '../../base/errors';
import { memoised } from '../../base/memo';
import { lineNumberAt, withoutByteOrderMark } from '../../base/strings';
import { decodeName, dirname, join, pathOf, resolveLocation, resolvePath, type Uri } from '../../base/uri';
import { CONFIG_NAME } from '../../protocol/file-kinds';
import { cleanGlob, Globs, isExceptionGlob, literalGlob } from '../text/globs';
import { readWhole } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';
import type { GivenSettings, Schema, Settings } from './settings';
import { parseSource } from './sources';
import { validateSettings } from './validate';

/** Settings from one source, and the folder that their paths start from. */
export interface Layer {
  readonly settings: GivenSettings;
  readonly folder: Uri;
}

/** The nearest config file in or above `folder`. */
export async function findConfig(workspace: Workspace, folder: Uri): Promise<Uri | undefined> {
  const uri = join(folder, CONFIG_NAME);
  if (await workspace.stat(uri)) return uri;
  return dirname(folder) === folder ? undefined : findConfig(workspace, dirname(folder));
}

export function isIgnored(uri: Uri, { ignoreFiles }: Settings): boolean {
  return globsOf(ignoreFiles).decide(decodeName(uri)) === true;
}

/** A setting's list is compiled once. */
export const globsOf = memoised((patterns: readonly string[]) => new Globs(patterns));

export function withLayer(below: Settings, layer: Layer | undefined): Settings {
  if (!layer) return below;
  const { settings, folder } = layer;
  const fromFolder = (glob: string): string =>
    isExceptionGlob(glob) ? `!${fromFolder(glob.slice(1))}` : `${literalGlob(decodeName(folder))}/${cleanGlob(glob)}`;
  return {
    ...below,
    ...settings,
    root: settings.root === undefined ? below.root : resolvePath(folder, settings.root),
    sources: settings.sources?.map((text) => parseSource(text, folder)) ?? below.sources,
    tables: settings.tables
      ? Object.fromEntries(
          Object.entries(settings.tables).map(([path, table]) => [resolveLocation(folder, path), table]),
        )
      : below.tables,
    ignoreFiles: settings.ignoreFiles?.map(fromFolder) ?? below.ignoreFiles,
    ignoreUrls: { ...below.ignoreUrls, ...settings.ignoreUrls },
    rules: { ...below.rules, ...settings.rules },
  };
}

/** A bad setting is left out, unless `onBadSetting` throws its error. */
export async function readConfig(
  workspace: Workspace,
  uri: Uri,
  schema: Schema,
  onBadSetting: (error: UserError) => void,
): Promise<Layer> {
  const { findNodeAtLocation, parse, parseTree, printParseErrorCode } = await import('jsonc-parser');
  const text = withoutByteOrderMark(await readWhole(workspace, uri));

  const errors: NonNullable<Parameters<typeof parse>[1]> = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = lineNumberAt(text, error.offset);
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new ErrorInFile(`${pathOf(uri)} is not valid JSON: ${cause} on line ${line}.`, { uri, line });
  }
  return {
    settings: validateSettings(
      json ?? {},
      schema,
      (key) => (key ? `"${key}" in ${pathOf(uri)}` : pathOf(uri)),
      ({ message, path }) => {
        const tree = parseTree(text);
        const node = tree && findNodeAtLocation(tree, [...path]);
        onBadSetting(new ErrorInFile(message, { uri, line: node && lineNumberAt(text, node.offset) }));
      },
    ),
    folder: dirname(uri),
  };
}
