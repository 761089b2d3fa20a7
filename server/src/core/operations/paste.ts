/** Makes entries of a column of URLs that is pasted into a `<urlset>`. */
import { ignoringUserError, keepUserError, UserError } from '../../base/errors';
import type { SitemapDocument } from '../check/document';
import { caretAt, parentAt } from '../features/caret';
import { ownOrigin } from '../site/locate/listed-urls';
import { entryWriter, lookOf, newLook, type EntryLook } from '../sitemap/new-entry';
import { parseUrl, type Url } from '../sitemap/url';
import type { TableEntry } from '../sources/table/row-reader';
import { Table } from '../sources/table/table';
import { collect } from '../workspace/text-file';

/** Past this many characters the text is a table to generate from. */
const MAX_LENGTH = 2 ** 22;

export interface PastedEntries {
  readonly count: number;
  /** Lines after the first leave out the indentation of the cursor's line, which an editor adds. */
  readonly text: string;
}

/**
 * Gives nothing where no entry may stand, or where a row has no URL: that row would be lost. A path has one only if the
 * site's address or the entries' origin is settled.
 */
export async function entriesFromPaste(
  document: SitemapDocument,
  offset: number,
  pasted: string,
  siteAddress: () => Promise<Url | undefined>,
): Promise<PastedEntries | undefined> {
  const caret = document.kind === 'urlset' ? caretAt(document, offset) : undefined;
  const root = caret && !caret.tag && parentAt(caret.parsed, offset);
  if (!root || root.element.start !== document.root.node?.element.start) return undefined;
  if (pasted.length > MAX_LENGTH || pasted.includes('<')) return undefined;

  // Only paths wait for the site, which may take a look at all its pages.
  const now = document.checker.now();
  let rows = await rowsIn(pasted, now).catch(keepUserError);
  if (rows instanceof UserError && rows.remedy === 'baseUrl') {
    const base = (await siteAddress()) ?? parseUrl(ownOrigin(document.entries) ?? '');
    rows = await rowsIn(pasted, now, base).catch(keepUserError);
  }
  if (rows instanceof UserError || !rows?.length) return undefined;

  const write = entryWriter(lookAt(document, offset, root.element.prefix));
  const text = rows.map(({ url, invalid, ...rest }) => write({ loc: url.href, ...rest, ...invalid })).join('');
  return { count: rows.length, text: caret.before.trim() ? text : text.replace(/^\n/, '') };
}

/** Doubtful values go in as they are, for the light bulb. But a column may settle its own order of day and month. */
async function rowsIn(pasted: string, now: number, base?: Url): Promise<TableEntry[] | undefined> {
  const read = async (keepsDoubtfulValues: boolean): Promise<TableEntry[] | undefined> => {
    const table = new Table('the pasted text', [new TextEncoder().encode(pasted)], { base, now, keepsDoubtfulValues });
    const batches = await collect(table.entries());
    return table.warnings.length > 0 ? undefined : batches.flat();
  };
  const typed = await read(true).catch(keepUserError);
  if (typed instanceof UserError || !typed) return read(false);
  const settled = await ignoringUserError(() => read(false));
  return typed.map((row, index) => ({ ...row, lastmod: settled?.[index]?.lastmod ?? row.lastmod }));
}

/** New entries are laid out like the first one. The editor gives each line its own line end, and the indentation of the cursor's line. */
function lookAt(document: SitemapDocument, offset: number, core: string): EntryLook {
  const { text, entries } = document;
  const first = entries[0] && document.parsedBlockAt(entries[0].block.start).entry?.node?.element;
  const look = first ? lookOf(text, first) : newLook('url');
  const isIndented = /^[ \t]/.test(text.slice(text.lineStart(text.positionAt(offset).line), offset));
  const adjust = (gap: string): string => gap.replace(isIndented ? /^\s+/ : /^[\r\n]+/, '\n');
  return {
    ...look,
    gap: adjust(look.gap),
    inside: { ...look.inside, gap: adjust(look.inside.gap) },
    prefixes: { core },
  };
}
