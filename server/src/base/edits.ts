import type { Source, Span } from './span';

export interface Edit extends Span {
  readonly text: string;
}

export function replace({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function remove(span: Span): Edit {
  return replace(span, '');
}

export function inOrder(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

/** How much longer the edit makes the text. */
export function growth(edit: Edit): number {
  return edit.text.length - (edit.end - edit.start);
}

/** The text of `span` after `edits`, in pieces. The edits lie inside it, in order, and do not overlap. */
export function* editedPieces(source: Source, span: Span, edits: Iterable<Edit>): Generator<string> {
  let offset = span.start;
  for (const edit of edits) {
    yield source.slice(offset, edit.start);
    yield edit.text;
    offset = edit.end;
  }
  yield source.slice(offset, span.end);
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  return [...editedPieces(text, { start: 0, end: text.length }, edits.toSorted(inOrder))].join('');
}

/**
 * One ordered list of edits with the effect of `first` and then `second`.
 * `between` is the text that `first` gives and `second` refers to.
 */
export function composeEdits(first: readonly Edit[], second: readonly Edit[], between: Source): Edit[] {
  let shift = 0;
  const written = first.map((edit) => {
    const start = edit.start + shift;
    shift += growth(edit);
    return { start, end: start + edit.text.length, grew: growth(edit), edit: undefined };
  });
  const changes = [...written, ...second.map((edit) => ({ start: edit.start, end: edit.end, grew: 0, edit }))];

  const clusters: { start: number; end: number; grew: number; edits: Edit[] }[] = [];
  for (const { start, end, grew, edit } of changes.sort(inOrder)) {
    let cluster = clusters.at(-1);
    if (!cluster || cluster.end < start) clusters.push((cluster = { start, end, grew: 0, edits: [] }));
    cluster.end = Math.max(cluster.end, end);
    cluster.grew += grew;
    if (edit) cluster.edits.push(edit);
  }

  shift = 0;
  return clusters.map((cluster) => {
    const start = cluster.start - shift;
    shift += cluster.grew;
    return { start, end: cluster.end - shift, text: [...editedPieces(between, cluster, cluster.edits)].join('') };
  });
}
