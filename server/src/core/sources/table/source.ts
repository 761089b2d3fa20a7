import { remember } from '../../../base/memo';
import type { Task } from '../../../base/task';
import { count } from '../../../base/words';
import type { Page, PageSignals } from '../../pages/page';
import { possibleOrigins } from '../../site/locate/listed-urls';
import type { ChangeFrequency } from '../../sitemap/protocol';
import { CompactUrl, compactUrl, type Url } from '../../sitemap/url';
import { noRemarks, type Absence, type PageSource } from '../page-source';
import type { TableEntry } from './row-reader';
import type { Table } from './table';

const DAY_LENGTH = '2024-03-05'.length;

/** The rows of a table. It is read whole at once, as a pipe can be read only once and may have to tell the address. */
export class TableSource implements PageSource {
  readonly remarks = noRemarks();
  private base: Url | undefined;
  private rebase = (url: Url): Url => url;

  private constructor(
    private readonly name: string,
    private readonly batches: Page[][],
    /** The origins of the rows that may be the site's own. */
    readonly origins: readonly string[],
  ) {}

  static async read(table: Table, task: Task): Promise<TableSource> {
    const batches: Page[][] = [];
    const origins = new Set<string>();
    // Many rows have one day, and can share one string. Looking up times, which seldom repeat, would only cost.
    const days = new Map<string, string>();
    const pageOf = (entry: TableEntry): Page => {
      const { url, lastmod } = entry;
      origins.add(url.origin);
      const modified = lastmod?.length === DAY_LENGTH ? remember(days, lastmod, String) : lastmod;
      return new RowPage(entry, modified, table.mayHaveCreationDates);
    };
    for await (const entries of table.entries(task)) batches.push(entries.map(pageOf));
    const possible = origins.size > 1 ? possibleOrigins(batches.flat().map(({ url }) => url)) : [...origins];
    const source = new TableSource(table.name, batches, possible);
    source.remarks.warnings.push(...table.warnings);
    return source;
  }

  hasPageUnder(folder: Url): boolean {
    return this.batches.some((pages) => pages.some(({ url }) => url.href.startsWith(folder.href)));
  }

  /** `rebase` moves a URL from an address that the site has left. */
  listedAt(base: Url, rebase: (url: Url) => Url): this {
    this.base = base;
    this.rebase = rebase;
    return this;
  }

  *pages(): Generator<Page[]> {
    const { name, base, remarks } = this;
    for (let batch: Page[] | undefined; (batch = this.batches.shift());) {
      const pages: Page[] = [];
      for (const page of batch) {
        const url = this.isOurs(page.url) ? undefined : this.rebase(page.url);
        if (!url) pages.push(page);
        else if (this.isOurs(url)) pages.push({ ...page, url: compactUrl(url) });
        else remarks.leftOut.push({ subject: url.href, reason: this.whyLacking(url) });
      }
      yield pages;
    }
    if (remarks.leftOut.length === 0) return;
    remarks.warnings.push(`Left out ${count(remarks.leftOut.length, 'URL')} of ${name}, as the site is ${base?.href}.`);
  }

  /** An export may be partial, so a table never shows that a page is gone. */
  lookUp(urls: readonly Url[]): Promise<Absence[]> {
    return Promise.resolve(urls.map((url) => ({ absence: 'doubtful', reason: this.whyLacking(url) })));
  }

  private isOurs({ href }: Url): boolean {
    // `startsWith` takes three times as long.
    return !this.base || href.indexOf(this.base.href) === 0 || `${href}/` === this.base.href;
  }

  private whyLacking(url: Url): string {
    return this.isOurs(url) ? `is not in ${this.name}` : `is not under ${this.base?.href}`;
  }
}

/**
 * A row's page, which is its own URL and its own signals. With an object for each of the three, a million rows take
 * 45 MB more and a sixth longer. A copy made by spreading it is still a whole page.
 */
class RowPage extends CompactUrl implements Page, PageSignals {
  readonly url: Url;
  readonly signals: PageSignals = this;
  // Only declared, so that they take no room in a table that lacks them.
  declare readonly changefreq?: ChangeFrequency;
  declare readonly priority?: number;
  declare readonly mayBeCreationDate?: boolean;

  constructor(
    { url, changefreq, priority }: TableEntry,
    readonly modified: string | undefined,
    mayBeCreationDate: boolean,
  ) {
    super(url.href);
    this.url = CompactUrl.canHold(url) ? this : url;
    if (changefreq !== undefined) this.changefreq = changefreq;
    if (priority !== undefined) this.priority = priority;
    if (mayBeCreationDate) this.mayBeCreationDate = true;
  }
}
