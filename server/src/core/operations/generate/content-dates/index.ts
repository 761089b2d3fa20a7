/** `lastmod: content` dates a page by the run that first sees a change in its title or main text. */

import { UserError } from '../../../../base/errors';
import { basename, dirname, join, type Uri } from '../../../../base/uri';
import { isW3cDate, today, w3cInstant } from '../../../../base/w3c-date';
import type { Page } from '../../../pages/page';
import type { LocatedSite } from '../../../site/located-site';
import type { PageDate } from '../../../site/new-entries';
import { keyOfText } from '../../../sitemap/url';
import type { CommandContext } from '../../context';
import type { PlannedFile } from '../../plan';
import type { Existing } from '../existing';
import type { GenerateRequest } from '../request';
import type { Target } from '../target';
import { DATES_NAME, datesFileText, type DatesFile, type PageRecord, type PageRecords } from './file';
import { listedDates, previousDeploy, readDatesFile } from './previous';

/** An entry of the sitemap, as it is about to be written. */
export interface Listed {
  readonly loc: string;
  readonly lastmod: string | undefined;
  /** Absent if this run has not dated its page, which then keeps the record that it had. */
  readonly page: Page | undefined;
}

/** Without the option `previous`, the files that are in place are the previous ones. */
export async function contentDatesFor(
  { previous, settings }: GenerateRequest,
  { uri, format }: Target,
  existing: Existing,
  site: LocatedSite,
  context: CommandContext,
): Promise<ContentDates | undefined> {
  if (settings.lastmod !== 'content' || format !== 'xml') {
    if (!previous) return undefined;
    throw new UserError(`${context.nameOption('previous')} is for an XML sitemap, with lastmod set to content.`);
  }
  const inPlace = await readDatesFile(dirname(uri), site.cache.workspace);
  const lists = existing.lists.map(({ entries }) => ({
    entries: () => [entries.map(({ loc = '', lastmod }) => ({ loc, lastmod }))],
  }));
  const deploy = previous ? await previousDeploy(previous, uri, site, context) : { datesFile: inPlace, lists };
  const records = deploy.datesFile?.get(stemOf(uri));
  return new ContentDates(uri, inPlace, records, await listedDates(deploy), today(context.workspace.now()));
}

export class ContentDates {
  constructor(
    private readonly sitemap: Uri,
    /** The file that is about to be replaced. It may speak of other sitemaps in the folder too. */
    private readonly inPlace: DatesFile | undefined,
    /** The previous fingerprints, and the dates in the previous sitemap. */
    private readonly records: PageRecords | undefined,
    private readonly dates: ReadonlyMap<string, string | undefined>,
    private readonly today: string,
  ) {}

  /** With no earlier fingerprints, nothing shows which pages have changed. */
  get isFirstRun(): boolean {
    return this.records === undefined;
  }

  /** Today for a page that is new or has changed, and otherwise the date that it had, if any. */
  dateOf({ url, signals: { fingerprint } }: Page): PageDate | undefined {
    const key = keyOfText(url.href, true);
    const record = this.records?.get(key);
    const hasChanged = record ? record.fingerprint !== fingerprint : !this.isFirstRun && !this.dates.has(key);
    const text = fingerprint && hasChanged ? this.today : (this.dates.get(key) ?? record?.lastmod);
    return text === undefined ? undefined : { text, instant: w3cInstant(text), isOwn: true, isLatest: true };
  }

  /** The file of fingerprints is deployed, so it names no URL but those that the sitemap lists. */
  fileFor(entries: Iterable<Listed>): PlannedFile {
    const records = new Map<string, PageRecord>();
    for (const { loc, lastmod, page } of entries) {
      const key = keyOfText(loc, true);
      const fingerprint = page?.signals.fingerprint ?? this.records?.get(key)?.fingerprint;
      const date = lastmod && isW3cDate(lastmod) ? lastmod : this.dates.get(key);
      if (fingerprint) records.set(key, { fingerprint, lastmod: date });
    }
    const file = new Map(this.inPlace).set(stemOf(this.sitemap), records);
    return { uri: join(dirname(this.sitemap), DATES_NAME), content: () => datesFileText(file), entryCount: undefined };
  }
}

function stemOf(sitemap: Uri): string {
  return basename(sitemap).replace(/(?:\.xml)?(?:\.gz)?$/i, '');
}
