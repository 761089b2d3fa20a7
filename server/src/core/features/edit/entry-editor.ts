import { compacted } from '../../../base/strings';
import { GONE, type EntryChange, type NewUrl } from '../../sitemap/entry-edits';
import { markupFactsOf } from '../../sitemap/facts';
import type { Entry, ParsedBlock, Value } from '../../sitemap/parsed-block';
import { parseUrl, type Url } from '../../sitemap/url';
import type { Move } from './move';
import type { ElementMatcher } from './strip';

export interface EntryChanges {
  readonly move?: Move | undefined;
  /** Judged after the move and the other drops, so that one entry of each page is sure to stay. */
  readonly dropDuplicates?: boolean | undefined;
  /** Of `/a` and `/a/` in one file, the later is a duplicate too, as the check has it. */
  readonly ignoresFinalSlash?: boolean | undefined;
  readonly strip?: ElementMatcher | undefined;
}

/** `duplicates` are those among the kept entries, and `unlinked` the hreflang links that went with a dropped one. */
export type EditCounts = Record<'kept' | 'dropped' | 'duplicates' | 'moved' | 'unlinked' | 'stripped', number>;

/**
 * Works out what a bulk change does to each entry of a sitemap, or of all the parts of an index. As an hreflang link may
 * lead to another part, a `dropChooser` has to see every file before `changeOf` sees the first.
 */
export class EntryEditor {
  readonly counts: EditCounts = {
    kept: 0,
    dropped: 0,
    duplicates: 0,
    moved: 0,
    unlinked: 0,
    stripped: 0,
  };
  /** By `Url.key`, after the move. A kept one has the number of the latest file that lists it. */
  private readonly kept = new Map<string, number>();
  private readonly dropped = new Set<string>();
  /** A news sitemap rightly repeats URLs of the other parts, so its entries are compared among themselves. */
  private readonly keptNews = new Map<string, number>();
  private fileCount = 0;

  constructor(private readonly changes: EntryChanges) {}

  /** Takes the parsed blocks of one file in order, and adds the offset of each entry that goes to `drops`. */
  dropChooser(
    drops: Set<number>,
    isUnwanted?: (entry: Entry, index: number) => boolean,
  ): (parsed: ParsedBlock) => void {
    const { counts } = this;
    const file = ++this.fileCount;
    const isOwn = (key: string): boolean => this.kept.get(key) === file || this.keptNews.get(key) === file;
    const hasOtherSpelling = (key: string): boolean =>
      this.changes.ignoresFinalSlash === true &&
      !key.includes('?') &&
      isOwn(key.endsWith('/') ? key.slice(0, -1) : `${key}/`);
    let index = 0;
    return (parsed) => {
      const { entry } = parsed;
      if (!entry) return;
      const found = entry.loc && this.urlAfterMove(entry.loc)?.key;
      const key = found && compacted(found);
      const { hasNews } = markupFactsOf(parsed);
      const [peers, others] = hasNews ? [this.keptNews, this.kept] : [this.kept, this.keptNews];
      const isDuplicate = key !== undefined && (peers.has(key) || others.get(key) === file || hasOtherSpelling(key));
      if (isUnwanted?.(entry, index++) === true || (isDuplicate && this.changes.dropDuplicates)) {
        counts.dropped++;
        drops.add(entry.start);
        if (key !== undefined) this.dropped.add(key);
        return;
      }
      counts.kept++;
      if (isDuplicate) counts.duplicates++;
      if (key !== undefined) peers.set(key, file);
    };
  }

  /** What becomes of an entry, which is counted. `drops` are those that the file's `dropChooser` found. */
  changeOf(parsed: ParsedBlock, drops: ReadonlySet<number>): EntryChange {
    const { counts, newUrlOf } = this;
    const { entry } = parsed;
    if (entry && drops.has(entry.start)) return { loc: GONE };
    const { strip: matcher } = this.changes;
    const strip = matcher && parsed.node && matcher.below(parsed.node).map(({ element }) => element);
    counts.stripped += strip?.length ?? 0;
    const loc = entry?.loc && this.movedText(entry.loc);
    if (loc !== undefined) counts.moved++;
    return { loc, newUrlOf, strip };
  }

  private readonly newUrlOf = (_: Url, link: Value): NewUrl => {
    const key = this.dropped.size > 0 ? this.urlAfterMove(link)?.key : undefined;
    const isGone = key !== undefined && this.dropped.has(key) && !this.kept.has(key) && !this.keptNews.has(key);
    if (isGone && link.node?.family === 'xhtml') {
      this.counts.unlinked++;
      return GONE;
    }
    const moved = this.movedText(link);
    if (moved !== undefined) this.counts.moved++;
    return moved;
  };

  private movedText({ text, url }: Value): string | undefined {
    return url && this.changes.move?.(text, url);
  }

  private urlAfterMove(value: Value): Url | undefined {
    const moved = this.movedText(value);
    return moved === undefined ? value.url : parseUrl(moved);
  }
}
