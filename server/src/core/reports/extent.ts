import { count } from '../../base/words';
import type { CheckResult } from '../check/result';
import { coverageFrom, coverageLine } from '../site/coverage';

/** What a run of checks did and did not look at, beyond the files' own text. "No problems" means no more than that. */
export class CheckExtent {
  private pages = coverageFrom(0, []);
  private readonly checked = new Set<string>();
  /** The sitemaps that local indexes list: by file, or by URL where there is none. */
  private readonly parts = new Set<string>();

  /** An online check tells of its requests itself. */
  constructor(private readonly isOnline: boolean) {}

  add({ document, file, coverage }: CheckResult): void {
    const { uri, kind } = document;
    this.checked.add(uri);
    if (kind === 'index' && file.site) {
      for (const { loc } of document.entries) if (loc) this.parts.add(file.site.children?.get(loc)?.uri ?? loc);
    } else if (coverage) {
      this.pages = coverageFrom(this.pages.checked + coverage.checked, [...this.pages.gaps, ...coverage.gaps]);
    }
  }

  get sentences(): string[] {
    const { isOnline } = this;
    const isWorthSaying = this.pages.checked > 0 || (this.pages.unchecked > 0 && !isOnline);
    const pages = isWorthSaying ? [coverageLine(isOnline ? { ...this.pages, reasons: [] } : this.pages)] : [];
    const unchecked = [...this.parts].filter((part) => !this.checked.has(part)).length;
    if (isOnline || unchecked === 0) return pages;
    return [
      ...pages,
      `${count(unchecked, 'sitemap that an index lists was', 'sitemaps that an index lists were')} not checked.`,
    ];
  }
}
