/** What the rules that look at an entry's page have in common. */
import type { Edit } from '../../../base/edits';
import type { Position } from '../../../base/lines';
import { incrementalSearch, memoised, remember } from '../../../base/memo';
import { join, type Uri } from '../../../base/uri';
import { indexabilityOf, type NotIndexable } from '../../pages/indexability';
import type { Signal } from '../../pages/page';
import { resolvedEntries, type ResolvedEntry } from '../../site/audit';
import { liveEntries } from '../../site/live';
import type { Site } from '../../site/site';
import type { PageAudit } from '../../site/snapshot';
import { isSameSite, withoutPageEnding } from '../../site/paths';
import { entryEdits, type NewUrl } from '../../sitemap/entry-edits';
import type { EntryFacts } from '../../sitemap/facts';
import type { Url } from '../../sitemap/url';
import { setValue } from '../../sitemap/value';
import { Tally } from '../../text/tally';
import { change, removeEntry } from '../fixes';
import type { CheckedFile, Fix } from '../rule';
import { locOf } from '../values/origins';

/** A listed page that will not be indexed under its URL. */
export interface Unindexable<Kind extends NotIndexable['kind'] = NotIndexable['kind']> {
  readonly entry: EntryFacts;
  /** Its file's name, or its URL. */
  readonly subject: string;
  readonly indexability: Extract<NotIndexable, { kind: Kind }>;
  /** The tag, or the line of the host's rules, that keeps it from being indexed. */
  readonly place: (Position & { readonly uri: Uri }) | undefined;
}

/** The audit, if the sitemap is about the site around it. */
export function pageAuditOf({ site }: CheckedFile): PageAudit | undefined {
  return site?.audit?.isCompared ? site.audit : undefined;
}

/** A search of the entries that asks `judge` only about those that changed. The entry is added to the object that it gives. */
export function pageSearch<Found extends object>(
  judge: (listed: ResolvedEntry, site: Site) => Found | undefined,
): (file: CheckedFile) => readonly (ResolvedEntry & Found)[] {
  const search = incrementalSearch((listed: ResolvedEntry, site: Site) => {
    const result = judge(listed, site);
    return result ? Object.assign(result, listed) : undefined;
  });
  return (file) => {
    const site = pageAuditOf(file)?.site;
    return site ? search(file.facts, resolvedEntries(file, site), site) : [];
  };
}

const unindexablePages = pageSearch(({ url, found }, site) => {
  const page = site.pageAt(url, found);
  const indexability = page && indexabilityOf(page);
  if (!indexability || indexability.kind === 'indexable') return undefined;
  // A stray scheme or `www.` is one fault, which `mixed-origin` reports.
  const onUsualOrigin = site.base.origin + url.href.slice(url.origin.length);
  return indexability.kind === 'canonical' && indexability.target.href === onUsualOrigin
    ? undefined
    : { page, indexability };
});

/** The entries whose pages will not be indexed for this kind of reason. An online check overrules the site's files. */
export function unindexableEntries<Kind extends NotIndexable['kind']>(
  file: CheckedFile,
  kind: Kind,
): Unindexable<Kind>[] {
  const found = new Map<EntryFacts, Unindexable>();
  for (const { entry, url, indexability, page } of unindexablePages(file)) {
    if (indexability.kind !== kind) continue;
    const at = 'signal' in indexability ? indexability.signal.at : undefined;
    const uri =
      at?.uri ??
      page.route?.uri ??
      (page.file === undefined ? undefined : file.site && join(file.site.root, page.file));
    found.set(entry, {
      entry,
      subject: !('signal' in indexability) || indexability.signal.from === 'tag' ? (page.file ?? url.href) : url.href,
      indexability,
      place: at && uri && { ...at, uri },
    });
  }
  for (const [entry, { url, indexability }] of liveEntries(file)) {
    if (indexability?.kind === kind)
      found.set(entry, { entry, subject: url.href, indexability, place: found.get(entry)?.place });
  }
  return [...found.values()] as unknown as Unindexable<Kind>[];
}

/** The entries whose page redirects, or names another as canonical. */
export function entriesLeadingElsewhere(file: CheckedFile): LeadingElsewhere[] {
  return [...unindexableEntries(file, 'redirect'), ...unindexableEntries(file, 'canonical')];
}

/**
 * Tells, for entries that lead to another URL, which do so for one reason: many lead to the same page,
 * or their URLs differ from their targets in the same way, as by a slash, a host or a base path.
 */
export function causesAmong(all: readonly LeadingElsewhere[]): (each: LeadingElsewhere) => string {
  const targets = Tally.of(all.map(({ indexability }) => indexability.target.key));
  return ({ entry, indexability: { target } }) =>
    targets.count(target.key) > 2 ? target.key : differenceOf(entry.key ?? '', target.key);
}

type LeadingElsewhere = Unindexable<'redirect'> | Unindexable<'canonical'>;

/** What is left of two URLs without a final slash or `.html`, and without the end that they share. */
function differenceOf(...urls: [string, string]): string {
  const [from = '', to = ''] = urls.map(withoutPageEnding);
  let shared = 0;
  while (shared < from.length && from.at(-1 - shared) === to.at(-1 - shared)) shared++;
  return `${from.slice(0, from.length - shared)} ${to.slice(0, to.length - shared)}`;
}

/** The line of the host's own files that is behind a signal, if one is. */
export function hostRuleOf({ at }: Pick<Signal, 'at'>): string | undefined {
  return at?.uri && `${at.uri}:${at.line}`;
}

/** The target takes the entry's place, in `hreflang` links too, only if it belongs in this file and is not there yet. */
export function useOrRemove(file: CheckedFile, entry: EntryFacts, target: Url, kind: string, isSure = true): Fix[] {
  const loc = locOf(file, entry);
  // A copy is meant to repeat what the site's other sitemaps list.
  const compared = file.site?.compared?.starts.has(file.uri) ? file.site.compared : undefined;
  const isListed = target.key !== entry.key && (file.facts.has(target.key) || compared?.firstByKey.has(target.key));
  const belongs = entry.origin !== undefined && isSameSite(target.origin, entry.origin);
  if (!loc || !belongs || isListed) return removeEntry(file, entry);

  const site = pageAuditOf(file)?.site;
  const page = site?.pageAt(target);
  const isFit =
    liveResultsOf(file).get(entry)?.isTargetIndexable ??
    (page ? indexabilityOf(page).kind === 'indexable' : site?.resolve(target).kind !== 'missing');
  const isFirst = (firstToArrive(file).get(target.key) ?? entry) === entry;
  const use = change(
    loc,
    target.href,
    isSure && isFit && isFirst && target.origin === entry.origin ? 'preferred' : 'unsafe',
    kind,
  );
  const newUrlOf = ({ key }: Url): NewUrl => (key === entry.key ? target.href : undefined);
  const linking = linkersOf(file).get(entry.key ?? '') ?? [];
  const links = [...linking].flatMap(({ block }) =>
    entryEdits(file.text, file.parsedBlockAt(block.start), { newUrlOf }),
  );
  return [{ ...use, edits: [...use.edits, ...links] }, ...removeEntry(file, entry)];
}

/** Replaces the start of every URL that has it, in images, videos and `hreflang` links too. */
export function moveUrls(file: CheckedFile, from: string, to: string): Edit[] {
  return file.entries
    .flatMap(({ block }) => file.parsedBlockAt(block.start).values)
    .flatMap((value) =>
      value.url?.href.startsWith(from) ? setValue(value, to + value.url.href.slice(from.length)) : [],
    );
}

const liveResultsOf = memoised((file: CheckedFile) => new Map(liveEntries(file)));

/** Two entries that lead to one page must not both become it. */
const firstToArrive = memoised((file: CheckedFile) => {
  const lastFirst = entriesLeadingElsewhere(file).reverse();
  return new Map(lastFirst.map(({ entry, indexability }) => [indexability.target.key, entry]));
});

/** By key, the entries that have an `hreflang` link to it. */
const linkersOf = memoised(({ entries }: CheckedFile) => {
  const linkers = new Map<string, Set<EntryFacts>>();
  for (const entry of entries)
    for (const key of entry.alternates?.keys ?? []) remember(linkers, key, () => new Set()).add(entry);
  return linkers;
});
