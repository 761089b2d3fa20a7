/** Turns entries of one format into another's, and keeps count of what does not carry over. */

import { memoised, remember } from '../../../base/memo';
import { lineEndIn } from '../../../base/strings';
import type { Uri } from '../../../base/uri';
import { count, list, quote } from '../../../base/words';
import { toW3c } from '../../sitemap/dates/forms';
import { blankList, type NewEntry } from '../../sitemap/new-entry';
import { errorAt } from '../../sitemap/sitemap-file';
import type { Entry, ParsedBlock, Value } from '../../sitemap/parsed-block';
import { readFrequency, readPriority } from '../../sources/table/row-reader';
import type { Workspace } from '../../workspace/workspace';
import { ILLEGAL_CHARACTERS } from '../../xml/characters';
import type { ListFormat } from './job';
import { strayUrlIn, strayUrlError } from './stray-urls';

/** How many kinds of element a warning names. */
const MAX_NAMED = 12;

const FIELDS = ['loc', 'lastmod', 'changefreq', 'priority'] as const;
type Field = (typeof FIELDS)[number];

/** What an entry's markup holds. */
interface Outline {
  /** Where each field is among the entry's values, or -1. */
  readonly places: Readonly<Record<Exclude<Field, 'loc'>, number>>;
  /** Its elements, each with the field that it gives, if any. */
  readonly children: readonly { readonly label: string; readonly field: Field | undefined }[];
  readonly hasComment: boolean;
}

export class Translation {
  private sourceLineEnd: string | undefined;
  private readonly leftOut = new Set<string>();
  private entriesWithLoss = 0;
  /** An empty sitemap for each kind of line end. */
  private readonly lists = new Map<string, ReturnType<typeof blankList>>();

  constructor(
    private readonly format: ListFormat,
    private readonly workspace: Workspace,
  ) {}

  /** The line end of the source, known once some of it has been translated. */
  get lineEnd(): string {
    return this.sourceLineEnd ?? '\n';
  }

  /** The sitemap that the entries go into. */
  get list(): ReturnType<typeof blankList> {
    return remember(this.lists, this.lineEnd, () => blankList(this.format === 'xml' ? 'urlset' : 'text', this.lineEnd));
  }

  get warnings(): string[] {
    if (this.leftOut.size === 0) return [];
    const other = this.format === 'xml' ? 'Only URLs and dates carry over' : 'A table has no column for these';
    const holder = this.format === 'text' ? 'A text sitemap holds only URLs' : other;
    const entries = count(this.entriesWithLoss, 'entry', 'entries');
    return [`${holder}: ${list([...this.leftOut], 'and')} had to be left out of ${entries}.`];
  }

  async entriesOf(uri: Uri, blocks: readonly ParsedBlock[]): Promise<NewEntry[]> {
    const entries: NewEntry[] = [];
    for (const parsed of blocks) {
      const { block, entry } = parsed;
      const stray = strayUrlIn(parsed);
      if (stray) throw await strayUrlError(uri, stray, this.workspace);
      // A lone CR ends no line for most readers of a text sitemap.
      this.sourceLineEnd ??= lineEndIn(block.text)?.replace(/^\r$/, '\n') ?? (entry && '\n');
      if (!entry) continue;
      const fault = faultOf(entry);
      if (fault) throw await errorAt(uri, entry.start, fault, this.workspace);
      entries.push(this.translateEntry(parsed, entry));
    }
    return entries;
  }

  private translateEntry(parsed: ParsedBlock, entry: Entry): NewEntry {
    const { model, values } = parsed;
    const { places, children, hasComment } = model ? outlineOfModel(model) : outlineOf(parsed);
    const isKept = this.format !== 'text';
    const read = <T>(place: number, convert: (text: string) => T | undefined): T | undefined =>
      isKept && place >= 0 ? convert((values[place] as Value).text) : undefined;
    const translated = {
      loc: entry.loc?.text ?? '',
      lastmod: read(places.lastmod, this.readDate),
      changefreq: read(places.changefreq, readFrequency),
      priority: read(places.priority, readPriority),
    };
    let hasLoss = hasComment;
    for (const { label, field } of children) {
      if (field && translated[field] !== undefined) continue;
      hasLoss = true;
      this.noteLeftOut(label);
    }
    if (hasComment) this.noteLeftOut('comments');
    if (hasLoss) this.entriesWithLoss++;
    return translated;
  }

  private readonly readDate = (text: string): string | undefined => toW3c(text, this.workspace.now());

  private noteLeftOut(label: string): void {
    if (this.leftOut.size < MAX_NAMED) this.leftOut.add(label);
  }
}

function outlineOf({ block, node, values, entry }: ParsedBlock): Outline {
  const valueOf = (name: string): Value | undefined =>
    node?.children.find(({ family, element }) => family === 'core' && element.localName === name)?.value;
  const fields = {
    loc: entry?.loc,
    lastmod: entry?.lastmod,
    changefreq: valueOf('changefreq'),
    priority: valueOf('priority'),
  };
  const placeOf = (field: Field): number => values.indexOf(fields[field] as Value);
  return {
    places: { lastmod: placeOf('lastmod'), changefreq: placeOf('changefreq'), priority: placeOf('priority') },
    children: (node?.children ?? []).map((child) => ({
      label: `<${child.element.name}>`,
      field: FIELDS.find((field) => fields[field]?.node === child),
    })),
    hasComment: node !== undefined && block.text.includes('<!--'),
  };
}

const outlineOfModel = memoised(outlineOf);

/** Why an entry cannot be converted. Leaving it out would lose it, and writing it would make a file that no crawler reads. */
function faultOf({ loc }: Entry): string | undefined {
  if (!loc?.text) return 'This entry has no URL that can be read. Give it one, or remove it.';
  if (/[\r\n]/.test(loc.text) || loc.text.search(ILLEGAL_CHARACTERS) >= 0) {
    return `${quote(loc.text)} holds a line break or a control character. Remove that.`;
  }
  return loc.url ? undefined : `${quote(loc.text)} is not an absolute URL. Correct it, or remove it.`;
}
