/** Previewing, applying and undoing plans in an editor. */
import { UserError } from '../../base/errors';
import { remember } from '../../base/memo';
import { pathOf, type Uri } from '../../base/uri';
import { fileOf } from '../../protocol/uris';
import type { CommandContext } from '../operations/context';
import { applyPlan, filesChangedBy, type CommandPlan, type Plan, type PlanSummary } from '../operations/plan';
import { previewPlan, type FileDiff } from '../operations/preview';
import { UndoHistory } from '../operations/undo';
import { collect, withTexts } from '../workspace/text-file';
import { editorTextOf, writerInto, type EditorText } from './editor-text';
import type { EditorState } from './state';

/** Of all the texts of one preview, which travel in one message. */
const MAX_PREVIEW_LENGTH = 2 ** 25;

/** What the commands that write take beside their own options. */
export interface WriteOptions {
  readonly dryRun?: boolean;
  /** With `dryRun`: the plan is kept until `endPreview`, which discards it or, with `apply`, applies it. */
  readonly previewId?: string;
  readonly apply?: boolean;
  /** A person is there to be asked, and has seen no preview. */
  readonly confirm?: boolean;
  /** By URI: documents to read and change in place of their files. */
  readonly unsavedTexts?: Readonly<Record<string, string>>;
  /** The `undoId` of the change that this one follows on from. One undo then takes back both. */
  readonly undoWith?: string;
  /** For `undo`. Without it, the latest change is meant. */
  readonly undoId?: string;
}

export interface Written {
  /** Absolute paths, or the URIs of files that are not on a local disk. */
  readonly written: string[];
  /** If files changed on disk, and that can be undone. */
  readonly undoId?: string | undefined;
}

export interface WriteResult extends Written, PlanSummary {
  /** Under the option `dryRun`. */
  readonly preview?: readonly FileDiff[] | undefined;
  /** The URI of the document that took the change in place of its file. It is unsaved. */
  readonly edited?: string | undefined;
}

export interface EditorPlan<Details = unknown> extends CommandPlan<Details> {
  /** The document that takes the plan's one file, in place of the disk. */
  readonly into?: EditorText | undefined;
}

export type PlanMaker = (context: CommandContext) => Promise<EditorPlan | undefined>;

export class Writes {
  private readonly history: UndoHistory;
  /** The plan whose preview our extension is showing. What it applies is then what the user saw. */
  private shown: { readonly id: string; readonly plan: EditorPlan; readonly kept: Map<string, unknown> } | undefined;

  constructor(private readonly state: EditorState) {
    this.history = new UndoHistory(state.project.workspace);
  }

  /** With `editsDocument`, a change to one file whose text was read from the editor goes back into the editor. */
  async carryOut(planFor: PlanMaker, given: CommandContext, editsDocument: boolean): Promise<WriteResult | undefined> {
    const { previewId: id, unsavedTexts, undoWith, ...options }: WriteOptions = given.options;
    const kept = id ? (this.shown?.id === id ? this.shown.kept : new Map<string, unknown>()) : undefined;
    // Each as it is when first read, so that two passes see one text.
    const texts = new Map<Uri, EditorText | undefined>();
    const textOf = (uri: Uri): EditorText | undefined => remember(texts, uri, () => this.textOf(uri, unsavedTexts));
    const workspace = withTexts(given.workspace, (uri) => {
      const text = textOf(uri);
      return text && this.unlessDamaged(uri, text.pieces);
    });
    const context = { ...given, workspace, options, kept };

    let plan = await planFor(context);
    if (!plan) return undefined;
    const [only, other] = filesChangedBy(plan);
    if (editsDocument && only && !other) plan = { ...plan, into: textOf(only) };
    if (id && kept) this.shown = { id, plan, kept };
    return options.dryRun ? this.preview(plan, context) : this.apply(plan, context, undoWith);
  }

  async endPreview(context: CommandContext): Promise<WriteResult | undefined> {
    const { previewId, apply }: WriteOptions = context.options;
    const plan = this.shown?.id === previewId ? this.shown?.plan : undefined;
    if (plan) this.shown = undefined;
    if (!apply) return undefined;
    if (!plan) throw new UserError('Another preview has taken the place of this one. Run the command again.');
    return this.apply(plan, context);
  }

  async write(plan: Plan, { options, task }: CommandContext, undoWith?: string): Promise<Written> {
    const uris = filesChangedBy(plan);
    await this.state.editor.willWrite(uris, options.confirm ? await this.history.warningFor(plan) : undefined);
    const undoId = await this.history.apply(plan, task, undoWith);
    this.state.noteFileChanges(uris);
    return { written: plan.writes.map(({ uri }) => pathOf(uri)), undoId };
  }

  async undo({ options, task }: CommandContext): Promise<WriteResult> {
    const { undoId }: WriteOptions = options;
    const uris = this.history.filesOf(undoId);
    await this.state.editor.willWrite(uris);
    const { written, ...outcome } = await this.history.undo(undoId, task);
    this.state.noteFileChanges(uris);
    return { ...outcome, written: written.map(pathOf) };
  }

  /**
   * Our extension saves first, or sends the unsaved text. Else the disk is the truth: an editor's text has lost the byte
   * order mark and mixed line ends, and may lag behind. Another editor does neither, so there an open document counts.
   */
  private textOf(file: Uri, unsavedTexts: WriteOptions['unsavedTexts'] = {}): EditorText | undefined {
    const { documents, editor, project } = this.state;
    const open = documents.at(file);
    const [uri, text] = Object.entries(unsavedTexts).find(([each]) => fileOf(each, project.folders) === file) ?? [];
    if (open?.isEditable && (uri || !editor.isOurExtension)) return editorTextOf(open);
    return uri && text !== undefined ? { uri, pieces: [text], version: null } : undefined;
  }

  /** An editor shows U+FFFD for bytes that are not UTF-8. Writing that text would destroy their characters. */
  private async *unlessDamaged(file: Uri, pieces: readonly string[]): AsyncGenerator<string> {
    if (pieces.some((piece) => piece.includes('\uFFFD')) && (await this.state.pipeline.storedEncodingFault(file))) {
      const advice = 'Reopen it in its own encoding, or close it without saving and convert it.';
      throw new UserError(`${pathOf(file)} is not UTF-8, so its open text has lost characters. ${advice}`);
    }
    yield* pieces;
  }

  private async preview(plan: EditorPlan, context: CommandContext): Promise<WriteResult> {
    const { into } = plan;
    const workspace = into ? withTexts(context.workspace, () => into.pieces) : context.workspace;
    const preview = await collect(previewPlan(plan, { ...context, workspace }, MAX_PREVIEW_LENGTH));
    const warning = into ? undefined : await this.history.warningFor(plan);
    const outcome = plan.summarise(true);
    return { ...outcome, warnings: [...(warning ? [warning] : []), ...outcome.warnings], written: [], preview };
  }

  private async apply(plan: EditorPlan, context: CommandContext, undoWith?: string): Promise<WriteResult> {
    const { into } = plan;
    if (!into) return { ...(await this.write(plan, context, undoWith)), ...plan.summarise(false) };
    const edited = await applyPlan(plan, { ...context.workspace, writer: writerInto(into, this.state) }, context.task);
    return { written: [], edited: edited.length > 0 ? into.uri : undefined, ...plan.summarise(false) };
  }
}
