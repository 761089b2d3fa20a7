import { Refusal } from '../../ports/errors';
import type { FileReader } from '../../ports/files';
import { streamUnits } from '../../sitemap/reader';
import type { Entry, Root, Unit } from '../../sitemap/unit';
import { templateRefusal } from '../restructure/source';

/** A sitemap or an index as it is now. */
export interface ListFile {
  readonly path: string;
  readonly text: string;
  readonly root: Root;
  /** They tile the text. */
  readonly units: readonly Unit[];
  readonly entries: readonly Entry[];
  /** Why it cannot be updated, if it cannot. */
  readonly obstacle: Refusal | undefined;
}

const LIST_KINDS: readonly Root['kind'][] = ['urlset', 'index', 'text'];

/** `undefined` for a file with nothing in it. */
export async function readList(path: string, files: FileReader, signal: AbortSignal): Promise<ListFile | undefined> {
  const units: Unit[] = [];
  for await (const batch of streamUnits(path, files.readText(path))) {
    signal.throwIfAborted();
    for (const unit of batch) units.push(unit);
  }
  const text = units.map(({ block }) => block.text).join('');
  const root = units[0]?.root;
  if (!root || !text.trim()) return undefined;
  const isUtf8 = !text.includes('\0') && (!text.includes('\uFFFD') || (await files.isUtf8(path)));
  const entries = units.flatMap(({ entry }) => entry ?? []);
  return { path, text, root, units, entries, obstacle: obstacleTo(path, text, root, units, isUtf8) };
}

function obstacleTo(
  path: string,
  text: string,
  root: Root,
  units: readonly Unit[],
  isUtf8: boolean,
): Refusal | undefined {
  if (root.isTemplate) return templateRefusal(path);
  if (!isUtf8) return new Refusal(`${path} is not UTF-8, so it cannot be updated.`, 'overwrite');
  const isOtherText = root.kind === 'text' && !units.some(({ entry }) => entry?.loc?.url);
  if (!LIST_KINDS.includes(root.kind) || isOtherText) {
    return new Refusal(`${path} is not a sitemap that can be updated.`, 'overwrite');
  }
  const fault = units.find(({ block }) => block.faults.length > 0)?.block.faults[0];
  if (!fault) return undefined;
  const line = text.slice(0, fault.start).split(/\r\n?|\n/).length;
  const remedy = fault.repair?.safe ? 'fix' : 'overwrite';
  return new Refusal(`${path} cannot be updated, as it is not well-formed on line ${line}. ${fault.message}`, remedy);
}
