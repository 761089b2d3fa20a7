import type { Page, PageSignals } from '../../pages/page';
import { possibleOrigins } from '../../site/locate/listed-urls';
import { compactUrl, type Url } from '../../sitemap/url';
import { count } from '../../text/words';
import type { Task } from '../../workspace/task';
import { noRemarks, type Absence, type PageSource } from '../page-source';
import type { TableEntry } from './row-reader';
import type { Table } from './table';

/** Many rows have one day, and can share one record. Looking up times, which seldom repeat, would only cost. */
const MAX_SHARED_SIGNALS = 10_000;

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
    const shared = new Map<string | undefined, PageSignals>();
    const pageOf = ({ url, lastmod: modified, changefreq, priority }: TableEntry): Page => {
      origins.add(url.origin);
      const isDay = modified === undefined || modified.length === 10;
      let signals = isDay ? shared.get(modified) : undefined;
      if (!signals || signals.changefreq !== changefreq || signals.priority !== priority) {
        signals =
          changefreq === undefined && priority === undefined ? { modified } : { modified, changefreq, priority };
        if (table.mayHaveCreationDates) signals = { ...signals, mayBeCreationDate: true };
        if (isDay && shared.size < MAX_SHARED_SIGNALS) shared.set(modified, signals);
      }
      return { url: compactUrl(url), signals };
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
