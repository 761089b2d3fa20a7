import { UserError } from '../../base/errors';
import type { Task } from '../../base/task';
import { innermostFolder, resolveLocation, type Uri } from '../../base/uri';
import { quote } from '../../base/words';
import { createChecker } from '../check/checker';
import type { Checker } from '../check/document';
import type { LiveResults } from '../site/live';
import type { Workspace } from '../workspace/workspace';

/** Where the user works, as a frontend knows it. */
export interface Project {
  readonly workspace: Workspace;
  /** The folders that are open in an editor. */
  readonly folders: readonly Uri[];
  /** The folder in which a terminal's command was typed. */
  readonly workingFolder?: Uri;
  /** The flags or options of the command, unchecked. Any setting may be among them. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The `sitemap` section of an editor's settings, unchecked. */
  readonly editorSettings?: (folder: Uri | undefined) => Promise<unknown>;
  /** An option as the user writes it, to start a sentence. */
  readonly nameOption: (key: string) => string;
  /** What is piped into a terminal's command. */
  readonly standardInput?: () => AsyncIterable<Uint8Array>;
  /** Tells the user something at once, such as which hosts are about to be contacted. */
  readonly inform: (message: string) => void;
  /** For a fault of our own that does not end the work. */
  readonly log: (message: string) => void;
}

/** One run of a command. */
export interface CommandContext extends Project {
  readonly task: Task;
  /** What was slow to get, such as a crawl. It lasts while the user reviews a plan and has it made again. */
  readonly kept?: Map<string, unknown> | undefined;
  /** In an editor: what the last online check of each sitemap found. */
  readonly liveResults?: ReadonlyMap<Uri, LiveResults> | undefined;
}

/** Where a relative path starts, in a command on what is in `folder`. */
export function baseFolderFor(folder: Uri, project: Project): Uri {
  return project.workingFolder ?? innermostFolder(project.folders, folder) ?? folder;
}

/** An option that is a path, or a URI of the same file system as `folder`, where the command works. */
export function resolveOption(value: string | undefined, folder: Uri, project: Project): Uri | undefined {
  if (value && /^https?:|^[^/\\]{2,}:[^/\\]+@/i.test(value)) {
    throw new UserError(`${quote(value)} is an address, where a path is needed.`);
  }
  return value === undefined ? undefined : resolveLocation(baseFolderFor(folder, project), value);
}

export function checkerFor({ workspace, log, workingFolder, options }: Project): Checker {
  // In an editor, Fix All may follow any check.
  return createChecker(() => workspace.now(), log, !workingFolder || options.fix === true);
}
