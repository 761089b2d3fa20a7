import { basename, dirname } from 'node:path';
import { Refusal } from '../../ports/errors';
import type { Host } from '../../ports/host';
import type { Task } from '../../ports/task';
import { findListingIndex, type LocalIndex } from '../../site/local-index';
import type { Settings } from '../../site/settings';
import { baseOf, nameUnder, rootAround } from '../../site/url-to-file';
import { isGzipName } from '../../sitemap/recognise';
import { count } from '../../text/words';
import { applyPlan, type PlannedFile } from '../plan';
import { findCuts, type Cut, type Cuts } from './cuts';
import { extendIndex } from './extend-index';
import { formatNamedBy, Survey, type Job, type Outcome } from './job';
import { newIndex } from './new-xml';
import { addressIn, choosePartPaths, stemOf } from './part-names';
import { PartTexts } from './part-texts';

/** The entries do not tell where the parts will be served. */
export class UnknownAddress extends Refusal {
  constructor(
    folder: string,
    readonly suggestion: string | undefined,
  ) {
    super(`The index needs the public address of the folder ${folder}, and the URLs do not tell it.`, 'baseUrl');
  }
}

/** Writes nothing if the file is within the limits and no other index is asked for. */
export async function split(job: Job, host: Host, task: Task): Promise<Outcome> {
  const survey = new Survey(host.files);
  await survey.exists(job.path);
  const cuts = await findCuts(job.path, job.settings, host.files, task);
  const { entryCount, parts } = cuts;
  if (entryCount === 0) throw new Refusal(`${job.path} has no entries to split.`);

  const out = job.out === undefined || (await survey.isSameFile(job.out, job.path)) ? undefined : job.out;
  const found = await findListingIndex(host.files, job.path, job.settings);
  const listing = found && (out === undefined || (await survey.isSameFile(out, found.path))) ? found : undefined;
  if (parts.length === 1 && (listing || out === undefined)) {
    const summary = `${basename(job.path)} is within the limits with its ${count(entryCount, 'URL')}, so nothing was split.`;
    return { written: [], summary, warnings: [], entryCount };
  }

  const texts = new PartTexts(job.path, host.files);
  try {
    const planner = new Planner(job, cuts, texts, survey, host, task);
    const index = listing?.path ?? out ?? (cuts.isText ? `${stemOf(job.path)}.xml` : job.path);
    const writes = await (listing ? planner.withinIndex(listing) : planner.underNewIndex(index));
    const written = await applyPlan({ writes, removals: [], seen: survey.seen }, host, task);
    const summary = `Split ${count(entryCount, 'URL')} into ${count(parts.length, 'part')}, listed in ${basename(index)}.`;
    return { written, summary, warnings: [], entryCount };
  } finally {
    await texts.close();
  }
}

class Planner {
  constructor(
    private readonly job: Job,
    private readonly cuts: Cuts,
    private readonly texts: PartTexts,
    private readonly survey: Survey,
    private readonly host: Host,
    private readonly task: Task,
  ) {}

  async underNewIndex(index: string): Promise<PlannedFile[]> {
    const { job, cuts } = this;
    if (index !== job.path) {
      if (formatNamedBy(index) !== 'xml')
        throw new Refusal(`An index is XML, so ${index} must end in .xml or .xml.gz.`);
      await this.survey.claim(index, job.overwrite);
    }
    const folderUrl = addressOfFolder(index, job.settings, cuts.commonFolder);
    const parts = await this.nameParts(index, cuts.parts, () => job.overwrite === true);
    const listed = parts.map(({ path, lastmod }) => ({ loc: addressIn(folderUrl, path), lastmod }));
    const text = newIndex(listed, cuts.lineEnd);
    return [...parts, { path: index, content: () => [text] }];
  }

  /** The file stays in its index as the first part. It gives up its other entries only once they are listed. */
  async withinIndex({ path: index, children }: LocalIndex): Promise<PlannedFile[]> {
    const { job, survey } = this;
    const [first, ...rest] = this.cuts.parts as [Cut, ...Cut[]];
    const locs = new Map([...children].map(([loc, { path }]) => [path, loc]));
    const loc = locs.get(job.path) ?? '';
    await survey.exists(index);
    const parts = await this.nameParts(job.path, rest, (path) => job.overwrite === true && !locs.has(path), 2);
    const added = parts.map(({ path, lastmod }) => ({ loc: addressIn(new URL('.', loc).href, path), lastmod }));
    const text = await extendIndex(index, [{ loc, lastmod: first.lastmod }, ...added], this.host.files, this.task);
    return [...parts, { path: index, content: () => [text] }, { path: job.path, content: () => this.texts.of(first) }];
  }

  private async nameParts(
    namesake: string,
    cuts: readonly Cut[],
    mayReplace: (path: string) => boolean,
    firstNumber?: number,
  ): Promise<(PlannedFile & Pick<Cut, 'lastmod'>)[]> {
    const { job, survey, texts, task } = this;
    const isFree = async (path: string, partIndex: number): Promise<boolean> => {
      task.signal.throwIfAborted();
      if (!(await survey.exists(path))) return true;
      if (survey.seen.get(path)?.isFolder || (await survey.isSameFile(path, job.path))) return false;
      return mayReplace(path) ? !(await survey.isTemplate(path)) : texts.isWrittenTo(path, cuts[partIndex] as Cut);
    };
    const ending = (this.cuts.isText ? '.txt' : '.xml') + ((job.gzip ?? isGzipName(job.path)) ? '.gz' : '');
    const paths = await choosePartPaths(namesake, ending, cuts.length, isFree, firstNumber);
    return cuts.map((cut, index) => {
      const path = paths[index] as string;
      const content = (): AsyncIterable<string> => {
        task.report(`Writing ${basename(path)}`, index / cuts.length);
        return texts.of(cut);
      };
      return { path, content, lastmod: cut.lastmod };
    });
  }
}

function addressOfFolder(file: string, settings: Settings, commonFolder: string | undefined): string {
  const root = rootAround(file, settings) ?? dirname(file);
  const origin = commonFolder !== undefined && new URL(commonFolder).pathname === '/' ? commonFolder : undefined;
  const base = baseOf(settings)?.href ?? origin;
  if (base === undefined) throw new UnknownAddress(root, commonFolder);
  return base + (nameUnder(root, dirname(file)) ?? '').split('/').map(encodeURIComponent).join('/');
}
