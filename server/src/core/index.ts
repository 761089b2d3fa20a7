/** All that Sitemap Tools does, and the only module of the core that a frontend imports. */

import type { Edit } from '../base/edits';
import type { Span } from '../base/span';
import type { Uri } from '../base/uri';
import type { DiffFormat, RedirectFormat } from '../protocol/formats';
import type { Action, ActionRequest } from './editor/actions';
import type { WorkspaceCheck } from './editor/closed-files';
import type { FixAllPlan, Inputs, OnlineCheck } from './editor/commands';
import type { OpenDocument, OpenDocuments } from './editor/documents';
import type { FetchedSitemaps } from './editor/fetched-copies';
import type { FileEdits } from './editor/moves';
import type { Editor } from './editor/state';
import type { AfterTyping, Definition, Link } from './editor/text-features';
import type { PlanMaker, WriteResult, Written } from './editor/writes';
import type { Diff } from './features/compare/diff';
import type { Redirects } from './features/compare/redirects';
import type { Suggestion } from './features/completion/suggestion';
import type { Fold } from './features/folds';
import type { Hover } from './features/hover';
import type { EntrySymbol } from './features/outline';
import type { Filter, Summary, TableRow } from './features/overview/model';
import type { RowChoice, TableQuery } from './features/overview/table';
import type { RedirectFile } from './operations/add-redirects';
import type { CheckInput, CheckOutput } from './operations/check/run';
import type { CommandContext, Project } from './operations/context';
import type { CompareChoices } from './operations/diff/baseline';
import type { ProblemCount } from './operations/edit/problems';
import type { PickedEntries } from './operations/edit/request';
import type { EditSummary } from './operations/edit/summary';
import type { GeneratePlan } from './operations/generate/commands';
import type { SiteDescription, SiteFolder } from './operations/generate/discovery';
import type { PastedEntries } from './operations/paste';
import type { CommandPlan, Plan } from './operations/plan';
import type { FileDiff } from './operations/preview';
import type { RememberPlan } from './operations/remember';
import type { SiteLocation } from './operations/submit/announce';
import type { SubmitPlan } from './operations/submit/plan';
import type { Totals } from './reports/totals';
import type { FileMove } from './workspace/moves';

/** The commands. One that writes gives a plan, which changes nothing until it is applied. */
export interface SitemapService {
  /** Reports the problems of files, folders, addresses or piped text, and fixes them if asked. */
  check: (inputs: readonly CheckInput[], context: CommandContext, output: CheckOutput) => Promise<Totals>;

  /** Writes or updates the sitemap of a folder, a running site or a table. With no target, the settings name it. */
  generate: (target: Uri | undefined, context: CommandContext) => Promise<GeneratePlan>;
  /** Updates the sitemap of the site that a saved page belongs to, if there is one. */
  updateForPage: (page: Uri, context: CommandContext) => Promise<GeneratePlan | undefined>;
  /** The folders of the workspace that a sitemap could be generated for. */
  findSites: (context: CommandContext) => Promise<SiteFolder[]>;
  /** What Generate knows of a site, and so what it has to ask. */
  describeSite: (target: Uri | undefined, context: CommandContext) => Promise<SiteDescription>;

  /** Moves, drops, strips or sorts entries in bulk: all that the options select, or those `picked`. */
  edit: (sitemap: Uri, context: CommandContext, picked?: PickedEntries) => Promise<CommandPlan<EditSummary>>;
  /** How many entries have each problem, for choosing which to drop. */
  entryProblems: (sitemap: Uri, context: CommandContext) => Promise<{ problems: ProblemCount[] }>;
  /** Cuts a sitemap into an index and parts. */
  split: (sitemap: Uri, context: CommandContext) => Promise<CommandPlan>;
  /** Joins the parts of an index into one sitemap. */
  merge: (index: Uri, context: CommandContext) => Promise<CommandPlan>;
  /** Converts between XML, text, CSV, JSON and gzip, or to UTF-8. */
  convert: (file: Uri, context: CommandContext) => Promise<CommandPlan>;
  /** Converts the sitemap at an address, or the one that a site names. Relative paths start at `folder`. */
  convertAddress: (address: string, folder: Uri, context: CommandContext) => Promise<CommandPlan>;

  /**
   * Compares two sitemaps, tables, addresses or git revisions, and finds what became of each removed URL.
   * Relative paths start at `folder`.
   */
  diff: (sources: readonly [old: string, current: string], folder: Uri, context: CommandContext) => Promise<Diff>;
  /** A comparison as text for people or for programs. */
  reportDiff: (diff: Diff, format: DiffFormat) => Promise<Iterable<string> | AsyncIterable<string>>;
  /** A host's rules that redirect each lost URL to the page that it became, and the lost URLs that get none. */
  redirects: (diff: Diff, format: RedirectFormat) => Promise<Redirects>;
  /** The file that holds each host's redirects for a sitemap's site, or would. */
  findRedirectFiles: (sitemap: Uri, context: CommandContext) => Promise<RedirectFile[]>;
  /** Adds the redirects for a comparison's lost URLs to the host's file. */
  addRedirects: (sitemap: Uri, context: CommandContext, changes: Diff) => Promise<CommandPlan>;
  /** What a sitemap can be compared with, beside another file: its deployed copy, and its commits. */
  compareChoices: (sitemap: Uri, context: CommandContext) => Promise<CompareChoices>;

  /** A sitemap's public address, and whether robots.txt names it. */
  locateSite: (sitemap: Uri, context: CommandContext) => Promise<SiteLocation>;
  /** Moves a sitemap into the folder that its project's build publishes. */
  moveToPublic: (sitemap: Uri, context: CommandContext) => Promise<CommandPlan<{ uri: Uri }>>;
  /** Names a sitemap in its site's robots.txt. */
  addRobotsLine: (sitemap: Uri, context: CommandContext) => Promise<CommandPlan<{ uri: Uri }>>;
  /** Prepares a sitemap's URLs, or only its `changes`, for IndexNow. Applying the plan writes only the key file. */
  submit: (sitemap: Uri, context: CommandContext, changes?: Diff) => Promise<SubmitPlan>;

  /** Saves the options in the config file. With `mayUseEditor`, some may be left to the editor's own settings. */
  remember: (target: Uri, context: CommandContext, mayUseEditor: boolean) => Promise<RememberPlan>;

  /** What a plan would change, file by file. */
  preview: (plan: Plan, context: CommandContext) => AsyncIterable<FileDiff>;
  /** Carries out a plan, unless a file that it rests on has changed. Gives the files written. */
  apply: (plan: Plan, context: CommandContext) => Promise<Uri[]>;

  /** Starts to follow an editor. From then on, its sitemaps are checked as they and their sites change. */
  attach: (project: Project, editor: Editor) => Promise<EditorService>;
}

/** The editing features. Places are offsets, and a long request ends with `TextChanged` if its document is edited. */
export interface EditorService {
  /** The editor opens, changes and closes its documents here. */
  readonly documents: OpenDocuments;
  /** What the last online check of each sitemap found, for a command to drop entries by. */
  readonly liveResults: CommandContext['liveResults'];
  /** The open document at a URI, if it is a sitemap or a robots.txt. */
  sitemapAt(uri: string): OpenDocument | undefined;
  /** Takes note that files or folders were created, changed, saved or deleted. */
  noteFileChanges(files: readonly Uri[]): void;
  /** Takes note that the editor's settings, its folders or its trust have changed. */
  noteSettingsChange(): void;
  /** The quick fixes for the problems in a range, and the rearrangements of the whole list. */
  actions(open: OpenDocument, request: ActionRequest): Promise<Action[]>;
  /** The edits that keep sitemaps in step with pages that are about to be renamed or deleted. */
  followMoves(moves: readonly FileMove[]): Promise<FileEdits[]>;

  readonly text: {
    /** The elements, values and URLs that fit at the cursor, best first. */
    complete(open: OpenDocument, offset: number, isTriggered: boolean): Promise<Suggestion[]>;
    /** What a suggestion writes in an editor that has no snippets, indented as the document is. */
    plainTextOf(open: OpenDocument, suggestion: Suggestion): string;
    /** What should follow a character that was just typed: an end tag, or suggestions. */
    afterTyping(open: OpenDocument, offset: number): Promise<AfterTyping>;
    /** The names in a start tag and its end tag, to be edited together. */
    tagPair(open: OpenDocument, offset: number): Promise<[Span, Span] | undefined>;
    /** Pasted URLs, or rows of a table, as entries. */
    paste(open: OpenDocument, offset: number, text: string): Promise<PastedEntries | undefined>;
    /** The edits that lay out a document, or a range of it. */
    format(open: OpenDocument, indent: string, range?: Span): Promise<Edit[]>;
    /** What the element or value at the cursor means, and for a URL what the site has there. */
    hover(open: OpenDocument, offset: number): Promise<Hover | undefined>;
    /** The file that the URL at the cursor leads to. */
    definition(open: OpenDocument, offset: number): Promise<Definition | undefined>;
    /** Where each URL leads when it is clicked. */
    links(open: OpenDocument): Promise<Link[]>;
    /** The entries, as a list to navigate by. */
    outline(open: OpenDocument): Promise<EntrySymbol[]>;
    /** The entries whose URL holds the query. */
    findEntries(open: OpenDocument, query: string): Promise<EntrySymbol[]>;
    /** The elements, comments and regions that can be folded, in a document that is XML. */
    folds(open: OpenDocument): Promise<Fold[] | undefined>;
  };

  readonly commands: {
    /** Applies every safe fix to a document, or to a file that is not open. */
    fixAll(uri: string | undefined, context: CommandContext): Promise<FixAllPlan>;
    /** Requests a sitemap's URLs, and adds what it finds to the problems shown. */
    checkOnline(uri: string | undefined, context: CommandContext): Promise<OnlineCheck>;
    /** Writes the problems of a sitemap, a folder or the workspace as HTML or CSV. */
    exportReport(uri: string | undefined, context: CommandContext): Promise<CommandPlan>;
    /** The files that a command on a sitemap or a site may read, for the editor to save first. */
    findInputs(target: Uri): Promise<Inputs>;
  };

  readonly writes: {
    /** Makes a plan and applies it, or under the option `dryRun` gives its preview. */
    carryOut(planFor: PlanMaker, context: CommandContext, editsDocument: boolean): Promise<WriteResult | undefined>;
    /** Applies or discards the plan whose preview is being shown. */
    endPreview(context: CommandContext): Promise<WriteResult | undefined>;
    /** Applies a plan to the disk, so that it can be undone. */
    write(plan: Plan, context: CommandContext): Promise<Written>;
    /** Puts back the files that a plan changed. */
    undo(context: CommandContext): Promise<WriteResult>;
  };

  readonly closedFiles: {
    /** Shows the problems of every sitemap in these folders, and keeps them up to date. */
    checkFolders(folders: readonly Uri[], context: CommandContext): Promise<WorkspaceCheck>;
    /** Keeps showing the problems of these files, which are too large for the editor to hand over. */
    setTooLarge(files: readonly Uri[]): void;
  };

  readonly copies: {
    /** Fetches and checks read-only copies of the sitemaps at an address. */
    fetch(address: string, context: CommandContext): Promise<FetchedSitemaps>;
    /** The text of a fetched copy, while it is kept. */
    textOf(uri: string): string | undefined;
  };

  readonly overviews: {
    /** Sums up a sitemap, or an index with its parts, and follows them until `close`. */
    summary(uri: string, filter: Filter): Promise<Summary>;
    /** Some rows of the table, as the last summary saw them. */
    rows(uri: string, query: TableQuery): Promise<TableRow[]>;
    /** The entries that a filter shows, for `edit`. */
    pickRows(uri: string, rows: RowChoice): Promise<PickedEntries>;
    /** Writes the rows that a filter shows as CSV. */
    exportRows(uri: string, rows: RowChoice, context: CommandContext): Promise<CommandPlan>;
    /**
     * Shows the changes since the option `against`. With `online` alone it asks the site about the removed URLs, and
     * with neither it ends the comparison.
     */
    compare(uri: string, context: CommandContext): Promise<void>;
    /** The changes that the comparison shows. */
    changes(uri: string, context: CommandContext): Promise<Diff>;
    /** The text of the old side of a comparison, while it lasts. */
    oldText(oldUri: string): string | undefined;
    /** Lets go of an overview's files. */
    close(uri: string): void;
  };
}

export const service: SitemapService = {
  check: onDemand(async () => (await import('./operations/check/run')).runCheck),

  generate: onDemand(async () => (await import('./operations/generate/commands')).generate),
  updateForPage: onDemand(async () => (await import('./operations/generate/commands')).updateForPage),
  findSites: onDemand(async () => (await import('./operations/generate/discovery')).findSites),
  describeSite: onDemand(async () => (await import('./operations/generate/commands')).describeSite),

  edit: onDemand(async () => (await import('./operations/edit/plan')).planEdit),
  entryProblems: onDemand(async () => (await import('./operations/edit/problems')).countEntryProblems),
  split: onDemand(async () => (await import('./operations/restructure/split')).planSplit),
  merge: onDemand(async () => (await import('./operations/restructure/merge')).planMerge),
  convert: onDemand(async () => (await import('./operations/restructure/convert')).planConvert),
  convertAddress: onDemand(async () => (await import('./operations/restructure/convert')).convertAddress),

  diff: onDemand(async () => (await import('./operations/diff/diff')).diffSources),
  reportDiff: async (diff, format) => (await import('./features/compare/reports')).DIFF_REPORTERS[format](diff),
  redirects: async (diff, format) => (await import('./features/compare/redirects')).redirectsFor(diff, format),
  findRedirectFiles: onDemand(async () => (await import('./operations/add-redirects')).findRedirectFiles),
  addRedirects: onDemand(async () => (await import('./operations/add-redirects')).planAddRedirects),
  compareChoices: onDemand(async () => (await import('./operations/diff/baseline')).compareChoices),

  locateSite: onDemand(async () => (await import('./operations/submit/announce')).locateSite),
  moveToPublic: onDemand(async () => (await import('./operations/move-to-public')).planMoveToPublic),
  addRobotsLine: onDemand(async () => (await import('./operations/submit/announce')).planRobotsLine),
  submit: onDemand(async () => (await import('./operations/submit/plan')).planSubmit),

  remember: onDemand(async () => (await import('./operations/remember')).planRemember),

  async *preview(plan, context) {
    yield* (await import('./operations/preview')).previewPlan(plan, context);
  },
  apply: async (plan, { workspace, task }) => (await import('./operations/plan')).applyPlan(plan, workspace, task),

  attach: async (project, editor) => new (await import('./editor')).AttachedEditor(project, editor),
};

/** Loads a command's code when it is first called, so that no start pays for the others. */
function onDemand<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Promise<Result>>,
): (...args: Args) => Promise<Result> {
  return async (...args) => (await load())(...args);
}

type Methods = SitemapService &
  EditorService &
  EditorService['text'] &
  EditorService['commands'] &
  EditorService['writes'] &
  EditorService['closedFiles'] &
  EditorService['copies'] &
  EditorService['overviews'];

/** What a method gives, by its name. A frontend takes the types of its data from here. */
export type ResultOf<Name extends keyof Methods> = Methods[Name] extends (...args: never[]) => infer Result
  ? NonNullable<Awaited<Result>>
  : never;

// The types in the signatures that a frontend has to name.
export type { CheckInput, CommandContext, CommandPlan, Plan, Project };
export type { FileDiff, Filter, OpenDocument, RowChoice, TableQuery };
export type { CheckedText } from './editor/state';
export type { WriteOptions } from './editor/writes';
export type { GenerateOptions } from './operations/generate/request';
export type { Workspace, WritableWorkspace } from './workspace/workspace';

// For a frontend to offer each setting, as a flag.
export { SETTINGS } from './settings/settings';
