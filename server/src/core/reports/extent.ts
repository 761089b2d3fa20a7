import type { CheckResult } from '../check/result';
import { pageAuditOf } from '../rules/site/page-checks';
import { matchedEntries } from '../site/audit';
import { count, formatNumber } from '../text/words';

/** What a run of checks did and did not look at, beyond the files' own text. "No problems" means no more than that. */
export class CheckExtent {
  private urlCount = 0;
  private pageCount = 0;
  private readonly checked = new Set<string>();
  /** The sitemaps that local indexes list: by file, or by URL where there is none. */
  private readonly parts = new Set<string>();

  /** An online check tells of its requests itself. */
  constructor(private readonly isOnline: boolean) {}

  add({ document, file }: CheckResult): void {
    const { uri, kind, facts } = document;
    this.checked.add(uri);
    if (kind === 'index' && file.site) {
      for (const { loc } of document.entries) if (loc) this.parts.add(file.site.children?.get(loc)?.uri ?? loc);
    } else if (kind === 'urlset' || kind === 'text' || kind === 'feed') {
      const audit = pageAuditOf(file);
      this.urlCount += facts.entryCount;
      this.pageCount += audit ? matchedEntries(file, audit.pages).length : 0;
    }
  }

  get sentences(): string[] {
    const { urlCount, pageCount, isOnline } = this;
    const share = pageCount < urlCount ? `${formatNumber(pageCount)} of ` : '';
    const onDisk = `Compared ${share}${count(urlCount, 'URL')} with pages on disk`;
    const offline =
      pageCount > 0 ? `${onDisk}, and requested none.` : 'No URL was compared with a page on disk, or requested.';
    const pages = isOnline ? (pageCount > 0 ? [`${onDisk}.`] : []) : urlCount > 0 ? [offline] : [];
    const unchecked = [...this.parts].filter((part) => !this.checked.has(part)).length;
    if (isOnline || unchecked === 0) return pages;
    return [
      ...pages,
      `${count(unchecked, 'sitemap that an index lists was', 'sitemaps that an index lists were')} not checked.`,
    ];
  }
}
