/** The little that is kept of each entry, and its sums over the file. File-wide rules read nothing else. */

import type { MemoOwner } from '../../base/memo';
import { lastAtMost, type Span } from '../../base/span';
import { Tally } from '../text/tally';
import { EntriesByKey } from './entries-by-key';
import { kindOfFile } from './linked-files';
import { ListedAlternates, type ListedAlternate } from './listed-alternates';
import { NAMESPACES } from './protocol';
import type { Entry, MarkupFacts, WrongNamespace, Node, ParsedBlock, Value } from './parsed-block';

/** A class, as V8 throws away its fastest code for a loop when it finds that an object literal there lives long. */
export class EntryFacts {
  /** Of the entry's block, which moves as the text above it changes. */
  start: number;
  end: number;
  /** The text of `loc`, and its offsets from the start of the block. */
  readonly loc: string | undefined;
  readonly locFrom: number;
  readonly locTo: number;
  /** `Url.key` and `Url.origin`, where `loc` is a URL. */
  readonly key: string | undefined;
  readonly origin: string | undefined;
  readonly lastmod: string | undefined;
  readonly priority: string | undefined;
  readonly alternates: ListedAlternates | undefined;
  readonly markup: MarkupFacts;

  constructor(parsed: ParsedBlock, entry: Entry) {
    const { block, values } = parsed;
    const markup = markupFactsOf(parsed);
    const { loc } = entry;
    const shown = loc ?? entry;
    this.start = block.start;
    this.end = block.end;
    this.loc = loc?.text;
    this.locFrom = shown.start - block.start;
    this.locTo = shown.end - block.start;
    this.key = loc?.url?.key;
    this.origin = loc?.url?.origin;
    this.lastmod = entry.lastmod?.text;
    this.priority = markup.priorityIndex < 0 ? undefined : values[markup.priorityIndex]?.text;
    const alternates = markup.links.length > 0 ? new ListedAlternates(values, markup.links, block.start) : undefined;
    this.alternates = alternates?.keys.length ? alternates : undefined;
    this.markup = markup;
  }

  get block(): Span {
    return this;
  }

  get isDated(): boolean {
    return this.lastmod !== undefined;
  }

  get hasNews(): boolean {
    return this.markup.hasNews;
  }

  get hasFiles(): boolean {
    return this.markup.hasFiles;
  }

  get wrongNamespaces(): readonly WrongNamespace[] | undefined {
    return this.markup.wrongNamespaces;
  }
}

export function locSpan({ block, locFrom, locTo }: EntryFacts): Span {
  return { start: block.start + locFrom, end: block.start + locTo };
}

/** The place among the entries of the one at `offset`, or -1. */
export function entryIndexAt(entries: readonly EntryFacts[], offset: number): number {
  const index = lastAtMost(entries, offset, ({ block }) => block.start);
  return offset < (entries[index]?.block.end ?? 0) ? index : -1;
}

export function alternateSpan({ block }: EntryFacts, { from, to }: ListedAlternate): Span {
  return { start: block.start + from, end: block.start + to };
}

export function markupFactsOf(parsed: ParsedBlock): MarkupFacts {
  return parsed.markupFacts ?? readMarkupFacts(parsed);
}

/** Each entry keeps its markup's facts, so those with no extension share them, by the place of their priority. */
const bareFacts: MarkupFacts[] = [];

function readMarkupFacts({ nodes, values, root }: ParsedBlock): MarkupFacts {
  let hasNews = false;
  let wrongNamespaces: WrongNamespace[] | undefined;
  for (const node of nodes) {
    hasNews ||= node.family === 'news' && node.spec?.name === 'news';
    const wrongNamespace = root.kind === 'feed' ? undefined : wrongNamespaceOf(node, root.node);
    if (wrongNamespace && wrongNamespaces?.at(-1)?.namespace !== wrongNamespace.namespace)
      (wrongNamespaces ??= []).push(wrongNamespace);
  }
  const priorityIndex = values.findIndex(({ spec }) => spec.type === 'priority');
  const links = readLinks(values);
  const hasFiles = values.some(kindOfFile);
  const isBare = !hasNews && !hasFiles && !wrongNamespaces && links.length === 0;
  const facts = { hasNews, hasFiles, wrongNamespaces, priorityIndex, links };
  return isBare ? (bareFacts[priorityIndex + 1] ??= facts) : facts;
}

/** As in `markupFactsOf`, without the cost of the other facts. */
export function linksOf(parsed: ParsedBlock): MarkupFacts['links'] {
  return parsed.markupFacts?.links ?? readLinks(parsed.values);
}

function readLinks(values: readonly Value[]): MarkupFacts['links'] {
  const links: MarkupFacts['links'][number][] = [];
  for (let code = 0, value; (value = values[code]); code++) {
    if (value.spec.type !== 'hreflang') continue;
    links.push({ code, href: values[code + 1]?.node === value.node ? code + 1 : undefined });
  }
  return links;
}

export function factsOf(parsed: ParsedBlock): EntryFacts | undefined {
  return parsed.entry && new EntryFacts(parsed, parsed.entry);
}

/** A wrong namespace that core elements inherit from the root is reported on the root alone. */
export function wrongNamespaceOf(
  { family, element: { namespace } }: Node,
  root: Node | undefined,
): WrongNamespace | undefined {
  if (!family || namespace === undefined || (family === 'core' && namespace === root?.element.namespace))
    return undefined;
  return namespace === NAMESPACES[family] ? undefined : { family, namespace };
}

/** Sums that follow an edit by difference, so that a rule can see at once that it has nothing to report. */
export class FileFacts extends EntriesByKey<EntryFacts> implements MemoOwner {
  readonly memos = new Map<unknown, unknown>();
  entryCount = 0;
  datedCount = 0;
  newsCount = 0;
  /** Of the entries that point to an image or a video. */
  withFilesCount = 0;
  alternateCount = 0;
  wrongNamespaceCount = 0;
  readonly origins = new Tally<string>();

  override add(entry: EntryFacts): void {
    super.add(entry);
    this.count(entry, 1);
  }

  override remove(entry: EntryFacts): void {
    super.remove(entry);
    this.count(entry, -1);
  }

  private count(entry: EntryFacts, amount: 1 | -1): void {
    this.entryCount += amount;
    if (entry.isDated) this.datedCount += amount;
    if (entry.hasNews) this.newsCount += amount;
    if (entry.hasFiles) this.withFilesCount += amount;
    if (entry.alternates) this.alternateCount += amount * entry.alternates.keys.length;
    if (entry.wrongNamespaces) this.wrongNamespaceCount += amount;
    this.origins.add(entry.origin, amount);
  }
}
