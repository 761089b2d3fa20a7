/** Puts together the parts that follow one editor. `EditorService`, in the core's index, says what each method does. */

import type { Project } from '../operations/context';
import { Checking } from './checking';
import { ClosedFiles } from './closed-files';
import { EditorCommands } from './commands';
import { FetchedCopies } from './fetched-copies';
import { Overviews } from './overview';
import { Snapshots } from './snapshots';
import { EditorState, type Editor } from './state';
import { TextFeatures } from './text-features';
import { Writes } from './writes';

export { actionsFor } from './actions';
export { editsForMoves } from './moves';

export interface EditorParts {
  readonly state: EditorState;
  readonly snapshots: Snapshots;
  readonly checking: Checking;
  readonly closedFiles: ClosedFiles;
  readonly copies: FetchedCopies;
  readonly text: TextFeatures;
  readonly commands: EditorCommands;
  readonly writes: Writes;
  readonly overviews: Overviews;
}

export function follow(project: Project, editor: Editor): EditorParts {
  const state = new EditorState(project, editor);
  const snapshots = new Snapshots(state);
  const checking = new Checking(state, snapshots);
  const closedFiles = new ClosedFiles(state, checking);
  const copies = new FetchedCopies(state, checking);
  const text = new TextFeatures(state, snapshots);
  const commands = new EditorCommands(state, checking, closedFiles, copies);
  const overviews = new Overviews(state, checking);
  return { state, snapshots, checking, closedFiles, copies, text, commands, writes: new Writes(state), overviews };
}
