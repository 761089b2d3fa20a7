/** Adds a comparison's redirects to the host's own file, and leaves the rest of that file as it is. */

import { ErrorInFile, UserError } from '../../base/errors';
import { BYTE_ORDER_MARK, lineEndIn, lineNumberAt, withoutByteOrderMark } from '../../base/strings';
import { ancestorsOf, basename, dirname, innermostFolder, isWithin, join, pathOf, type Uri } from '../../base/uri';
import { count, someOf } from '../../base/words';
import { PUBLIC_FOLDERS } from '../../protocol/file-kinds';
import type { RedirectFormat } from '../../protocol/formats';
import type { Diff } from '../features/compare/diff';
import { REDIRECT_SYNTAXES, redirectsFor } from '../features/compare/redirects';
import { isBuildFolder } from '../site/locate/roots';
import { SiteCache } from '../site/site-cache';
import { readWhole } from '../workspace/text-file';
import type { CommandContext } from './context';
import type { CommandPlan } from './plan';
import { siteOfFile } from './reading';
import { readOptions, settingsFor } from './settings';
import { refuseOutside } from './stray-writes';

export interface RedirectFile {
  readonly format: RedirectFormat;
  readonly uri: Uri;
  readonly exists: boolean;
}

/** Where each host's redirects are, or would go. Each build empties its folder, so its source folder comes first. */
export async function findRedirectFiles(sitemap: Uri, context: CommandContext): Promise<RedirectFile[]> {
  const { workspace, folders, task } = context;
  const settings = await settingsFor(dirname(sitemap), context);
  const { root } = await siteOfFile(new SiteCache(workspace, task), sitemap, settings);
  const top = innermostFolder(folders, root) ?? root;
  const project =
    root !== top && (isBuildFolder(root) || PUBLIC_FOLDERS.includes(basename(root))) ? dirname(root) : root;
  const existing = async (uris: readonly Uri[]): Promise<Uri[]> => {
    const stats = await Promise.all(uris.map((uri) => workspace.stat(uri)));
    return uris.filter((_, index) => stats[index]);
  };
  const beside = project === root ? [] : PUBLIC_FOLDERS.map((name) => join(project, name));
  const deployed = [...(await existing(beside.filter((folder) => folder !== root))), root];
  const above = ancestorsOf(project).filter((folder) => isWithin(top, folder));

  const fileIn = async (places: readonly Uri[], name: string, format: RedirectFormat): Promise<RedirectFile> => {
    const [found] = await existing(places.map((folder) => join(folder, name)));
    return { format, uri: found ?? join(places[0] ?? root, name), exists: found !== undefined };
  };
  return Promise.all([
    fileIn(deployed, '_redirects', 'netlify'),
    fileIn([...above, root], 'vercel.json', 'vercel'),
    fileIn(deployed, '.htaccess', 'apache'),
    fileIn(above, 'redirects.conf', 'nginx'),
  ]);
}

/** The option `format` names the host. The rules go first, since a wildcard above them would hide them. */
export async function planAddRedirects(sitemap: Uri, context: CommandContext, diff: Diff): Promise<CommandPlan> {
  const { workspace } = context;
  const options = readOptions<{ format: string }>(context, {
    format: { type: 'string', enum: Object.keys(REDIRECT_SYNTAXES) },
  });
  const file = (await findRedirectFiles(sitemap, context)).find(({ format }) => format === options.format);
  if (!file) throw new UserError(`${context.nameOption('format')} has to name the host.`);
  const { format, uri } = file;
  await refuseOutside([uri], [...context.folders, dirname(sitemap)], workspace);
  const stat = await workspace.stat(uri);
  const whole = stat ? await readWhole(workspace, uri) : '';

  const { rules: all, leftOut } = redirectsFor(diff, format);
  const [first] = leftOut;
  if (all.length === 0) {
    throw new UserError(first ? `No lost URL gets a redirect. ${first.subject} ${first.reason}.` : 'No URL is lost.');
  }
  const isThere = ruleTest(withoutByteOrderMark(whole), format);
  const rules = all.filter((rule) => !isThere(rule));
  const text = rules.length > 0 ? await withRules(whole, rules, file) : undefined;

  const redirects = count(rules.length, 'redirect');
  const next = format === 'nginx' ? 'Include it in the site’s server block.' : 'Deploy it for them to count.';
  return {
    writes: text === undefined ? [] : [{ uri, content: () => [text], entryCount: undefined }],
    removals: [],
    seen: new Map([[uri, stat]]),
    summarise: (isDryRun) => ({
      summary:
        text === undefined
          ? `${pathOf(uri)} has these redirects already.`
          : isDryRun
            ? `Would add ${redirects} to ${pathOf(uri)}.`
            : `Added ${redirects} to ${pathOf(uri)}. ${next}`,
      warnings: first ? [`No redirect for ${someOf(leftOut.map(({ subject }) => subject))}.`] : [],
    }),
  };
}

/** Until the next build, a comparison does not see the rules that were added to its source. */
function ruleTest(text: string, format: RedirectFormat): (rule: string) => boolean {
  const unspaced = (each: string): string => each.replace(/\s+/g, '');
  const split = (each: string): string[] => each.split(format === 'vercel' ? /[{}]/ : /[\r\n]/).map(unspaced);
  const pieces = new Set(['', ...split(text)]);
  return (rule) => split(rule).every((piece) => pieces.has(piece));
}

async function withRules(whole: string, rules: readonly string[], { format, uri }: RedirectFile): Promise<string> {
  const old = withoutByteOrderMark(whole);
  const { offset, added } =
    format === 'vercel' && old.trim()
      ? await insertionIntoVercelJson(old, rules, uri)
      : { offset: 0, added: REDIRECT_SYNTAXES[format].text(rules) };
  const mark = old === whole ? '' : BYTE_ORDER_MARK;
  return mark + old.slice(0, offset) + added.replaceAll('\n', lineEndIn(old) ?? '\n') + old.slice(offset);
}

async function insertionIntoVercelJson(
  json: string,
  rules: readonly string[],
  uri: Uri,
): Promise<{ offset: number; added: string }> {
  const { findNodeAtLocation, parseTree } = await import('jsonc-parser');
  const errors: NonNullable<Parameters<typeof parseTree>[1]> = [];
  const config = parseTree(json, errors);
  const list = config && findNodeAtLocation(config, ['redirects']);
  if (errors.length > 0 || config?.type !== 'object' || (list && list.type !== 'array')) {
    throw new ErrorInFile(`${pathOf(uri)} is not a valid configuration, so it was left as it is.`, {
      uri,
      line: errors[0] && lineNumberAt(json, errors[0].offset),
    });
  }
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const items = rules.map((rule) => `\n${indent}${indent}${rule}`).join(',');
  if (list) return { offset: list.offset + 1, added: items + (list.children?.length ? ',' : `\n${indent}`) };
  const member = `\n${indent}"redirects": [${items}\n${indent}]`;
  return { offset: config.offset + 1, added: member + (config.children?.length ? ',' : '\n') };
}
