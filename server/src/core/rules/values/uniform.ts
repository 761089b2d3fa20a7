import type { EntryFacts } from '../../sitemap/facts';
import type { Value } from '../../sitemap/parsed-block';
import type { CheckedFile } from '../rule';

/** Fewer may well agree by chance. */
const MIN_ENTRIES = 10;

/** The first entry's value, where every entry of a long enough list of pages has one that gives the same `measure`. */
export function uniformValue(
  file: CheckedFile,
  field: 'lastmod' | 'priority',
  measure: (text: string) => number,
): Value | undefined {
  if (file.facts.entryCount < MIN_ENTRIES || file.root.kind === 'index') return undefined;
  let first: EntryFacts | undefined;
  let [firstText, shared] = ['', NaN];
  const isUniform = file.everyEntry((entry) => {
    const text = entry[field] ?? '';
    if (first) return text === firstText || measure(text) === shared;
    [first, firstText] = [entry, text];
    return !Number.isNaN((shared = measure(text)));
  });
  if (!isUniform) return undefined;
  const type = field === 'lastmod' ? 'date' : field;
  const parsed = first && file.parsedBlockAt(first.block.start);
  return parsed?.values.find(({ spec, node }) => spec.type === type && node?.parent === parsed.node);
}
