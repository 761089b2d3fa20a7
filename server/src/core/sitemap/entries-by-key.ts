import { mapLazily } from '../text/lazy-list';
import { FirstEntries } from './first-entries';

interface Keyed {
  readonly key: string | undefined;
  readonly origin: string | undefined;
}

/** A file's entries by `Url.key`. Few share one, so a lone entry is stored without a set around it. */
export class EntriesByKey<Entry extends Keyed> {
  private readonly byKey = new Map<string, Entry | Set<Entry>>();
  private readonly duplicated = new Set<string>();
  private readonly withSlashTwin = new Set<string>();
  /** Most sites have only one of the two kinds, which saves looking for twins. The home page is neither. */
  private readonly endings = { slash: 0, other: 0 };
  private readonly unfiled: Entry[] = [];
  /** How many of those are known to differ. */
  private distinctCount = 0;

  /** The keys that more than one entry has. */
  get duplicatedKeys(): ReadonlySet<string> {
    return this.filedIfRepeating().duplicated;
  }

  /** The keys that are also listed with a final slash. */
  get keysWithSlashTwin(): ReadonlySet<string> {
    return this.filedIfRepeating().withSlashTwin;
  }

  has(key: string): boolean {
    return this.filed().byKey.has(key);
  }

  /** In no particular order. */
  entriesWith(key: string): Iterable<Entry> {
    const found = this.filed().byKey.get(key);
    return found instanceof Set ? found : found ? [found] : [];
  }

  add(entry: Entry): void {
    this.unfiled.push(entry);
  }

  remove(entry: Entry): void {
    const { key } = entry;
    if (key === undefined) return;
    const found = this.filed().byKey.get(key);
    if (found instanceof Set) found.delete(entry);
    if (!(found instanceof Set && found.size > 1)) this.duplicated.delete(key);
    if (!(found instanceof Set && found.size > 0)) this.byKey.delete(key);
    this.trackSlashTwin(key, entry, -1);
  }

  private filed(): this {
    this.distinctCount = 0;
    if (this.unfiled.length > 0) this.unfiled.splice(0).forEach((entry) => this.file(entry));
    return this;
  }

  /** Most files repeat no URL, and are checked only once. They need no map, which is slow to fill. */
  private filedIfRepeating(): this {
    const { unfiled } = this;
    if (this.byKey.size === 0 && unfiled.length !== this.distinctCount && areDistinct(unfiled))
      this.distinctCount = unfiled.length;
    return this.byKey.size === 0 && unfiled.length === this.distinctCount ? this : this.filed();
  }

  private file(entry: Entry): void {
    const { key } = entry;
    if (key === undefined) return;
    const found = this.byKey.get(key);
    this.byKey.set(key, found ? (found instanceof Set ? found : new Set([found])).add(entry) : entry);
    if (found) this.duplicated.add(key);
    this.trackSlashTwin(key, entry, 1);
  }

  private trackSlashTwin(key: string, { origin = '' }: Entry, amount: 1 | -1): void {
    if (key.length === origin.length + 1) return;
    const { byKey, endings, withSlashTwin } = this;
    const hasSlash = key[key.length - 1] === '/';
    if (hasSlash) endings.slash += amount;
    else endings.other += amount;
    if ((hasSlash ? endings.other : endings.slash) === 0 || key.includes('?')) return;
    const bare = hasSlash ? key.slice(0, -1) : key;
    if (!byKey.has(hasSlash ? bare : `${key}/`) || bare.endsWith('/')) return;
    if (byKey.has(key)) withSlashTwin.add(bare);
    else withSlashTwin.delete(bare);
  }
}

/** In more than a final slash. */
function areDistinct(entries: readonly Keyed[]): boolean {
  return new FirstEntries(mapLazily(entries, withoutFinalSlash)).addAll(0, entries.length);
}

function withoutFinalSlash(entry: Keyed): Pick<Keyed, 'key'> {
  const { key } = entry;
  return key?.[key.length - 1] === '/' ? { key: key.slice(0, -1) } : entry;
}
