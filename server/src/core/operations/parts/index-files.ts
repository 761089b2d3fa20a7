/** Writes the index that lists a command's parts. Import it on demand: it loads xmldom. */
import { byteLength } from '../../../base/strings';
import type { Task } from '../../../base/task';
import type { Uri } from '../../../base/uri';
import type { ListStream } from '../../sitemap/list-piece';
import { newList } from '../../sitemap/new-entry';
import { tooManyParts, type Part } from '../../sitemap/parts';
import { MAX_BYTES, MAX_ENTRIES } from '../../sitemap/protocol';
import { rewriteList, type ListRewrite } from '../../sitemap/rewrite-list';
import { readSitemapBlocks } from '../../sitemap/sitemap-file';
import { collect } from '../../workspace/text-file';
import type { PlannedFile } from '../plan';
import type { TrackedFiles } from '../tracked-files';
import { hasNumberedName, PartNamer, type NamedPart, type PartNames } from './names';
import { INDEX, safeOrder, successorsOf } from './write-order';

/** The parts by section, or all under `undefined`. */
export type PartsBySection = ReadonlyMap<string | undefined, readonly Part[]>;

export interface NewIndex {
  readonly uri: Uri;
  readonly parts: PartsBySection;
  /** How the names of the parts end. */
  readonly ending: string;
  readonly lineEnd?: string;
  readonly addressOf: (part: Uri) => string;
  /** The lists that search engines reach now, which the new ones take the place of. */
  readonly listed: readonly Uri[];
  /** A list that has to stay as the first part, as its address is known. */
  readonly firstPart?: Uri | undefined;
  readonly mayReplace: (file: Uri) => boolean | Promise<boolean>;
}

interface Context {
  readonly tracked: TrackedFiles;
  readonly task: Task;
}

/** The parts and their index, in an order in which every URL that stays is listed after each step. */
export async function newIndexWithParts(index: NewIndex, { tracked, task }: Context): Promise<PlannedFile[]> {
  const listed = new Set(index.listed);
  const namer = new PartNamer(tracked, index.mayReplace);
  const namesFor = (section: string | undefined): PartNames => ({ namesake: index.uri, section, ending: index.ending });
  const parts: NamedPart[] = [];
  const sections: (string | undefined)[] = [];
  for (const [section, unnamed] of index.parts) {
    const inUse = index.listed.filter((uri) => hasNumberedName(uri, namesFor(section)));
    const first = index.firstPart && parts.length === 0 ? [index.firstPart] : [];
    for (const part of await namer.name(unnamed, namesFor(section), [...first, ...inUse])) {
      parts.push(part);
      sections.push(section);
    }
  }
  const indexOf = (named: readonly NamedPart[]): Promise<PlannedFile> => {
    const entries = named.map(({ uri, lastmod }) => ({ loc: index.addressOf(uri), lastmod }));
    return indexFile(index.uri, newList('index', entries, index.lineEnd));
  };
  if (!parts.some(({ uri }) => listed.has(uri))) return [...parts, await indexOf(parts)];

  const successors = await successorsOf(parts, listed, tracked.workspace, task.signal);
  namer.withhold(listed);
  for (;;) {
    const order = safeOrder(successors, listed);
    const ordered = new Set(order);
    if (successors.every(({ part }) => ordered.has(part))) {
      const file = await indexOf(successors.map(({ part }) => part));
      return order.map((step) => (step === INDEX ? file : step));
    }
    // Under a name that is not listed, a part can be written before anything is given up.
    for (const [place, successor] of successors.entries()) {
      if (ordered.has(successor.part)) continue;
      [successor.part] = (await namer.name([successor.part], namesFor(sections[place]))) as [NamedPart];
    }
  }
}

/** An index that exists, with all that is not changed left as it is written. */
export function revisedIndex(uri: Uri, rewrite: ListRewrite, { tracked, task }: Context): Promise<PlannedFile> {
  return indexFile(uri, rewriteList(readSitemapBlocks(tracked.workspace, uri, task), rewrite));
}

async function indexFile(uri: Uri, list: ListStream): Promise<PlannedFile> {
  const pieces = (await collect(list)).flat();
  const text = pieces.map((piece) => piece.text).join('');
  const entryCount = pieces.filter(({ role }) => role === 'entry').length;
  if (entryCount > MAX_ENTRIES || byteLength(text) > MAX_BYTES) throw tooManyParts();
  return { uri, content: () => [text], entryCount };
}
