/** A command's options and settings, checked. */
import { keepUserError, UserError } from '../../base/errors';
import { isWithin, pathOf, resolvePath, toUri, type Uri } from '../../base/uri';
import { RULES } from '../rules';
import { findConfig, readConfig, withLayer, type Layer } from '../settings/config';
import { DEFAULT_SETTINGS, SETTINGS, type Schema, type Settings } from '../settings/settings';
import { configSchema, validateSettings, type SettingError } from '../settings/validate';
import { baseFolderFor, type Project } from './context';

export const CONFIG_SCHEMA = configSchema(RULES.map(({ id }) => id));

export const TEXT: Schema = { type: 'string' };
export const TEXTS: Schema = { type: 'array', items: TEXT };
export const FLAG: Schema = { type: 'boolean' };

/** The options that have a schema here. An empty or null one counts as not given. */
export function readOptions<Options>(project: Project, schemas: Record<keyof Options, Schema>): Partial<Options> {
  const schema: Schema = { type: 'object', properties: schemas };
  return validateSettings(pick(project.options, schemas), schema, project.nameOption) as Partial<Options>;
}

/**
 * The settings for what is in `folder`: the command's options beat the nearest config file, which beats the editor's
 * settings. A bad one is refused, unless `onBadSetting` is there to be told.
 */
export async function settingsFor(
  folder: Uri | undefined,
  project: Project,
  onBadSetting?: (error: UserError) => void,
): Promise<Settings> {
  const { workspace, options, editorSettings, nameOption } = project;
  const report = (error: UserError): void => {
    if (!onBadSetting) throw error;
    onBadSetting(error);
  };
  const layerOf = (given: unknown, name: (key: string) => string, onBad: (error: SettingError) => void): Layer => ({
    settings: validateSettings(pick(given, SETTINGS), CONFIG_SCHEMA, name, onBad),
    folder: folder ? baseFolderFor(folder, project) : NOWHERE,
  });
  const sources = [
    async () =>
      layerOf(
        await editorSettings?.(folder),
        (key) => `The setting "sitemap.${key}"`,
        ({ message, path }) => report(new UserError(message, 'settings', `sitemap.${path[0] ?? ''}`)),
      ),
    async () => {
      const config = folder && (await findConfig(workspace, folder));
      return config && readConfig(workspace, config, CONFIG_SCHEMA, report);
    },
    () => layerOf(options, nameOption, report),
  ];
  let settings = DEFAULT_SETTINGS;
  for (const read of sources) {
    try {
      settings = withLayer(settings, await read());
    } catch (error) {
      report(keepUserError(error));
    }
  }
  // An address that comes with the command is for the command's own files, wherever a config file's `root` is.
  const isElsewhere = folder && settings.root && !isWithin(settings.root, folder) && !isWithin(folder, settings.root);
  return options.baseUrl && !options.root && isElsewhere ? { ...settings, root: undefined } : settings;
}

/** For a command on many files, so that a bad option is said once, and before any work. */
export async function refuseBadOptions(project: Project): Promise<void> {
  const { workspace, workingFolder, options, nameOption } = project;
  const { root } = validateSettings(pick(options, SETTINGS), CONFIG_SCHEMA, nameOption);
  const folder = root && workingFolder && resolvePath(workingFolder, root);
  if (folder && !(await workspace.stat(folder))?.isFolder) {
    throw new UserError(`${nameOption('root')} is ${pathOf(folder)}, but there is no such folder.`);
  }
}

/** The paths in the settings of a document that is no file are never followed. */
const NOWHERE = toUri('untitled:/');

function pick(given: unknown, known: object): object {
  return Object.fromEntries(Object.entries(given ?? {}).filter(([key]) => key in known));
}
