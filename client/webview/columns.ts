import type { Column, TableRow } from '../../server/src/protocol/messages';
import { changeLabel } from './changes';
import { span } from './dom';
import { severityIcon } from './problems';

export interface ColumnSpec {
  readonly id: Column;
  readonly title: string;
  /** The order of the first click: the newest, the highest and the gravest are what one looks for. */
  readonly startsDescending: boolean;
  /** `origin` is the site's own, which need not be repeated on each row. */
  content(row: TableRow, origin: string): (Node | string)[];
  tooltip(row: TableRow): string;
}

const URL_COLUMN: ColumnSpec = {
  id: 'loc',
  title: 'URL',
  startsDescending: false,
  content: ({ readableLoc: url }, origin) => [
    url.startsWith(`${origin}/`) ? url.slice(origin.length) : url ? span('foreign', url) : span('dim', 'No URL'),
  ],
  tooltip: ({ loc, change }) => (change?.details ? `${loc}\n${change.details}` : loc),
};

export const CHANGE_COLUMNS: readonly ColumnSpec[] = [
  {
    id: 'position',
    title: 'Change',
    startsDescending: false,
    content: ({ change }) => (change ? changeLabel(change.kind, change.isUnknown) : []),
    tooltip: ({ change }) => (change?.isUnknown ? 'removed' : (change?.kind ?? '')),
  },
  URL_COLUMN,
  {
    id: 'details',
    title: 'Details',
    startsDescending: false,
    content: ({ change }, origin) => [span('dim', change?.details.replaceAll(` ${origin}/`, ' /'))],
    tooltip: ({ change }) => change?.details ?? '',
  },
];

export const ENTRY_COLUMNS: readonly ColumnSpec[] = [
  {
    id: 'position',
    title: 'Line',
    startsDescending: false,
    content: ({ place }) => [String(place.line + 1)],
    tooltip: ({ place }) => `${decodeURIComponent(place.uri.slice(place.uri.lastIndexOf('/') + 1))}:${place.line + 1}`,
  },
  URL_COLUMN,
  {
    id: 'lastmod',
    title: 'Modified',
    startsDescending: true,
    content: ({ lastmod }) =>
      /^\d{4}-\d\d-\d\dT/.test(lastmod) ? [lastmod.slice(0, 10), span('time', ` ${lastmod.slice(11)}`)] : [lastmod],
    tooltip: ({ lastmod }) => lastmod,
  },
  {
    id: 'priority',
    title: 'Priority',
    startsDescending: true,
    content: ({ priority }) => [priority],
    tooltip: ({ priority }) => priority,
  },
  {
    id: 'problems',
    title: 'Problems',
    startsDescending: true,
    content: ({ problems: [first], problems }) =>
      first ? [severityIcon(first.severity), span('rules', problems.map(({ rule }) => rule).join(', '))] : [],
    tooltip: ({ problems }) => problems.map(({ rule }) => rule).join(', '),
  },
];
