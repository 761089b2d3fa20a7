import type { Uri } from '../../base/uri';
import type { CommandContext, Project } from '../operations/context';
import type { FileMove } from '../workspace/moves';
import { actionsFor, type Action, type ActionRequest } from './actions';
import { Checking } from './checking';
import { ClosedFiles } from './closed-files';
import { EditorCommands } from './commands';
import type { OpenDocument, OpenDocuments } from './documents';
import { FetchedCopies } from './fetched-copies';
import { editsForMoves, type FileEdits } from './moves';
import { Overviews } from './overview';
import { Snapshots } from './snapshots';
import { EditorState, type Editor } from './state';
import { TextFeatures } from './text-features';
import { Writes } from './writes';

/** The parts that follow one editor, put together as the `EditorService` of the core's index. */
export class AttachedEditor {
  readonly documents: OpenDocuments;
  readonly liveResults: CommandContext['liveResults'];
  readonly text: TextFeatures;
  readonly commands: EditorCommands;
  readonly writes: Writes;
  readonly closedFiles: ClosedFiles;
  readonly copies: FetchedCopies;
  readonly overviews: Overviews;
  private readonly state: EditorState;
  private readonly snapshots: Snapshots;
  private readonly checking: Checking;

  constructor(project: Project, editor: Editor) {
    const state = (this.state = new EditorState(project, editor));
    this.documents = state.documents;
    this.liveResults = state.pipeline.liveResults;
    this.snapshots = new Snapshots(state);
    this.checking = new Checking(state, this.snapshots);
    this.closedFiles = new ClosedFiles(state, this.checking);
    this.copies = new FetchedCopies(state, this.checking);
    this.text = new TextFeatures(state, this.snapshots);
    this.commands = new EditorCommands(state, this.checking, this.closedFiles, this.copies);
    this.overviews = new Overviews(state, this.checking);
    this.writes = new Writes(state);
  }

  sitemapAt(uri: string): OpenDocument | undefined {
    return this.checking.sitemapAt(uri);
  }

  noteFileChanges(files: readonly Uri[]): void {
    this.state.noteFileChanges(files);
  }

  noteSettingsChange(): void {
    this.state.noteSettingsChange();
  }

  actions(open: OpenDocument, request: ActionRequest): Promise<Action[]> {
    return actionsFor(this.state, this.checking, open, request);
  }

  followMoves(moves: readonly FileMove[]): Promise<FileEdits[]> {
    return editsForMoves(this.state, this.snapshots, moves);
  }
}
