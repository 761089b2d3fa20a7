import type { Task } from '../../base/task';
import type { Page } from '../pages/page';
import type { Url } from '../sitemap/url';
import type { Absence, PageSource, Remarks } from './page-source';

/** From what keeps an entry to what drops it. */
const CAUTION: readonly Absence['absence'][] = ['unknown', 'doubtful', 'gone'];

/** Several sources as one. A URL that none of them has is only as surely gone as the most cautious says. */
export class CombinedSources implements PageSource {
  /** Where two have a page, the earlier one speaks for it. */
  constructor(private readonly sources: readonly PageSource[]) {}

  get remarks(): Remarks {
    const all = this.sources.map(({ remarks }) => remarks);
    return {
      leftOut: all.flatMap(({ leftOut }) => leftOut),
      warnings: all.flatMap(({ warnings }) => warnings),
      notes: all.flatMap(({ notes }) => notes),
      isCutShort: all.some(({ isCutShort }) => isCutShort),
      mayServeRobots: all.some(({ mayServeRobots }) => mayServeRobots),
      hasLostManyPages: all.some(({ hasLostManyPages }) => hasLostManyPages),
    };
  }

  async *pages(task: Task): AsyncGenerator<readonly Page[]> {
    for (const [index, source] of this.sources.entries()) {
      const earlier = this.sources.slice(0, index);
      const respell = (page: Page): Page => {
        const url = earlier.map((each) => each.spellingOf?.(page.url)).find(Boolean);
        return url ? { ...page, url } : page;
      };
      for await (const pages of source.pages(task)) yield index === 0 ? pages : pages.map(respell);
    }
  }

  async lookUp(urls: readonly Url[], task: Task): Promise<(Page | Absence)[]> {
    const rank = (found: Page | Absence): number => ('absence' in found ? CAUTION.indexOf(found.absence) : -1);
    let best: (Page | Absence)[] = [];
    for (const source of this.sources) {
      const earlier = best;
      best = (await source.lookUp(urls, task)).map((found, index) => {
        const rival = earlier[index];
        return rival && rank(rival) <= rank(found) ? rival : found;
      });
    }
    return best;
  }

  whyUndated(): string | undefined {
    return this.sources.length === 1 ? this.sources[0]?.whyUndated?.() : undefined;
  }
}
