import { count, megabytes } from '../../server/src/base/words';
import type { Filter, Summary } from '../../server/src/protocol/messages';

/** One part of the page. */
export interface View {
  readonly element: HTMLElement;
  show(summary: Summary, filter: Filter): void;
}

/** Changes the given filters and keeps the others. `undefined` lifts one; the label names it above the table. */
export type Choose = (change: Filter, label?: string) => void;

export function countEntries(amount: number, { lists }: Summary): string {
  return count(amount, lists === 'pages' ? 'URL' : 'sitemap');
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return count(bytes, 'byte');
  return bytes < 2 ** 20 ? `${Math.floor(bytes / 1024)} KB` : `${megabytes(bytes)} MB`;
}
