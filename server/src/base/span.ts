/** A range of UTF-16 offsets from the start of the document; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Anything that gives the text between two document offsets. */
export interface Source {
  slice(start: number, end: number): string;
}

/** Whether `offset` is inside the span or at one of its ends, where a cursor may stand. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** The index of the last item whose `key` is at most `target`, or -1. Items ascend by key. */
export function lastAtMost<T>(items: readonly T[], target: number, key: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(items[middle] as T) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
