/**
 * The check's one shortcut, without which a tidy sitemap takes half as long again. Most entries hold a plain URL and
 * perhaps a date, a frequency and a priority, all valid. The rules listed here are known to pass those, and are not asked.
 * Any other rule sees every entry. Where there is none, such an entry is kept without being parsed.
 */
import { FULL_DATE } from '../../base/w3c-date';
import type { Rule } from '../rules/rule';
import { implausibility } from '../rules/values/date-implausible';
import { MAY_BE_NO_PAGE } from '../rules/values/not-a-page';
import { MAY_HAVE_LEFTOVER } from '../rules/values/url-build-artifact';
import type { EntryPattern } from '../sitemap/entry-pattern';
import { entryRegex, literally } from '../sitemap/entry-regex';
import type { EntryFacts } from '../sitemap/facts';
import { CHANGE_FREQUENCIES, MAX_URL_LENGTH } from '../sitemap/protocol';
import { trackingParametersIn } from '../sitemap/tracking-parameters';
import type { ValueType } from '../sitemap/vocabulary/spec';
import type { BlockReader } from '../xml/block-reader';
import { decodeReferences } from '../xml/characters';
import type { CheckedBlock } from './checked-block';
import type { BlockChecks } from './run-rules';

/** A rule that comes to report an ordinary value has to leave this list, unless `take` learns to refuse that value. */
const PASS_ORDINARY_ENTRIES = new Set([
  ...['url-not-absolute', 'url-invalid-character', 'url-not-ascii', 'url-too-long', 'url-double-encoded'],
  ...['url-build-artifact', 'url-fragment', 'url-tracking-parameter', 'url-not-public', 'not-a-page'],
  ...['date-format', 'date-portability', 'date-implausible', 'changefreq-value', 'priority-value'],
  ...['hreflang-missing-self', 'hreflang-conflict', 'news-too-old'],
  ...['video-location', 'video-content-is-page', 'video-expired'],
]);

/** After the origin. Such a URL is its own key, and holds no punctuation but that of a query. */
const PATH = String.raw`(?=/)(?:(?:/(?!\.|index\.htm)|%(?:20|[89A-F][\dA-F]))[\w.~-]*){1,999}`;
const QUERY = String.raw`(?:\?[\w.~=/-]*(?:&amp;[\w.~=/-]*){0,99})?`;
const FORMS: Partial<Record<ValueType, string>> = {
  date: FULL_DATE,
  changefreq: Object.keys(CHANGE_FREQUENCIES).join('|'),
  priority: String.raw`0(?:\.\d+)?|1(?:\.0+)?`,
};
const SUSPECT = new RegExp(`${MAY_HAVE_LEFTOVER.source}|${MAY_BE_NO_PAGE.source}`, 'gi');
const NO_PROBLEMS: readonly never[] = [];
const LASTMOD = { type: 'date', form: 'w3c' } as const;

type CheckedEntry = CheckedBlock & { readonly entry: EntryFacts };

/** The shortcut for the entries that fit one pattern, and are on the origin of one of them. */
export class OrdinaryEntries {
  /** What such an entry still needs; `undefined` for nothing. */
  readonly checksLeft: BlockChecks | undefined;
  /** The pattern's own, but it takes only ordinary values. */
  private readonly regex: RegExp;
  /** Where each value is in a match; 0 for one that the markup lacks. */
  readonly loc: number;
  readonly lastmod: number;
  readonly priority: number;
  private readonly originLength: number;

  /** There is one where `like` fits the pattern and has passed the listed rules, so that its markup and its origin do. */
  static of(pattern: EntryPattern, checks: BlockChecks, like: CheckedBlock): OrdinaryEntries | undefined {
    const { model, facts } = pattern;
    if (facts.links.length > 0 || facts.hasFiles || facts.hasNews || like.entry?.origin === undefined) return undefined;
    if (like.problems.some(({ rule }) => PASS_ORDINARY_ENTRIES.has(rule.id))) return undefined;
    const types = model.values.flatMap((value) =>
      value.elementSpec?.family === 'core' && pattern.groupOf(value) > 0 ? value.spec.type : [],
    );
    return new Set(types).size === model.values.length
      ? new OrdinaryEntries(pattern, checks, like as CheckedEntry)
      : undefined;
  }

  private constructor(
    readonly pattern: EntryPattern,
    { markup, values, entries }: BlockChecks,
    readonly like: CheckedEntry,
  ) {
    const { model, slots } = pattern;
    const narrowed = slots.map((slot) => {
      const type = model.values.find(({ start }) => start === slot.start)?.spec.type;
      const url = literally(like.entry.origin ?? '') + PATH + (slot.mayHaveReferences ? QUERY : '');
      return type ? { ...slot, source: FORMS[type] ?? url } : slot;
    });
    this.regex = entryRegex(model, narrowed);
    this.originLength = like.entry.origin?.length ?? 0;
    this.loc = pattern.groupOf(model.entry?.loc);
    this.lastmod = pattern.groupOf(model.entry?.lastmod);
    this.priority = pattern.groupOf(model.values[pattern.facts.priorityIndex]);
    const isLeft = ({ rule }: { readonly rule: Rule }): boolean => !PASS_ORDINARY_ENTRIES.has(rule.id);
    const left = { markup, values: values.map((each) => each.filter(isLeft)), entries: entries.filter(isLeft) };
    this.checksLeft = [markup, ...left.values, left.entries].flat().length > 0 ? left : undefined;
  }

  /** Takes the next entry from the reader, if it is ordinary. */
  take(reader: BlockReader, now: number): RegExpExecArray | undefined {
    const match = reader.peek(this.regex, this.like.scan.scope);
    if (!match || isSuspect(match[this.loc] as string, this.originLength)) return undefined;
    if (this.lastmod > 0 && implausibility({ text: match[this.lastmod] as string, spec: LASTMOD }, now))
      return undefined;
    reader.offset += match[0].length;
    return match;
  }

  /** What is kept of an entry with no problem, which `take` has matched at `start`. */
  keep(match: RegExpExecArray, start: number): CheckedBlock {
    return new OrdinaryEntry(this, match, start);
  }
}

/** Whether one of the listed rules may report a URL of the plain form, whose origin has passed them. */
function isSuspect(written: string, originLength: number): boolean {
  const hasQuery = written.includes('?');
  const url = hasQuery ? decodeReferences(written) : written;
  SUSPECT.lastIndex = originLength;
  return url.length > MAX_URL_LENGTH || SUSPECT.test(url) || (hasQuery && trackingParametersIn(url).length > 0);
}

/**
 * A checked entry that differs from `like` only in its place and its values. It keeps offsets for its date and its
 * priority, as a string for each would add to every garbage collection.
 */
class OrdinaryEntry implements CheckedBlock, EntryFacts {
  private readonly like: CheckedEntry;
  end: number;
  readonly loc: string;
  readonly locFrom: number;
  readonly locTo: number;
  /** The text that it was matched in, and where its other values are in that. One that it lacks is empty. */
  private readonly text: string;
  private readonly lastmodStart: number;
  private readonly lastmodEnd: number;
  private readonly priorityStart: number;
  private readonly priorityEnd: number;

  constructor(
    { like, pattern, loc, lastmod, priority }: OrdinaryEntries,
    match: RegExpExecArray,
    public start: number,
  ) {
    this.like = like;
    this.end = start + match[0].length;
    this.loc = decodeReferences(match[loc] as string);
    this.locFrom = pattern.offsetOf(match, loc);
    this.locTo = this.locFrom + lengthOf(match, loc);
    this.text = match.input;
    this.lastmodStart = match.index + pattern.offsetOf(match, lastmod);
    this.lastmodEnd = this.lastmodStart + lengthOf(match, lastmod);
    this.priorityStart = match.index + pattern.offsetOf(match, priority);
    this.priorityEnd = this.priorityStart + lengthOf(match, priority);
  }

  get lastmod(): string | undefined {
    return this.text.slice(this.lastmodStart, this.lastmodEnd) || undefined;
  }

  get priority(): string | undefined {
    return this.text.slice(this.priorityStart, this.priorityEnd) || undefined;
  }

  get isDated(): boolean {
    return this.lastmodEnd > this.lastmodStart;
  }

  get entry(): this {
    return this;
  }

  get block(): this {
    return this;
  }

  get key(): string {
    return this.loc;
  }

  get scan(): CheckedBlock['scan'] {
    return this.like.scan;
  }

  get problems(): CheckedBlock['problems'] {
    return NO_PROBLEMS;
  }

  get origin(): EntryFacts['origin'] {
    return this.like.entry.origin;
  }

  get alternates(): EntryFacts['alternates'] {
    return this.like.entry.alternates;
  }

  get markup(): EntryFacts['markup'] {
    return this.like.entry.markup;
  }

  get hasNews(): EntryFacts['hasNews'] {
    return this.like.entry.hasNews;
  }

  get hasFiles(): EntryFacts['hasFiles'] {
    return this.like.entry.hasFiles;
  }

  get wrongNamespaces(): EntryFacts['wrongNamespaces'] {
    return this.like.entry.wrongNamespaces;
  }
}

function lengthOf(match: RegExpExecArray, group: number): number {
  return group > 0 ? (match[group] as string).length : 0;
}
