/** A page's date is that of the commit that gave it its present content. */
import { remember } from '../../base/memo';
import { join, type Uri } from '../../base/uri';
import type { GitDates } from '../../core/workspace/git';
import { collect } from '../../core/workspace/text-file';
import { commitsIn } from './git-log';
import { git } from './git-process';

/** A page as the walk through history has traced it back so far. */
interface Trace {
  readonly name: string;
  path: string;
  content: string | undefined;
}

interface Search {
  readonly folder: Uri;
  readonly pageCount: number;
  readonly signal: AbortSignal | undefined;
}

export async function lastChanges(folder: Uri, names: readonly string[], signal?: AbortSignal): Promise<GitDates> {
  return datesIn({ folder, pageCount: names.length, signal }, names);
}

async function datesIn(search: Search, names: readonly string[]): Promise<GitDates> {
  const { folder, signal } = search;
  let complaint = '';
  const asked = ['rev-parse', '--is-shallow-repository', '--show-prefix'];
  const [isShallow, prefix = ''] = (await collect(git(folder, asked, signal, (text) => (complaint += text))))
    .join('')
    .split('\n');
  if (isShallow !== 'false') {
    return {
      dates: new Map(),
      lack: isShallow ? 'history' : complaint.includes('safe.directory') ? 'ownership' : 'repository',
    };
  }

  const wanted = new Map(names.map((name) => [name.normalize(), name]));
  const traces: Trace[] = [];
  const submodules: string[] = [];
  for await (const line of git(folder, ['ls-tree', '-r', '-z', 'HEAD'], signal)) {
    const [, type, content, path = ''] = /^\d+ (\w+) (\w+)\t(.*)$/s.exec(line) ?? [];
    const name = wanted.get(path.normalize());
    if (type === 'commit') submodules.push(path);
    else if (name !== undefined) traces.push({ name, path: prefix + path, content });
  }
  // A build folder that git ignores is spared all the rest.
  const dates = traces.length === 0 ? new Map<string, string>() : await trace(search, traces, prefix);
  if (dates.size > 0) {
    for await (const path of git(
      folder,
      ['diff', '-z', '--name-only', '--relative', '--no-renames', 'HEAD', '--', '.'],
      signal,
    )) {
      dates.delete(wanted.get(path.normalize()) ?? '');
    }
  }
  for (const path of submodules) {
    const inside = names.flatMap((name) => (name.startsWith(`${path}/`) ? name.slice(path.length + 1) : []));
    const found = inside.length > 0 ? await datesIn({ ...search, folder: join(folder, path) }, inside) : undefined;
    for (const [name, date] of found?.dates ?? []) dates.set(`${path}/${name}`, date);
  }
  return { dates };
}

/** Only the commits that touch the folder `prefix` are read, unless a page turns out to have come from outside it. */
async function trace(search: Search, pages: readonly Trace[], prefix: string): Promise<Map<string, string>> {
  const dates = new Map<string, string>();
  const byPath = new Map(pages.map((page) => [page.path, { ...page }]));
  const undated = new Set(byPath.values());
  for await (const { date, changes } of commitsIn(search.folder, prefix ? 'folder' : 'repository', search.signal)) {
    const removed = new Map<string | undefined, string[]>();
    for (const { path, before, after } of changes)
      if (after === undefined) remember(removed, before, () => []).push(path);
    const touched: Trace[] = [];
    const moves: [Trace, string][] = [];
    for (const { path, before, after } of changes) {
      const page = byPath.get(path);
      // A change with another outcome is on a branch whose version a merge did not take.
      if (!page || after === undefined || after !== page.content || before === after) continue;
      const origin = before === undefined ? removed.get(after)?.shift() : undefined;
      if (origin !== undefined) moves.push([page, origin]);
      else touched.push(Object.assign(page, { content: before }));
    }
    if (moves.some(([page, origin]) => undated.has(page) && !origin.startsWith(prefix)))
      return trace(search, pages, '');
    for (const [page] of moves) byPath.delete(page.path);
    for (const [page, origin] of moves) byPath.set((page.path = origin), page);

    // A commit to most of the site is a build or a new design, and says nothing of when one page's content changed.
    const isSiteWide = touched.length >= 3 && 2 * touched.length > search.pageCount;
    for (const page of touched) {
      if (!isSiteWide && undated.has(page)) dates.set(page.name, date);
      if (!isSiteWide || page.content === undefined) undated.delete(page);
    }
    if (undated.size === 0) break;
  }
  return dates;
}
