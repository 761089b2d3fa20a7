/** The messages beyond LSP that our own client and the server exchange, and the data in them. */

import type { FilePlace, UserError } from '../base/errors';
import type { Uri } from '../base/uri';
import type { CheckedText, Filter, ResultOf, TableQuery, Workspace } from '../core';

export type { Filter, GenerateOptions, RowChoice, TableQuery, WriteOptions } from '../core';

export const SERVER_COMMAND_PREFIX = 'sitemap.server.';

export interface InitializationOptions {
  /** If false, git and the network wait for `TRUST_GRANTED`. */
  readonly isTrusted?: boolean;
  /** The client has the `sitemap.*` commands, with their prompts, listens for `STATUS` and answers `FILE_SYSTEM`. */
  readonly hasCommands?: boolean;
}

export const TRUST_GRANTED = 'sitemap/trustGranted';

/** From the server: a call on the editor's file system. */
export const FILE_SYSTEM = 'sitemap/fileSystem';
export interface FileSystemParams {
  readonly method: keyof EditorFileSystem;
  readonly args: readonly string[];
}

type FileStat = NonNullable<Awaited<ReturnType<Workspace['stat']>>>;

/** What an editor can do with its files, wherever they are kept. Arguments and results are JSON, so bytes are Base64. */
export interface EditorFileSystem {
  stat(uri: Uri): Promise<(FileStat & { readonly isReadOnly: boolean }) | null>;
  list(folder: Uri): ReturnType<Workspace['list']>;
  /** Whether it is a symbolic link or lies behind one, within its workspace folder. */
  isLinked(uri: Uri): Promise<boolean>;
  read(uri: Uri): Promise<string>;
  /** Makes the folders that it needs. */
  write(uri: Uri, base64: string): Promise<void>;
  remove(uri: Uri): Promise<void>;
}

/** From the client: the files that the user has open but that are too large for it to send. */
export const HIDDEN_FILES = 'sitemap/hiddenFiles';

export interface HiddenFilesParams {
  readonly uris: readonly string[];
}

/** From the server, after each check: what the status item shows for a file. */
export const STATUS = 'sitemap/status';

export type Status = ReturnType<CheckedText['status']>;

export interface StatusParams {
  readonly uri: string;
  /** `undefined` for a file that is not ours, or no longer checked. */
  readonly status?: Status | undefined;
}

/** From our client, with the position after a typed `>` or `-`. The answer is `AfterTyping`. */
export const AFTER_TYPING = 'sitemap/afterTyping';
export type AfterTyping = ResultOf<'afterTyping'>;

/** From our client, with a position and the `text` to be pasted there. The answer is `PastedEntries`, or `null`. */
export const PASTE_ENTRIES = 'sitemap/pasteEntries';
export type PastedEntries = ResultOf<'paste'>;

/** To our client, before files change on disk. It answers with an error if they must not. */
export const WILL_WRITE = 'sitemap/willWrite';

export interface WillWriteParams {
  readonly uris: readonly string[];
  /** Under the option `confirm`: what the user has to agree to first. */
  readonly warning?: string | undefined;
}

/** The `data` of the error with which the server answers a `UserError`, and of the message in which it warns of one. */
export type UserErrorData = Partial<Pick<UserError, 'remedy' | 'choices' | 'subject'>> & {
  readonly place?: FilePlace | undefined;
};

type ItemOf<List extends readonly unknown[] | undefined> = NonNullable<List>[number];

export interface CommandResult {
  /** Absolute paths, or the URIs of files that are not on a local disk. */
  readonly written: string[];
}

export type WriteResult = ResultOf<'undo'>;
export type PlanSummary = ReturnType<ResultOf<'split'>['summarise']>;
export type GenerateResult = WriteResult &
  ReturnType<ResultOf<'generate'>['summarise']> & {
    /** The lines that tell what was dropped, kept in doubt and left out, and why. */
    readonly explanation: readonly string[];
  };
export type EditResult = WriteResult & ReturnType<ResultOf<'edit'>['summarise']>;
export type RememberResult = WriteResult & ReturnType<ResultOf<'remember'>['summarise']>;
export type FixAllResult = WriteResult & ReturnType<ResultOf<'fixAll'>['summarise']>;

export type Answers = NonNullable<RememberResult['forEditor']>;
export type GenerateSummary = GenerateResult['report'];
export type Change = ItemOf<GenerateSummary['added']>;
export type FileDiff = ItemOf<WriteResult['preview']>;

// The answers of the commands that only tell, from which the client makes its prompts.
export type SiteFolder = ItemOf<ResultOf<'findSites'>>;
export type SiteDescription = ResultOf<'describeSite'>;
export type SiteLocation = ResultOf<'locateSite'>;
export type Inputs = ResultOf<'findInputs'>;
export type ProblemCount = ItemOf<ResultOf<'entryProblems'>['problems']>;
export type CompareChoices = ResultOf<'compareChoices'>;
export type RedirectFile = ItemOf<ResultOf<'findRedirectFiles'>>;

export type CheckWorkspaceResult = CommandResult & ResultOf<'checkFolders'>;

/** From the client, with a `WEB_SCHEME` URI. The answer is the copy's text, or `null` if it is no longer kept. */
export const FETCHED_TEXT = 'sitemap/fetchedText';

export type CheckOnlineResult = CommandResult & ResultOf<'checkOnline'>;
export type OpenUrlResult = CommandResult & ResultOf<'fetch'>;

export interface SubmitResult extends CommandResult {
  /** "12 URLs of shop.test to https://…, in 1 batch". */
  readonly summary: string;
  readonly urls: readonly string[];
  readonly leftOut: string;
  /** One for each batch; none unless the option `yes` was given. */
  readonly replies: readonly string[];
}

// An overview's entries stay in the server. Only sums and the rows on screen are sent, however large the sitemap.

/** Brings the overview up to date, and follows its files until `OVERVIEW_CLOSED`. */
export const OVERVIEW_SUMMARY = 'sitemap/overview/summary';

/** Rows of the files as the last summary saw them. */
export const OVERVIEW_ROWS = 'sitemap/overview/rows';

/** From the server, once edits have paused: a new summary would differ. */
export const OVERVIEW_CHANGED = 'sitemap/overview/changed';

export const OVERVIEW_CLOSED = 'sitemap/overview/closed';

/** The text behind an `OLD_SCHEME` URI, or `null` once its comparison has ended. */
export const OVERVIEW_OLD_TEXT = 'sitemap/overview/oldText';

export interface OverviewParams {
  readonly uri: string;
}

export interface SummaryParams extends OverviewParams {
  readonly filter: Filter;
}

export type SummaryResult = Summary | { readonly failure: string };

export type RowsParams = OverviewParams & TableQuery;

export type Summary = ResultOf<'summary'>;
export type Kind = Summary['kind'];
export type Gauge = ItemOf<Summary['gauges']>;
export type Tile = ItemOf<Summary['sections']['tiles']>;
export type Bar = ItemOf<Summary['histogram']['bars']>;
export type RuleCount = ItemOf<Summary['rules']>;
export type Severity = RuleCount['severity'];
export type Part = ItemOf<Summary['parts']>;
export type ChangeCounts = NonNullable<NonNullable<Summary['comparison']>['counts']>;
export type ChangeKind = keyof ChangeCounts['byKind'];
export type WholeSection = ItemOf<ChangeCounts['sections']>;

export type TableRow = ItemOf<ResultOf<'rows'>>;
export type Place = TableRow['place'];
export type Order = NonNullable<TableQuery['order']>;
export type Column = Order['column'];
