import type { Edit } from '../../base/edits';
import type { UserError } from '../../base/errors';
import type { PositionedText } from '../../base/lines';
import { basename, type Uri } from '../../base/uri';
import { CONFIG_NAME } from '../../protocol/file-kinds';
import { fileOf } from '../../protocol/uris';
import type { ShownProblem } from '../features/problems';
import type { Status } from '../features/status';
import { CheckPipeline } from '../operations/check/pipeline';
import type { Project } from '../operations/context';
import type { FetchedFile } from '../operations/online/fetch-sitemaps';
import { OpenDocuments } from './documents';
import { Emitter } from './emitter';

/** What the core asks of an editor. */
export interface Editor {
  /** Our own extension has prompts and a status item, shows `.gz` files as text, and reports every change on disk. */
  readonly isOurExtension: boolean;
  /** Replaces a document's problems. Without `checked`, it takes them away. */
  showProblems(uri: string, checked: CheckedText | undefined, version: number | undefined): void;
  /** One error on a file, or a folder, that could not be checked. */
  showFailure(uri: string, message: string): void;
  /** Tells of something that was passed over, such as a bad setting. */
  warn(error: UserError): void;
  /** A new summary of this sitemap's overview would differ from the last. */
  noteOverviewChange(uri: string): void;
  /** Rejects if these files must not change on disk. The user has to agree to a `warning` first. */
  willWrite(files: readonly Uri[], warning?: string): Promise<void>;
  /** Changes the text of a document, if it is still at this version. Tells whether it did. */
  editDocument(uri: string, version: number | null, text: PositionedText, edits: readonly Edit[]): Promise<boolean>;
}

export interface CheckedText {
  readonly text: PositionedText;
  readonly problems: readonly ShownProblem[];
  /** Worked out on demand, so that the problems need not wait for it. */
  readonly status: () => Status;
}

interface Events {
  /** The settings, the folders or the trust have changed. */
  reconfigured: [];
  /** These files or folders were created, changed, saved or deleted. */
  filesChanged: [files: readonly Uri[]];
}

/** What the editing features share while one editor is attached. */
export class EditorState extends Emitter<Events> {
  readonly pipeline: CheckPipeline;
  readonly documents: OpenDocuments;
  /** What Open from URL has kept, by the URI under which the editor shows it. */
  readonly fetched = new Map<string, FetchedFile>();
  /** Every check meets a bad setting again, and the user is told once. */
  private readonly badSettings = new Set<string>();

  constructor(
    readonly project: Project,
    readonly editor: Editor,
  ) {
    super();
    this.pipeline = new CheckPipeline(project, (error) => {
      if (!this.badSettings.has(error.message)) editor.warn(error);
      this.badSettings.add(error.message);
    });
    this.documents = new OpenDocuments(this.pipeline);
  }

  noteSettingsChange(): void {
    this.badSettings.clear();
    this.pipeline.forgetSettings();
    this.emit('reconfigured');
  }

  noteFileChanges(files: readonly Uri[]): void {
    if (files.some((file) => basename(file) === CONFIG_NAME)) this.noteSettingsChange();
    if (files.length > 0) this.emit('filesChanged', files);
  }

  fileOf(uri: string): Uri | undefined {
    return fileOf(uri, this.project.folders);
  }

  /** For a fault of ours in work that no request is waiting for. */
  log(error: unknown): void {
    this.project.log(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }
}
