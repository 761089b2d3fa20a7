import { commands, Disposable, languages, LanguageStatusSeverity, type LanguageStatusItem } from 'vscode';
import { formatNumber, megabytes } from '../../server/src/base/words';
import type { Status } from '../../server/src/protocol/messages';
import { activeUri, isStored, onDidChangeActiveUri, targetFileOf } from './commands';
import type { Module } from './server';
import { SELECTOR } from './selector';

type Content = Partial<Pick<LanguageStatusItem, 'name' | 'text' | 'detail' | 'severity' | 'command'>>;

/** VS Code has no way to hide an item, so it exists only while it has something to say. */
class StatusItem {
  private item: LanguageStatusItem | undefined;

  constructor(private readonly id: string) {}

  show(content: Content | undefined): void {
    if (content) Object.assign((this.item ??= languages.createLanguageStatusItem(this.id, SELECTOR)), content);
    else this.dispose();
  }

  dispose(): void {
    this.item?.dispose();
    this.item = undefined;
  }
}

/** The language status items, and the context keys by which the manifest shows a command only where it applies. */
export const registerStatus: Module = (server) => {
  const [size, coverage] = [new StatusItem('sitemap.status'), new StatusItem('sitemap.status.coverage')];
  const keys = new Map<string, unknown>();
  const setKey = (key: string, value: unknown): void => {
    if (keys.get(key) !== value) void commands.executeCommand('setContext', `sitemap.${key}`, value);
    keys.set(key, value);
  };
  const update = (): void => {
    const uri = activeUri();
    const status = uri && server.statusOf(uri);
    setKey('kind', status?.kind);
    setKey('isStored', uri && isStored(targetFileOf(uri)));
    setKey('isOutlineCut', status?.isOutlineCut);
    const isShown = status && status.kind !== 'robots' && status.kind !== 'unknown';
    size.show(isShown ? sizeOf(status) : undefined);
    coverage.show(status && coverageOf(status));
  };
  setKey('hasNetwork', server.host.hasNetwork);
  update();
  return [server.onDidChangeStatus(update), onDidChangeActiveUri(update), Disposable.from(size, coverage)];
};

function sizeOf({ kind, entries, bytes, maxEntries, maxBytes, isBuildOutput }: Status): Content {
  const isOver = kind !== 'template' && (entries > maxEntries || bytes > maxBytes);
  const entryPart = `${formatNumber(entries)} of ${formatNumber(maxEntries)} ${kind === 'index' ? 'sitemaps' : 'URLs'}`;
  const sizePart = `${megabytes(bytes).replace(/^0$/, 'under 0.1')} of ${megabytes(maxBytes)} MB`;
  const canSplit = isOver && (kind === 'urlset' || kind === 'text');
  const overview = kind === 'template' ? undefined : { title: 'Show Overview', command: 'sitemap.showOverview' };
  return {
    name: 'Sitemap',
    text: kind === 'template' ? 'Sitemap template' : `${entryPart} · ${sizePart}`,
    // A longer detail pushes the command out of sight.
    detail: isBuildOutput ? 'Ignored by git' : kind === 'template' ? 'Only literal values are checked' : undefined,
    severity: isOver ? LanguageStatusSeverity.Error : LanguageStatusSeverity.Information,
    command: canSplit ? { title: 'Split', command: 'sitemap.split' } : overview,
  };
}

function coverageOf({ coverage: [text, ...reasons] }: Status): Content | undefined {
  // The list of items cuts off a long line. The overview has room for the reasons.
  const why = { title: 'Why Not All?', tooltip: reasons.join(' '), command: 'sitemap.showOverview' };
  return text ? { name: 'Sitemap coverage', text, command: reasons.length > 0 ? why : undefined } : undefined;
}
