import type { Edit } from '../../base/edits';
import { toUri, type Uri } from '../../base/uri';
import { fileOf, GZIP_SCHEME, OLD_SCHEME, PREVIEW_SCHEME, schemeOf, WEB_SCHEME } from '../../protocol/uris';
import type { SitemapDocument } from '../check/document';
import type { CheckPipeline } from '../operations/check/pipeline';
import { Emitter } from './emitter';

export interface OpenDocument {
  /** As the editor spells it. */
  readonly uri: string;
  /** Absent for an untitled or a virtual document. */
  readonly file: Uri | undefined;
  readonly document: SitemapDocument;
  /** False for the text of a `.gz` file, and for a copy from the web. */
  readonly isEditable: boolean;
  version: number;
}

export class OpenDocuments extends Emitter<Record<'open' | 'change' | 'close', [OpenDocument]>> {
  private readonly byUri = new Map<string, OpenDocument>();

  constructor(private readonly pipeline: CheckPipeline) {
    super();
  }

  open(uri: string, version: number, text: string, languageId: string): void {
    const scheme = schemeOf(uri);
    if (scheme === PREVIEW_SCHEME || scheme === OLD_SCHEME) return;
    const file = fileOf(uri, this.pipeline.project.folders);
    const document = this.pipeline.open(file ?? toUri(uri.replace(/\?.*/, '')), text, languageId);
    const open = { uri, file, version, document, isEditable: scheme !== GZIP_SCHEME && scheme !== WEB_SCHEME };
    this.byUri.set(uri, open);
    this.emit('open', open);
  }

  /** Each edit refers to the text that the one before it left. */
  change(open: OpenDocument, version: number, edits: Iterable<Edit>): void {
    open.version = version;
    open.document.edit(edits);
    this.emit('change', open);
  }

  close(uri: string): void {
    const open = this.byUri.get(uri);
    this.byUri.delete(uri);
    if (open) this.emit('close', open);
  }

  get(uri: string): OpenDocument | undefined {
    return this.byUri.get(uri);
  }

  at(file: Uri): OpenDocument | undefined {
    return this.all().find((open) => open.file === file);
  }

  all(): OpenDocument[] {
    return [...this.byUri.values()];
  }

  /** What the user sees of a file that they may have edited. */
  textOf(file: Uri): string[] | undefined {
    const open = this.at(file);
    return open?.isEditable ? [...open.document.text.pieces()] : undefined;
  }
}
