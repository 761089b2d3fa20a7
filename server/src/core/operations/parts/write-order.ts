/**
 * Files are renamed into place one at a time, and a kill may come after any. So a file gives up a URL only once a
 * reader of the index can find it in another.
 */
import { ignoringUserError } from '../../../base/errors';
import { detached } from '../../../base/strings';
import type { Uri } from '../../../base/uri';
import { streamBlocks } from '../../sitemap/reader';
import { readText, type Content } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import type { NamedPart } from './names';

/** A new part, with the old lists that would lose URLs if they went before it came. */
export interface Successor {
  part: NamedPart;
  readonly takesFrom: Set<Uri>;
}

/** Stands for the writing of the index, which brings new parts into view and takes unlisted ones out of it. */
export const INDEX = Symbol('index');

type Step = NamedPart | typeof INDEX;

/** Compares each part with the list whose name it takes, so that only the URLs that change files are kept in memory. */
export async function successorsOf(
  parts: readonly NamedPart[],
  listed: ReadonlySet<Uri>,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Successor[]> {
  const forEachUrl = async (uri: Uri, content: Content, take: (key: string) => void): Promise<void> => {
    for await (const blocks of streamBlocks(uri, content)) {
      signal.throwIfAborted();
      for (const { entry } of blocks) if (entry?.loc) take(entry.loc.url?.key ?? entry.loc.text);
    }
  };
  const urlsListedIn = async (uri: Uri): Promise<Set<string>> => {
    const keys = new Set<string>();
    if (listed.has(uri))
      await ignoringUserError(() => forEachUrl(uri, readText(workspace, uri), (key) => keys.add(key)));
    return keys;
  };

  const successors = parts.map((part) => ({ part, takesFrom: new Set<Uri>() }));
  const arrivals = new Map<string, Successor>();
  const departures = new Map<Uri, string[]>();
  for (const successor of successors) {
    const { uri, content } = successor.part;
    const old = await urlsListedIn(uri);
    await forEachUrl(uri, content(), (key) => old.delete(key) || arrivals.set(detached(key), successor));
    departures.set(uri, Array.from(old, detached));
    // Should the part have to take another name, its own old list is among those that it takes from.
    if (listed.has(uri)) successor.takesFrom.add(uri);
  }
  for (const uri of listed) {
    for (const key of departures.get(uri) ?? (await urlsListedIn(uri))) arrivals.get(key)?.takesFrom.add(uri);
  }
  return successors;
}

/** `listed` are the lists that a reader finds now. Parts that would swap URLs fit in no order, and are left out. */
export function safeOrder(successors: readonly Successor[], listed: ReadonlySet<Uri>): Step[] {
  const replacing = new Map(successors.flatMap(({ part }) => (listed.has(part.uri) ? [[part.uri, part]] : [])));
  const stepFor = (uri: Uri): Step => replacing.get(uri) ?? INDEX;
  /** For each step, the steps that take URLs from the file that it replaces, and those whose URLs it takes. */
  const links = new Map<Step, { takers: Set<Step>; givers: Set<Step> }>();
  for (const step of [...replacing.values(), INDEX] as Step[])
    links.set(step, { takers: new Set(), givers: new Set() });
  for (const { part, takesFrom } of successors) {
    const taker = stepFor(part.uri);
    for (const giver of Array.from(takesFrom, stepFor).filter((step) => step !== taker)) {
      links.get(giver)?.takers.add(taker);
      links.get(taker)?.givers.add(giver);
    }
  }

  const ready = [...links].flatMap<Step>(([step, { takers }]) => (takers.size === 0 ? [step] : []));
  for (const step of ready) {
    for (const giver of links.get(step)?.givers ?? []) {
      const takers = links.get(giver)?.takers;
      if (takers?.delete(step) && takers.size === 0) ready.push(giver);
    }
  }
  return [...successors.map(({ part }) => part).filter(({ uri }) => !listed.has(uri)), ...ready];
}
