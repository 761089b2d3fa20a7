/** The verified text of many new entries. Import it on demand: it loads xmldom. */
import type { EntryLook, NewEntry } from '../../sitemap/new-entry';
import { serializeText } from '../../sitemap/writer';
import { itemsOf, mapLazily, type LazyList } from '../../text/lazy-list';
import { remember } from '../../text/memo';
import { inTurns } from '../../workspace/turns';
import { entryText, verifyEntries } from './new-xml';
import type { EntryText, Wrapper } from './parts';

const BLANK = '{}';
/** A table may give each row a priority of its own. */
const MAX_FORMS = 10_000;
const VERIFIED_IN_A_TURN = 100;
const PLAIN_VALUE = /(?<=>|=")[\w:/.%~+-]+(?=<|")/g;

/**
 * Building and parsing each entry with xmldom would take longer than all the rest. So an entry without links or images
 * is its values set into markup that xmldom built once, and entries that differ only in plain values are parsed once.
 */
export async function entryTexts(
  entries: LazyList<NewEntry>,
  look: EntryLook,
  wrapper: Wrapper,
  signal: AbortSignal,
): Promise<LazyList<EntryText>> {
  const built = new Map<number, EntryText>();
  const shapes = new Set<string>();
  const unverified: EntryText[] = [];
  let index = -1;
  await inTurns(itemsOf(entries), signal, (entry) => {
    index++;
    if (!entry.alternates?.length && !entry.images?.length && !/[^!-~]/.test(entry.loc)) return;
    const markup = entryText(entry, look);
    built.set(index, markup);
    const shapeCount = shapes.size;
    if (shapes.add(markup.text.replace(PLAIN_VALUE, '')).size > shapeCount) unverified.push(markup);
    if (unverified.length === VERIFIED_IN_A_TURN) verifyEntries(wrapper, unverified.splice(0));
  });
  verifyEntries(wrapper, unverified);
  const fillIn = formFiller(look, wrapper);
  return mapLazily(entries, (entry, at) => built.get(at) ?? fillIn(entry));
}

function formFiller(look: EntryLook, wrapper: Wrapper): (entry: NewEntry) => EntryText {
  const forms = new Map<string, string[]>();
  return ({ loc, lastmod, changefreq, priority }) => {
    if (forms.size === MAX_FORMS) forms.clear();
    const shape = (lastmod === undefined ? '' : BLANK) + (changefreq ?? '') + String(priority ?? '');
    const [start = '', middle = '', end = ''] = remember(forms, shape, () => {
      const form = entryText(
        { loc: BLANK, lastmod: lastmod === undefined ? undefined : BLANK, changefreq, priority },
        look,
      );
      verifyEntries(wrapper, [form]);
      return form.text.split(BLANK);
    });
    return { text: start + serializeText(loc) + middle + serializeText(lastmod ?? '') + end, loc, lastmod };
  };
}
