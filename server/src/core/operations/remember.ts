/** Keeps the user's answers in the settings, so that the next command need not ask. */
import { UserError } from '../../base/errors';
import { BYTE_ORDER_MARK } from '../../base/strings';
import {
  dirname,
  innermostFolder,
  isWithin,
  join,
  pathOf,
  relativePath,
  resolveLocation,
  type Uri,
} from '../../base/uri';
import { CONFIG_NAME } from '../../protocol/file-kinds';
import { withoutSignIn } from '../http/address';
import { findConfig } from '../settings/config';
import {
  DEFAULT_SETTINGS,
  type GivenSettings,
  type NamedSource,
  type Settings,
  type TableAnswers,
} from '../settings/settings';
import { answersFor, mayBeTable, parseSource } from '../settings/sources';
import { validateSettings } from '../settings/validate';
import { isBuildFolder } from '../site/locate/roots';
import { readWhole } from '../workspace/text-file';
import { baseFolderFor, resolveOption, type CommandContext } from './context';
import type { CommandPlan } from './plan';
import { CONFIG_SCHEMA, settingsFor } from './settings';
import { refuseOutside } from './stray-writes';

/** `root` says which site they are for. `sources`, `tables`, `exclude`, `routes`, `ignoreUrls` and `rules` add to what is there. */
export type Answers = GivenSettings;

export type RememberPlan = CommandPlan<{
  /** The settings that the editor is to keep in its own, with paths from its folder. */
  readonly forEditor?: GivenSettings | undefined;
}>;

/** Settings that hold paths, or are about one site, and so mean nothing in another site's config file. */
const PATH_KEYS = ['$schema', 'root', 'sources', 'tables', 'ignoreFiles'];
const SITE_KEYS = ['baseUrl', 'exclude', 'routes', 'pages', 'ignoreUrls'];

/**
 * Writes the command's options into the nearest config file, keeping its comments and layout. A site among others gets
 * a file of its own. With `mayUseEditor`, and no config file yet, the options that `splitForEditor` picks are handed back.
 */
export async function planRemember(uri: Uri, context: CommandContext, mayUseEditor: boolean): Promise<RememberPlan> {
  const { workspace, options, nameOption } = context;
  const answers = validateSettings(options, CONFIG_SCHEMA, nameOption);
  const folder = (await workspace.stat(uri))?.isFolder ? uri : dirname(uri);
  // This refuses a config file that cannot be read, which an edit could only make worse.
  const settings = await settingsFor(folder, { ...context, options: {} });
  const nearest = await findConfig(workspace, folder);
  const top = nearest ? dirname(nearest) : baseFolderFor(folder, context);

  const from = baseFolderFor(folder, context);
  const added = answers.sources?.map((text) => parseSource(text, from)) ?? [];
  const site = resolveOption(answers.root, folder, context);
  const isCovered = !site || (settings.root !== undefined && isWithin(settings.root, site));
  const home = isCovered || (added.length > 0 && !settings.root) ? top : homeOf(site, top, settings.root);
  const isOtherSite = !isCovered && settings.root !== undefined;
  const pathTo = (target: Uri): string => relativePath(home, target) || '.';
  const stored = (source: NamedSource): string => {
    switch (source.kind) {
      case 'path':
        return pathTo(source.uri);
      case 'address':
        // Settings are shared, so a password stays out of them.
        return withoutSignIn(source.address);
      case 'input':
        return '-';
    }
  };
  const sources = [...(isOtherSite ? [] : settings.sources), ...added];
  const tables = tablesWith(added, answers.tables ?? {}, from, isOtherSite ? { ...settings, tables: {} } : settings);
  const extended = (key: 'exclude' | 'routes'): string[] | undefined =>
    answers[key]?.length || (isOtherSite && settings[key].length > 0)
      ? [...new Set([...(isOtherSite ? [] : settings[key]), ...(answers[key] ?? [])])]
      : undefined;
  const values: GivenSettings = {
    ...answers,
    // Below the `root` setting, a site's address follows from the root's.
    baseUrl:
      isCovered && site && site !== settings.root ? undefined : answers.baseUrl && withoutSignIn(answers.baseUrl),
    servedAt: answers.servedAt && withoutSignIn(answers.servedAt),
    root: isCovered ? undefined : pathTo(site),
    sources:
      added.length > 0 || (isOtherSite && settings.sources.length > 0) ? [...new Set(sources.map(stored))] : undefined,
    tables: tables && Object.fromEntries([...tables].map(([table, its]) => [pathTo(table), its])),
    exclude: extended('exclude'),
    routes: extended('routes'),
    ignoreUrls:
      answers.ignoreUrls &&
      Object.fromEntries(
        Object.entries(answers.ignoreUrls).map(([id, globs]) => [
          id,
          [...new Set([...(settings.ignoreUrls[id] ?? []), ...globs])],
        ]),
      ),
  };
  // Outside the workspace the editor has only global settings, where one site's answers would hold for every site.
  const ofFolder = innermostFolder(context.folders, folder) ? settings : DEFAULT_SETTINGS;
  const { forConfig, forEditor } =
    mayUseEditor && home === top && !nearest ? splitForEditor(values, ofFolder) : { forConfig: values };
  if (!forConfig) {
    const outcome = { summary: 'Saved in the editor’s settings.', warnings: [], forEditor };
    return { writes: [], removals: [], seen: new Map(), summarise: () => outcome };
  }

  const config = join(home, CONFIG_NAME);
  // A config file may lie above the workspace, but a link in its place may not lead just anywhere.
  await refuseOutside([config], [...context.folders, home], workspace);
  const seen = new Map([[config, await workspace.stat(config)]]);
  // Only the nearest file counts, so a new one starts as a copy of the one that it hides.
  const dropped = home === top ? [] : [...PATH_KEYS, ...(isOtherSite ? SITE_KEYS : [])];
  const text = await withSettings(nearest ? await readWhole(workspace, nearest) : '{}\n', dropped, forConfig);
  const summarise: RememberPlan['summarise'] = () => ({
    summary: `Saved in ${pathOf(config)}.`,
    warnings: [],
    forEditor,
  });
  return { writes: [{ uri: config, content: () => [text], entryCount: undefined }], removals: [], seen, summarise };
}

/**
 * The command line does not read the editor's settings, so what is true of the site goes into a config file. The editor
 * gets a rule's level, which may be one person's taste, and any setting that the user keeps there already.
 */
function splitForEditor(
  values: GivenSettings,
  inEditor: Settings,
): Partial<Record<'forConfig' | 'forEditor', GivenSettings>> {
  const split: ReturnType<typeof splitForEditor> = {};
  for (const [key, value] of Object.entries(values) as [keyof Settings, unknown][]) {
    const isKept = JSON.stringify(inEditor[key]) !== JSON.stringify(DEFAULT_SETTINGS[key]);
    const place = isKept || key === 'rules' ? 'forEditor' : 'forConfig';
    if (value !== undefined) split[place] = { ...split[place], [key]: value };
  }
  return split;
}

/**
 * The `tables` setting with the new answers, unless it stays as it is. A table that joins `sources` gets an entry even
 * with no answers, if it would otherwise come under those that were given for the earlier ones.
 */
function tablesWith(
  added: readonly NamedSource[],
  answers: Settings['tables'],
  folder: Uri,
  settings: Settings,
): Map<Uri, TableAnswers> | undefined {
  const changed = new Map(Object.entries(answers).map(([path, its]) => [resolveLocation(folder, path), its]));
  if (settings.urlColumn || settings.dateColumn || settings.dateOrder !== 'auto') {
    for (const source of added)
      if ('uri' in source && mayBeTable(source.uri)) changed.set(source.uri, changed.get(source.uri) ?? {});
  }
  if (changed.size === 0) return undefined;
  const tables = new Map(Object.entries(settings.tables) as [Uri, TableAnswers][]);
  for (const [table, its] of changed) tables.set(table, { ...answersFor(table, settings), ...its });
  return tables;
}

/** Beside a build folder, which the next build empties, unless that place is another site's too. */
function homeOf(site: Uri, top: Uri, otherRoot: Uri | undefined): Uri {
  const isShared = (folder: Uri): boolean => otherRoot !== undefined && (folder === top || isWithin(folder, otherRoot));
  const home = (isBuildFolder(site) && site !== top ? [dirname(site), site] : [site]).find((each) => !isShared(each));
  if (!home)
    throw new UserError(`The settings here are those of ${pathOf(otherRoot ?? top)}, so they were left as they are.`);
  return home;
}

async function withSettings(
  whole: string,
  dropped: readonly string[],
  { rules = {}, ignoreUrls = {}, ...values }: GivenSettings,
): Promise<string> {
  const { applyEdits, modify } = await import('jsonc-parser');
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const indent = /^[ \t]+(?=")/m.exec(whole)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  let text = whole.slice(mark.length);
  const set = (key: string[], value: unknown): void => {
    text = applyEdits(text, modify(text, key, value, { formattingOptions }));
  };
  for (const key of dropped) if (text.includes(`"${key}"`)) set([key], undefined);
  for (const [key, value] of Object.entries<unknown>(values)) if (value !== undefined) set([key], value);
  for (const [id, level] of Object.entries(rules)) set(['rules', id], level);
  for (const [id, globs] of Object.entries(ignoreUrls)) set(['ignoreUrls', id], globs);
  return mark + text;
}
