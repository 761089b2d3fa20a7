import { UserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { requireFile } from '../../../protocol/uris';
import type { Diff } from '../../features/compare/diff';
import type { Filter, Summary, TableRow } from '../../features/overview/model';
import { summaryOf, type Contents } from '../../features/overview/summary';
import { entriesShown, tableAsCsv, tableRows, type RowChoice, type TableQuery } from '../../features/overview/table';
import type { CommandContext } from '../../operations/context';
import type { PickedEntries } from '../../operations/edit/request';
import type { CommandPlan } from '../../operations/plan';
import { pacer } from '../../workspace/turns';
import type { Checking } from '../checking';
import type { EditorState } from '../state';
import { OverviewComparison } from './comparison';
import { Overview } from './overview';

/** The overviews that are open, each known by the URI of its sitemap. */
export class Overviews {
  private readonly byUri = new Map<string, Overview>();

  constructor(
    private readonly state: EditorState,
    private readonly checking: Checking,
  ) {
    checking.on('checked', (uri) => this.byUri.forEach((overview) => overview.noteDocument(uri)));
    state.on('filesChanged', (files) => this.byUri.forEach((overview) => overview.noteFiles(files)));
    state.on('reconfigured', () => this.byUri.forEach((overview) => overview.noteContext()));
  }

  async summary(uri: string, filter: Filter): Promise<Summary> {
    return summaryOf(await this.open(uri).refresh(filter.ignoreOrigin), filter, pacer());
  }

  async rows(uri: string, query: TableQuery): Promise<TableRow[]> {
    const contents = this.byUri.get(uri)?.contents;
    return contents ? tableRows(contents, query, pacer()) : [];
  }

  async pickRows(uri: string, { filter }: RowChoice): Promise<PickedEntries> {
    return entriesShown(this.contentsOf(uri), filter, pacer());
  }

  async exportRows(uri: string, rows: RowChoice, context: CommandContext): Promise<CommandPlan> {
    const { planTable } = await import('../../operations/export');
    return planTable(await tableAsCsv(this.contentsOf(uri), rows, pacer()), context);
  }

  async compare(uri: string, context: CommandContext): Promise<void> {
    const { against, label, online } = context.options;
    if (typeof against !== 'string') {
      const overview = this.open(uri);
      const kept = online === true ? overview.comparison : undefined;
      await kept?.askServer(context);
      overview.compareWith(kept);
      return;
    }
    const { loadBaseline } = await import('../../operations/diff/baseline');
    const file = requireFile(uri, context.folders);
    const baseline = await loadBaseline(against, file, context);
    const name = typeof label === 'string' ? label : baseline.name;
    this.open(uri).compareWith(new OverviewComparison(this.state, file, baseline, name));
  }

  changes(uri: string, context: CommandContext): Promise<Diff> {
    const comparison = this.byUri.get(uri)?.comparison;
    if (!comparison) throw new UserError('This needs a comparison. Run Compare with… on the sitemap first.');
    return comparison.diff(context);
  }

  oldText(oldUri: string): string | undefined {
    return [...this.byUri.values()].flatMap(({ comparison }) => comparison?.oldText(oldUri) ?? [])[0];
  }

  close(uri: string): void {
    this.byUri.get(uri)?.close();
    this.byUri.delete(uri);
  }

  private open(uri: string): Overview {
    return remember(this.byUri, uri, () => new Overview(this.state, this.checking, uri));
  }

  private contentsOf(uri: string): Contents {
    const contents = this.byUri.get(uri)?.contents;
    if (!contents) throw new UserError('The overview of this sitemap is closed. Show it, and choose the rows again.');
    return contents;
  }
}
