/** The fixes that several rules share. */

import { quote } from '../../base/words';
import { entryEdits, GONE } from '../sitemap/entry-edits';
import type { EntryFacts } from '../sitemap/facts';
import type { Value } from '../sitemap/parsed-block';
import { setValue } from '../sitemap/value';
import type { CheckedFile, Fix } from './rule';
import { elementRemoval } from './structure/elements';

/** `preferred` is unsafe too, but the best choice. */
type Safety = 'safe' | 'preferred' | 'unsafe';

export function change(
  value: Value,
  text: string,
  safety: Safety,
  kind: string,
  title = `Change to ${quote(text)}`,
): Fix {
  return { title, kind, safe: safety === 'safe', preferred: safety === 'preferred', edits: [setValue(value, text)] };
}

/** A change whose title says what it does, and not what it gives. */
export function rewrite(value: Value, text: string, safety: Safety, title: string): Fix {
  return change(value, text, safety, title, title);
}

/** Nothing for an element that its parent needs. */
export function removeElement(file: CheckedFile, { node }: Value): Fix[] {
  return node && !node.spec?.required ? [elementRemoval(file.text, node, false)] : [];
}

/** Nothing for a damaged entry, whose end is a guess. */
export function removeEntry(file: CheckedFile, { block: { start } }: Pick<EntryFacts, 'block'>): Fix[] {
  const parsed = file.parsedBlockAt(start);
  const { entry, block } = parsed;
  if (!entry || block.damaged) return [];
  const title = entry.node ? 'Remove this entry' : 'Remove this line';
  return [{ title, safe: false, edits: entryEdits(file.text, parsed, { loc: GONE }) }];
}
