import { URI } from 'vscode-uri';
import { UserError } from '../../base/errors';
import type { Uri } from '../../base/uri';
import { WEB_SCHEME } from '../../protocol/uris';
import type { CheckResult } from '../check/result';
import type { CommandContext } from '../operations/context';
import type { FetchedFile } from '../operations/online/fetch-sitemaps';
import { Totals } from '../reports/totals';
import type { Kind } from '../sitemap/parsed-block';
import type { Checking } from './checking';
import type { EditorState } from './state';

export interface FetchedSitemaps {
  /** The copies' URIs. The editor opens the first. */
  readonly files: readonly { readonly uri: string; readonly languageId: string }[];
  readonly errors: number;
  readonly warnings: number;
}

const LANGUAGES: Readonly<Partial<Record<Kind, string>>> = { text: 'sitemap-text', robots: 'robots-txt' };

const REOPEN_MS = 500;

/** The files of the last Open from URL, until the last of them is closed. Showing one makes no request. */
export class FetchedCopies {
  private readonly byUri: Map<string, FetchedFile>;

  constructor(
    private readonly state: EditorState,
    private readonly checking: Checking,
  ) {
    const byUri = (this.byUri = state.fetched);
    state.documents.on('close', ({ uri }) => {
      // A change of language closes a document and opens it again at once.
      if (byUri.has(uri)) setTimeout(() => this.forgetIfAllClosed(), REOPEN_MS);
    });
  }

  textOf(uri: string): string | undefined {
    return this.byUri.get(uri)?.document.text.toString();
  }

  at(uri: string): FetchedFile {
    const copy = this.byUri.get(uri);
    if (!copy) throw new UserError('This copy is no longer kept. Run Open from URL again.', 'openUrl');
    return copy;
  }

  /** The copies that list the pages of this one: itself or, for an index, the parts that were fetched with it. */
  pagesOf(uri: string): FetchedFile[] {
    const copy = this.at(uri);
    if (copy.document.kind !== 'index') return [copy];
    return [...this.byUri.values()].filter(
      ({ lister, document }) => lister === copy.document.uri && document.kind !== 'index',
    );
  }

  /** The problems of the copies that were fetched for an index, be that a copy itself or a local file. */
  checkPartsOf(isIndex: (lister: Uri) => boolean): Promise<CheckResult[]> {
    const parts = [...this.byUri.values()].filter(({ lister }) => lister && isIndex(lister));
    return Promise.all(parts.map((part) => this.state.pipeline.checkFetched(part)));
  }

  async fetch(address: string, context: CommandContext): Promise<FetchedSitemaps> {
    const { fetchAddress } = await import('../operations/online/commands');
    const { documents } = this.state;
    const fetched = await fetchAddress(address, context);
    for (const earlier of this.byUri.keys()) if (!documents.get(earlier)) this.forget(earlier);
    const totals = new Totals();
    for (const copy of fetched) totals.add(await this.keep(copy));
    const files = fetched.map((copy) => ({ uri: uriOf(copy), languageId: LANGUAGES[copy.document.kind] ?? 'xml' }));
    return { files, errors: totals.problems.error, warnings: totals.problems.warning };
  }

  /** Publishes the copy's problems, whether or not it is open. */
  async keep(copy: FetchedFile): Promise<CheckResult> {
    const { pipeline, documents } = this.state;
    this.byUri.set(uriOf(copy), copy);
    const result = await pipeline.checkFetched(copy);
    const open = documents.get(uriOf(copy));
    if (open) this.checking.recheck(open);
    else this.checking.publish(uriOf(copy), result);
    return result;
  }

  private forgetIfAllClosed(): void {
    const uris = [...this.byUri.keys()];
    if (!uris.some((uri) => this.state.documents.get(uri))) for (const uri of uris) this.forget(uri);
  }

  private forget(uri: string): void {
    this.byUri.delete(uri);
    this.checking.publish(uri, undefined);
  }
}

/**
 * The URI of a copy. The editor shows a name without its query, and picks the language by the name's ending.
 * So `q.xml?page=2` becomes `q.xml (page=2)`, and `a.xml.gz`, which is unpacked, `a.xml.gz.xml`.
 */
function uriOf({ document }: FetchedFile): string {
  const uri = URI.parse(document.uri);
  const query = uri.query && ` (${uri.query.replaceAll('/', ' ')})`;
  return uri.with({ scheme: WEB_SCHEME, path: uri.path.replace(/(\.\w+)\.gz$/i, '$&$1') + query }).toString();
}
