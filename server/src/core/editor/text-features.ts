/** The answers to requests about a document's text. Only a request about a URL waits for the site to load. */

import type { Edit } from '../../base/edits';
import { TextChanged } from '../../base/errors';
import type { Span } from '../../base/span';
import type { Uri } from '../../base/uri';
import { complete, suggestClosing } from '../features/completion';
import { asPlainText, type Suggestion } from '../features/completion/suggestion';
import { folds, type Fold } from '../features/folds';
import { format } from '../features/format';
import { hover, type Hover } from '../features/hover';
import { findEntries, links, outline, type EntrySymbol, type LinkedSpan } from '../features/outline';
import { addressAt, placeBehind, sitemapLinks } from '../features/site/addresses';
import { addressSlotAt, suggestAddresses } from '../features/site/completion';
import { describePage } from '../features/site/hover';
import type { Steps } from '../features/steps';
import { missingEndTag, tagPairAt } from '../features/tags';
import type { PastedEntries } from '../operations/paste';
import { pacer } from '../workspace/turns';
import { baseOf } from '../site/paths';
import type { OpenDocument } from './documents';
import type { Snapshots } from './snapshots';
import type { EditorState } from './state';

export interface AfterTyping {
  /** The end tag to add at the cursor. */
  readonly endTag?: string | undefined;
  /** Whether a value, or a part of one, starts at the cursor and has suggestions. */
  readonly hasSuggestions: boolean;
}

/** A URL in the text, and the file that it leads to. */
export interface Definition extends Span {
  readonly uri: Uri;
  /** In that file, counted from zero. */
  readonly line: number;
}

export interface Link extends LinkedSpan {
  readonly isFile?: boolean;
}

/** How long a request works between pauses. An edit waits for several pauses of every running request. */
const SLICE_MS = 2;

export class TextFeatures {
  constructor(
    private readonly state: EditorState,
    private readonly snapshots: Snapshots,
  ) {}

  async complete(open: OpenDocument, offset: number, isTriggered: boolean): Promise<Suggestion[]> {
    const { document, version } = open;
    const found = complete(document, offset, isTriggered);
    // Our extension writes end tags itself.
    const markup = found.length > 0 || this.state.editor.isOurExtension ? found : suggestClosing(document, offset);
    const slot = addressSlotAt(document, offset);
    const site = slot && (await this.snapshots.latest(open));
    if (open.version !== version) return [];
    return site ? [...markup, ...suggestAddresses(document, slot, site)] : markup;
  }

  plainTextOf({ document }: OpenDocument, { draft, span }: Suggestion): string {
    return asPlainText(draft, document, span.start);
  }

  async afterTyping({ document }: OpenDocument, offset: number): Promise<AfterTyping> {
    await this.state.pipeline.advance(document);
    const hasSuggestions = complete(document, offset, true).some(({ span }) => span.start === offset);
    return { endTag: missingEndTag(document, offset), hasSuggestions };
  }

  async tagPair(open: OpenDocument, offset: number): Promise<[Span, Span] | undefined> {
    await this.checked(open);
    return tagPairAt(open.document, offset);
  }

  async paste(open: OpenDocument, offset: number, text: string): Promise<PastedEntries | undefined> {
    const { entriesFromPaste } = await import('../operations/paste');
    const settings = await this.state.pipeline.settingsFor(open.file);
    await this.state.pipeline.advance(open.document);
    return entriesFromPaste(open.document, offset, text, async () => {
      const site = await this.snapshots.current(open);
      return site ? site.address?.url : baseOf(settings);
    });
  }

  format(open: OpenDocument, indent: string, range?: Span): Promise<Edit[]> {
    return this.inSlices(open, format(open.document, indent, range));
  }

  async hover(open: OpenDocument, offset: number): Promise<Hover | undefined> {
    const meaning = hover(open.document, offset);
    const address = addressAt(open.document, offset);
    const page = address && describePage(address.url, await this.snapshots.latest(open));
    if (!page) return meaning;
    const { start, end } = meaning ?? address;
    return { start, end, markdown: meaning ? `${meaning.markdown}\n\n---\n\n${page}` : page };
  }

  async definition(open: OpenDocument, offset: number): Promise<Definition | undefined> {
    const address = addressAt(open.document, offset);
    const place = address && placeBehind(address, await this.snapshots.current(open));
    return place && { start: address.start, end: address.end, uri: place.uri, line: place.line };
  }

  async links(open: OpenDocument): Promise<Link[]> {
    const { document } = open;
    const namesSitemaps = document.kind === 'index' || document.kind === 'robots';
    const site = namesSitemaps ? await this.snapshots.current(open) : undefined;
    const byStart = new Map<number, Link>();
    for (const link of await this.inSlices(open, links(document))) byStart.set(link.start, link);
    for (const { start, end, url, uri } of namesSitemaps ? sitemapLinks(document, site) : []) {
      byStart.set(start, { start, end, target: uri ?? url.href, isFile: uri !== undefined });
    }
    return [...byStart.values()];
  }

  outline(open: OpenDocument): Promise<EntrySymbol[]> {
    return this.inSlices(open, outline(open.document));
  }

  findEntries(open: OpenDocument, query: string): Promise<EntrySymbol[]> {
    return this.inSlices(open, findEntries(open.document, query));
  }

  async folds(open: OpenDocument): Promise<Fold[] | undefined> {
    return open.document.root.node && this.inSlices(open, folds(open.document));
  }

  /** Does long work without holding up typing, problems or another file. An edit to this file ends it. */
  private async inSlices<T>(open: OpenDocument, steps: Steps<T>): Promise<T[]> {
    const { version } = open;
    await this.checked(open);
    const results: T[] = [];
    const pause = pacer(() => requireVersion(open, version), SLICE_MS);
    for (const batch of steps) {
      for (const found of batch) results.push(found);
      const paused = pause();
      if (paused) await paused;
    }
    return results;
  }

  /** Waits for the running check, which a feature would otherwise finish without a pause. */
  private async checked(open: OpenDocument): Promise<void> {
    const { version } = open;
    await this.state.pipeline.advance(open.document);
    requireVersion(open, version);
  }
}

function requireVersion(open: OpenDocument, version: number): void {
  if (open.version !== version) throw new TextChanged();
}
