/** The old side of a comparison that an editor keeps, to compare the sitemap with after each edit. */
import { ignoringUserError } from '../../../base/errors';
import type { Position } from '../../../base/lines';
import { decodeName, dirname, type Uri } from '../../../base/uri';
import type { Diff } from '../../features/compare/diff';
import type { ListedUrl } from '../../features/compare/model';
import { SiteCache } from '../../site/site-cache';
import { asShown } from '../../text/shown-text';
import { TextBuffer } from '../../text/text-buffer';
import { collect } from '../../workspace/text-file';
import { escapeText } from '../../xml/characters';
import type { CommandContext } from '../context';
import { siteOfFile } from '../reading';
import { settingsFor } from '../settings';
import { addressOfSide, diffSides, readSide, type DiffContext } from './diff';
import { openFile, openSide } from './open-side';
import type { AskAddress, Side } from './side';

/** The limit on the old side's texts, which are kept so that a removed entry can be shown. */
const MAX_KEPT_LENGTH = 2 ** 27;

const BATCH_SIZE = 1000;

interface OldFile {
  readonly uri: Uri;
  readonly text: TextBuffer;
  readonly entries: readonly ListedUrl[];
}

/** Where an entry was. `file` is an index into `Baseline.files`. */
export interface OldPlace extends Position {
  readonly file: number;
  readonly length: number;
}

/** Reads `source` once and for all, as the old side of the sitemap `uri`. */
export async function loadBaseline(source: string, uri: Uri, context: CommandContext): Promise<Baseline> {
  const side = await openSide(source, dirname(uri), context);
  const askAddress: AskAddress = async () => addressOfSide(await openFile(uri, context), context);
  const entries = new Map(side.lists.map((list) => [list, [] as ListedUrl[]]));
  for await (const [batch, list] of readSide(side, askAddress, context))
    for (const entry of batch) entries.get(list)?.push(entry);

  const files: OldFile[] = [];
  let room = MAX_KEPT_LENGTH;
  for (const [list, all] of entries) {
    if (!list.text || room < 0) break;
    const text = new TextBuffer(await collect(list.text()));
    room -= text.length;
    files.push({ uri: list.uri, text, entries: all });
  }
  const lists = [...entries].map(([list, all]) => ({ uri: list.uri, entries: () => inBatches(all) }));
  const name = side.address?.url.href ?? decodeName(source.replace(/^\w[\w+.-]*:\/.*\//, ''));
  return new Baseline(name, { lists, file: side.file, notes: side.notes }, files);
}

function* inBatches(entries: readonly ListedUrl[]): Generator<ListedUrl[]> {
  for (let start = 0; start < entries.length; start += BATCH_SIZE) yield entries.slice(start, start + BATCH_SIZE);
}

export class Baseline {
  constructor(
    /** The source as it is shown, with no password in an address. */
    readonly name: string,
    private readonly side: Side,
    readonly files: readonly OldFile[],
  ) {}

  async diff(uri: Uri, context: DiffContext): Promise<Diff> {
    return diffSides(this.side, await openFile(uri, context), dirname(uri), context);
  }

  /** Where each of these URLs stood in the old side, if that file's text is kept. */
  placesOf(urls: Iterable<string>): Map<string, OldPlace> {
    const wanted = new Set(urls);
    const places = new Map<string, OldPlace>();
    this.files.forEach(({ text, entries }, file) => {
      const shown = asShown(text);
      for (const { loc, offset = 0 } of entries) {
        if (wanted.delete(loc)) places.set(loc, { ...shown.positionAt(offset), file, length: escapeText(loc).length });
      }
    });
    return places;
  }
}

/** What a sitemap can be compared with, beside another file. */
export interface CompareChoices {
  /** Where it is likely to be deployed. */
  readonly address: string | undefined;
  readonly hasNetwork: boolean;
  /** Whether it is in a repository that has a commit. */
  readonly hasGit: boolean;
}

export async function compareChoices(uri: Uri, context: CommandContext): Promise<CompareChoices> {
  const { git, http } = context.workspace;
  const lastCommit =
    git && (await ignoringUserError(() => git.openRevision(dirname(uri), 'HEAD', context.task.signal)));
  const site = await siteOfFile(new SiteCache(context.workspace), uri, await settingsFor(dirname(uri), context));
  const base = (site.address ?? site.suggestion)?.url;
  return {
    address: base && site.addressOf(uri, base).href,
    hasNetwork: http !== undefined,
    hasGit: lastCommit !== undefined,
  };
}
