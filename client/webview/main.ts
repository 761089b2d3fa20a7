import { count } from '../../server/src/base/words';
import type { Filter, Kind, Order, Summary } from '../../server/src/protocol/messages';
import { ChangesView } from './changes';
import { CHANGE_COLUMNS, ENTRY_COLUMNS } from './columns';
import { element, isSame, setText } from './dom';
import { FiltersView } from './filters';
import { gaugesView } from './gauges';
import { HistogramView } from './histogram';
import { ask, coalescing, host, listen } from './host';
import { PartsView } from './parts';
import { ProblemsView } from './problems';
import { rowActionsView } from './row-actions';
import { TableView } from './table';
import { TreemapView } from './treemap';
import './styles/index.css';

const KINDS: Partial<Record<Kind, string>> = {
  urlset: 'XML sitemap',
  index: 'Sitemap index',
  text: 'Text sitemap',
  feed: 'Feed',
  template: 'Template: only literal values are shown',
};

const LISTED_ORDER: Order = { column: 'position', isDescending: false };

let uri = '';
let shown: [Summary, Filter] | undefined;

const refresh = coalescing(update);
const rowActions = rowActionsView((type) =>
  host.postMessage({
    type,
    rows: { filter: shown?.[1] ?? {}, order: table.order },
    isComparison: table === changeTable,
  }),
);
const filters = new FiltersView(rowActions.element, () => {
  // Now, and not when the answer comes: by then the user may have moved on to a row.
  for (const each of [entryTable, changeTable]) each.rewind();
  void refresh();
});
const entryTable = new TableView(ENTRY_COLUMNS, host.getState()?.order ?? LISTED_ORDER, save);
const changeTable = new TableView(CHANGE_COLUMNS, LISTED_ORDER, save);
let table = entryTable;
const { choose } = filters;
const charts = [
  new ChangesView(choose),
  gaugesView(),
  new TreemapView(choose),
  new HistogramView(choose),
  new ProblemsView(choose),
  new PartsView(choose),
];

const title = element('h1');
const subtitle = element('p', { class: 'dim' });
const notice = element('p', { class: 'notice', role: 'alert' }, 'Reading…');
const main = element(
  'main',
  { hidden: '' },
  element('div', { class: 'charts' }, ...charts.map((chart) => chart.element)),
  element('section', { class: 'entries', 'aria-label': 'Entries' }, filters.element, table.element),
);
document.body.append(element('header', {}, title, subtitle), notice, main);

document.addEventListener('keydown', (event) => {
  const isSearching = event.target === filters.search;
  const isFind =
    event.ctrlKey || event.metaKey ? event.key === 'f' && !event.altKey : event.key === '/' && !isSearching;
  if (isFind) filters.search.focus();
  else if (isSearching && (event.key === 'ArrowDown' || event.key === 'Enter')) table.element.focus();
  else if (event.key === 'Escape') filters.clear();
  else return;
  event.preventDefault();
});

listen((message) => {
  if (message.type === 'file') {
    uri = message.uri;
    title.textContent = message.name;
    save();
  }
  if (message.type === 'file' || message.type === 'changed') void refresh();
  if (message.type === 'liftFilters') filters.clear();
});
host.postMessage({ type: 'ready' });

function save(): void {
  host.setState({ uri, order: entryTable.order });
}

async function update(): Promise<void> {
  const filter = filters.current;
  const result = await ask('summary', { filter }).catch((error: unknown) => ({
    failure: `The overview could not be made. ${(error as Error).message}`,
  }));
  main.hidden = 'failure' in result;
  setText(notice, 'failure' in result ? result.failure : '');
  setText(subtitle, 'failure' in result ? '' : describe(result));
  if ('failure' in result) return;
  const previous = table;
  table = result.comparison ? changeTable : entryTable;
  if (table !== previous) previous.element.replaceWith(table.element);
  main.classList.toggle('comparing', table === changeTable);
  // Most edits change no sum, and then the charts keep their focus and their tooltips.
  if (!isSame([result, filter], shown)) for (const chart of charts) chart.show(result, filter);
  shown = [result, filter];
  filters.show(result);
  rowActions.show(result, filter);
  table.show(result, filter);
}

function describe({ kind, origin, pendingCount }: Summary): string {
  const progress = pendingCount > 0 ? `reading ${count(pendingCount, 'more file')}…` : '';
  return [KINDS[kind], origin, progress].filter(Boolean).join(' · ');
}
