import { UserError } from '../../../base/errors';
import { byteLength } from '../../../base/strings';
import type { Task } from '../../../base/task';
import { basename, isGzipName, pathOf, type Uri } from '../../../base/uri';
import { count, someOf } from '../../../base/words';
import { stemOf } from '../../../protocol/file-kinds';
import { isTableName } from '../../settings/sources';
import { baseOf } from '../../site/paths';
import type { NewEntry } from '../../sitemap/new-entry';
import { streamBlocks } from '../../sitemap/reader';
import { errorAt, notASitemap } from '../../sitemap/sitemap-file';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import type { Table } from '../../sources/table/table';
import { readText, withTexts } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import type { CommandContext } from '../context';
import { looksLikeTable } from '../looks-like-table';
import { readPageBlocks } from '../reading';
import { TrackedFiles } from '../tracked-files';
import { asUtf8 } from './decode';
import { formatNamedBy, jobOptions, restructuring, type Job, type ListFormat, type RestructurePlan } from './job';
import { listText } from './list-text';
import { findParts, merge } from './merge';
import { MergedList } from './merged-list';
import { Translation } from './translation';

/** Entries, or a file's text, on their way into the result. Each reading starts afresh, as a preview may come first. */
type Conversion = (outcome: ConversionTotals) => AsyncIterable<string>;

const FORMATS = ['xml', 'text', 'csv', 'json'] as const;
const NO_OUT = 'Convert needs "out", the name of the file to write.';

interface ConversionTotals {
  entryCount: number;
  isMalformed?: boolean;
  remedy?: 'split';
  readonly warnings: string[];
}

export const planConvert = restructuring(convert);

/**
 * Writes the file in the format that the name `out` asks for, always in UTF-8. The source is kept.
 * Onto itself, a file keeps its format whatever its name, so that a feed is recoded and stays a feed.
 */
export async function convert(
  job: Job,
  workspace: Workspace,
  task: Task,
  context: CommandContext,
): Promise<RestructurePlan> {
  const { uri, out, settings } = job;
  if (!out) throw new UserError(NO_OUT);
  const tracked = new TrackedFiles(workspace);
  await tracked.exists(uri);
  const format = (await tracked.isSameFile(uri, out)) ? undefined : formatNamedBy(out, ...FORMATS);
  const plan = (conversion: Conversion, noun = 'URL', encoding?: string): Promise<RestructurePlan> =>
    planOf(conversion, { ...job, out, tracked, noun, encoding });

  const recoded = format && isTableName(uri) ? undefined : await asUtf8(uri, workspace);
  if (format && (!recoded || (await looksLikeTable(uri, recoded.workspace)))) {
    const { tableAt } = await import('../tables');
    return plan(fromTable(() => tableAt(uri, baseOf(settings), settings, context), format, task));
  }
  const { workspace: source = workspace, encoding } = recoded ?? {};
  const first = await firstBlock(uri, readText(source, uri));
  const foreign = notASitemap(first, uri);
  if (foreign) throw foreign;

  const { kind } = first.root;
  const isRepacking =
    format === 'xml' && stemOf(basename(uri)) === stemOf(basename(out)) && isGzipName(uri) !== isGzipName(out);
  if (kind === 'index' && format && !isRepacking) {
    if (format === 'xml' || format === 'text') return merge(job, source, task);
    return plan(translated(await findParts(job, source, task), format, source, task));
  }
  const isCopy = !format || kind === 'index' || kind === (format === 'xml' ? 'urlset' : format);
  const conversion = isCopy ? copied(uri, source, task) : translated([uri], format, source, task);
  return plan(conversion, kind === 'index' ? 'sitemap' : 'URL', encoding);
}

/** Converts the sitemap at an address, with its parts, or those that a site's robots.txt names. */
export async function convertAddress(address: string, folder: Uri, context: CommandContext): Promise<RestructurePlan> {
  const { workspace, task } = context;
  const job = await jobOptions(folder, context);
  const { out } = job;
  if (!out) throw new UserError(NO_OUT);
  const format = formatNamedBy(out, ...FORMATS);
  const tracked = new TrackedFiles(workspace);
  await tracked.requireWritable(out, job.overwrite);

  const lists = await (await import('../diff/fetch-side')).fetchLists(address, job.settings, context);
  const source = withTexts(workspace, (uri) => lists.find((list) => list.uri === uri)?.text?.());
  const uris = lists.map(({ uri }) => uri);
  const conversion = format === 'xml' ? merged(uris, source, task) : translated(uris, format, source, task);
  return planOf(conversion, { ...job, out, tracked, noun: 'URL' });
}

interface Output extends Omit<Job, 'uri'> {
  readonly out: Uri;
  readonly tracked: TrackedFiles;
  readonly noun: string;
  /** The encoding of the source, if it is not UTF-8. */
  readonly encoding?: string | undefined;
}

async function planOf(conversion: Conversion, output: Output): Promise<RestructurePlan> {
  const { out, overwrite, settings, tracked, noun, encoding } = output;
  await tracked.requireWritable(out, overwrite);
  const name = basename(out);
  let outcome: ConversionTotals = { entryCount: 0, warnings: [] };

  async function* content(): AsyncGenerator<string> {
    outcome = { entryCount: 0, warnings: [] };
    let bytes = 0;
    for await (const text of conversion(outcome)) {
      bytes += byteLength(text);
      yield text;
    }
    const isOversized = outcome.entryCount > settings.maxUrls || bytes > settings.maxBytes;
    if (isOversized && noun === 'URL' && !isTableName(out)) {
      outcome.remedy = 'split';
      outcome.warnings.push(`${name} is over the limits for one sitemap. Split it.`);
    }
  }

  const summarise: RestructurePlan['summarise'] = (isDryRun) => {
    const recoded = encoding === undefined ? '' : `, from ${encoding} to UTF-8`;
    const entries = count(outcome.entryCount, noun);
    return {
      summary: `${isDryRun ? 'Would write' : 'Wrote'} ${entries} to ${name}${recoded}.`,
      entryCount: outcome.entryCount,
      warnings: outcome.warnings,
      remedy: outcome.remedy,
    };
  };
  const entryCount = isTableName(out) ? undefined : () => (outcome.isMalformed ? undefined : outcome.entryCount);
  return { writes: [{ uri: out, content, entryCount }], removals: [], seen: tracked.seen, summarise };
}

/** Copies the text with any syntax errors, as unpacking or recoding a file is often the first step in mending it. */
function copied(uri: Uri, source: Workspace, task: Task): Conversion {
  return async function* (outcome) {
    for await (const blocks of streamBlocks(uri, readText(source, uri))) {
      const fault = blocks.find(({ block }) => block.faults.length > 0)?.block.faults[0];
      const isRefused = blocks.at(-1)?.block.role === 'refused';
      if (fault && (isRefused || outcome.warnings.length === 0)) {
        const error = await errorAt(uri, fault.start, fault.message, source);
        if (isRefused) throw error;
        outcome.isMalformed = true;
        outcome.warnings.push(`The copy has its source's syntax errors, the first at ${error.message}`);
      }
      outcome.entryCount += blocks.filter(({ entry }) => entry).length;
      task.report(`Read ${count(outcome.entryCount, 'entry', 'entries')}`);
      yield blocks.map(({ block }) => block.text).join('');
    }
  };
}

/** Joins the lists into one XML sitemap, with all that their entries hold. */
function merged(lists: readonly Uri[], source: Workspace, task: Task): Conversion {
  return async function* (outcome) {
    // The size limits are not enforced here, as the plan warns of a result that passes them.
    const list = new MergedList('xml', { maxUrls: Infinity, maxBytes: Infinity }, false, source);
    for (const uri of lists) await list.add(uri, task);
    yield* list.finish();
    if (list.entryCount === 0) throw noEntriesIn(lists);
    outcome.entryCount = list.entryCount;
    outcome.warnings.push(...list.warnings);
  };
}

function noEntriesIn(lists: readonly Uri[]): UserError {
  return new UserError(`There are no entries to convert in ${someOf(lists.map(pathOf))}.`);
}

function translated(lists: readonly Uri[], format: ListFormat, source: Workspace, task: Task): Conversion {
  return (outcome) => {
    const translation = new Translation(format, source);
    async function* batches(): AsyncGenerator<NewEntry[]> {
      for (const uri of lists) {
        for await (const blocks of readPageBlocks(source, uri, task)) {
          const entries = await translation.entriesOf(uri, blocks);
          outcome.entryCount += entries.length;
          yield entries;
        }
      }
      if (outcome.entryCount === 0) throw noEntriesIn(lists);
      outcome.warnings.push(...translation.warnings);
    }
    return listText(format, batches(), () => translation.lineEnd);
  };
}

function fromTable(open: () => Table, format: ListFormat, task: Task): Conversion {
  return (outcome) => {
    const table = open();
    async function* batches(): AsyncGenerator<NewEntry[]> {
      const keys = new Set<string>();
      let hasMore = false;
      for await (const rows of table.entries(task)) {
        const fresh = rows.filter(({ url }) => !keys.has(url.key) && keys.add(url.key));
        hasMore ||= fresh.some(
          ({ lastmod, changefreq, priority }) => (lastmod ?? changefreq ?? priority) !== undefined,
        );
        yield fresh.map(({ url, lastmod, changefreq, priority }) => ({ loc: url.href, lastmod, changefreq, priority }));
      }
      outcome.entryCount = keys.size;
      outcome.warnings.push(...table.warnings);
      if (hasMore && format === 'text')
        outcome.warnings.push('A text sitemap holds only URLs: the other columns were left out.');
    }
    return listText(format, batches());
  };
}

async function firstBlock(uri: Uri, pieces: AsyncIterable<string>): Promise<ParsedBlock> {
  for await (const [first] of streamBlocks(uri, pieces)) if (first) return first;
  throw new UserError(`${pathOf(uri)} is empty.`);
}
