/**
 * All that Sitemap Tools does, and the only module of the core that a frontend imports. A command that writes gives a
 * plan, which changes nothing until it is applied. Each command's code is loaded when it is first called.
 */

import type { Edit } from '../base/edits';
import type { Span } from '../base/span';
import { toUri, type Uri } from '../base/uri';
import type { Action, ActionRequest } from './editor/actions';
import type { WorkspaceCheck } from './editor/closed-files';
import type { FixAllPlan, Inputs, OnlineCheck } from './editor/commands';
import type { OpenDocument, OpenDocuments } from './editor/documents';
import type { FetchedSitemaps } from './editor/fetched-copies';
import type { FileEdits } from './editor/moves';
import type { Editor } from './editor/state';
import type { AfterTyping, Definition, Link } from './editor/text-features';
import type { PlanMaker, WriteOptions, WriteResult, Written } from './editor/writes';
import type { Diff } from './features/compare/diff';
import type { RedirectFormat, Redirects } from './features/compare/redirects';
import type { DiffFormat } from './features/compare/reports';
import type { Suggestion } from './features/completion/suggestion';
import type { Fold } from './features/folds';
import type { Hover } from './features/hover';
import type { EntrySymbol } from './features/outline';
import type { Filter, Summary, TableRow } from './features/overview/model';
import type { RowChoice, TableQuery } from './features/overview/table';
import type { ShownProblem } from './features/problems';
import type { Status } from './features/status';
import type { RedirectFile } from './operations/add-redirects';
import type { CheckFormat, CheckOutput } from './operations/check/run';
import type { CheckTarget } from './operations/check/targets';
import type { CommandContext, Project } from './operations/context';
import type { CompareChoices } from './operations/diff/baseline';
import type { ProblemCount } from './operations/edit/problems';
import type { PickedEntries } from './operations/edit/request';
import type { EditSummary } from './operations/edit/summary';
import type { GeneratePlan } from './operations/generate/commands';
import type { SiteDescription, SiteFolder } from './operations/generate/discovery';
import type { GenerateOptions } from './operations/generate/request';
import type { PastedEntries } from './operations/paste';
import type { CommandPlan, Plan } from './operations/plan';
import type { FileDiff } from './operations/preview';
import type { Answers, RememberPlan } from './operations/remember';
import type { SiteLocation } from './operations/submit/announce';
import type { SubmitPlan } from './operations/submit/plan';
import type { Pieces, Style } from './reports/reporter';
import type { Totals } from './reports/totals';
import type { Settings } from './settings/settings';
import type { PositionedText } from './text/shown-text';
import type { TextBuffer } from './text/text-buffer';
import type { ProxySettings } from './workspace/http';
import type { FileMove } from './workspace/moves';
import type { Workspace, WritableWorkspace } from './workspace/workspace';

/** One run of a command: the user's flags or options, unchecked, and its progress and cancellation. */
export type Run = Pick<CommandContext, 'options' | 'task' | 'kept' | 'liveResults'> &
  Partial<Pick<CommandContext, 'workspace'>>;

export interface SitemapService {
  /** Reports the problems of files, folders, addresses or piped text, and fixes them if asked. */
  check: (targets: readonly CheckTarget[], run: Run, output: CheckOutput) => Promise<Totals>;

  /** Writes or updates the sitemap of a folder, a running site or a table. With no target, the settings name it. */
  generate: (target: Uri | undefined, run: Run) => Promise<GeneratePlan>;
  /** Updates the sitemap of the site that a saved page belongs to, if there is one. */
  updateForPage: (page: Uri, run: Run) => Promise<GeneratePlan | undefined>;
  /** The folders of the workspace that a sitemap could be generated for. */
  findSites: (run: Run) => Promise<SiteFolder[]>;
  /** What Generate knows of a site, and so what it has to ask. */
  describeSite: (target: Uri | undefined, run: Run) => Promise<SiteDescription>;

  /** Moves, drops, strips or sorts entries in bulk: all that the options select, or those `picked`. */
  edit: (sitemap: Uri, run: Run, picked?: PickedEntries) => Promise<CommandPlan>;
  /** How many entries have each problem, for choosing which to drop. */
  entryProblems: (sitemap: Uri, run: Run) => Promise<{ problems: ProblemCount[] }>;
  /** Cuts a sitemap into an index and parts. */
  split: (sitemap: Uri, run: Run) => Promise<CommandPlan>;
  /** Joins the parts of an index into one sitemap. */
  merge: (index: Uri, run: Run) => Promise<CommandPlan>;
  /** Converts between XML, text, CSV, JSON and gzip, or to UTF-8. */
  convert: (file: Uri, run: Run) => Promise<CommandPlan>;
  /** Converts the sitemap at an address, or the one that a site names. */
  convertAddress: (address: string, run: Run) => Promise<CommandPlan>;

  /** Compares two sitemaps, tables, addresses or git revisions, and finds what became of each removed URL. */
  diff: (sources: readonly [old: string, current: string], run: Run) => Promise<Diff>;
  /** A comparison as text for people or for programs. */
  reportDiff: (diff: Diff, format: DiffFormat) => Promise<Pieces>;
  /** A host's rules that redirect each lost URL to the page that it became, and the lost URLs that get none. */
  redirects: (diff: Diff, format: RedirectFormat) => Promise<Redirects>;
  /** The file that holds each host's redirects for a sitemap's site, or would. */
  findRedirectFiles: (sitemap: Uri, run: Run) => Promise<RedirectFile[]>;
  /** Adds the redirects for a comparison's lost URLs to the host's file. */
  addRedirects: (sitemap: Uri, run: Run, changes: Diff) => Promise<CommandPlan>;
  /** What a sitemap can be compared with, beside another file: its deployed copy, and its commits. */
  compareChoices: (sitemap: Uri, run: Run) => Promise<CompareChoices>;

  /** A sitemap's public address, and whether robots.txt names it. */
  locateSite: (sitemap: Uri, run: Run) => Promise<SiteLocation>;
  /** Moves a sitemap into the folder that its project's build publishes. */
  moveToPublic: (sitemap: Uri, run: Run) => Promise<CommandPlan<{ uri: Uri }>>;
  /** Names a sitemap in its site's robots.txt. */
  addRobotsLine: (sitemap: Uri, run: Run) => Promise<CommandPlan<{ uri: Uri }>>;
  /** Prepares a sitemap's URLs, or only its `changes`, for IndexNow. The plan writes the key file, and sends only when told to. */
  submit: (sitemap: Uri, run: Run, changes?: Diff) => Promise<SubmitPlan>;

  /** Saves the options as settings, in the config file. With `mayUseEditor`, some may be left to the editor's own. */
  remember: (target: Uri, run: Run, mayUseEditor: boolean) => Promise<RememberPlan>;

  /** What a plan would change, file by file. */
  preview: (plan: Plan, run: Run) => AsyncIterable<FileDiff>;
  /** Carries out a plan, unless a file that it rests on has changed. Gives the files written. */
  apply: (plan: Plan, run: Run) => Promise<Uri[]>;

  /** Starts to follow an editor. From then on, its sitemaps are checked as they and their sites change. */
  attach: (editor: Editor) => Promise<EditorService>;
}

/** The editing features. Places are offsets, and a long request ends with `TextChanged` if its document is edited. */
export interface EditorService {
  /** The editor opens, changes and closes its documents here. */
  readonly documents: OpenDocuments;
  /** What the last online check of each sitemap found, for a command to drop entries by. */
  readonly liveResults: Run['liveResults'];
  /** The open document at a URI, if it is a sitemap or a robots.txt. */
  sitemapAt: (uri: string) => OpenDocument | undefined;
  /** Takes note that files or folders were created, changed, saved or deleted. */
  noteFileChanges: (files: readonly Uri[]) => void;
  /** Takes note that the editor's settings, its folders or its trust have changed. */
  noteSettingsChange: () => void;

  /** The elements, values and URLs that fit at the cursor, best first. */
  complete: (open: OpenDocument, offset: number, isTriggered: boolean) => Promise<Suggestion[]>;
  /** What should follow a character that was just typed: an end tag, or suggestions. */
  afterTyping: (open: OpenDocument, offset: number) => Promise<AfterTyping>;
  /** The names in a start tag and its end tag, to be edited together. */
  tagPair: (open: OpenDocument, offset: number) => Promise<[Span, Span] | undefined>;
  /** Pasted URLs, or rows of a table, as entries. */
  paste: (open: OpenDocument, offset: number, text: string) => Promise<PastedEntries | undefined>;
  /** The edits that lay out a document, or a range of it. */
  format: (open: OpenDocument, indent: string, range?: Span) => Promise<Edit[]>;

  /** What the element or value at the cursor means, and for a URL what the site has there. */
  hover: (open: OpenDocument, offset: number) => Promise<Hover | undefined>;
  /** The file that the URL at the cursor leads to. */
  definition: (open: OpenDocument, offset: number) => Promise<Definition | undefined>;
  /** Where each URL leads when it is clicked. */
  links: (open: OpenDocument) => Promise<Link[]>;
  /** The entries, as a list to navigate by. */
  outline: (open: OpenDocument) => Promise<EntrySymbol[]>;
  /** The entries whose URL holds the query. */
  findEntries: (open: OpenDocument, query: string) => Promise<EntrySymbol[]>;
  /** The elements, comments and regions that can be folded, in a document that is XML. */
  folds: (open: OpenDocument) => Promise<Fold[] | undefined>;

  /** The quick fixes for the problems in a range, and the rearrangements of the whole list. */
  actions: (open: OpenDocument, request: ActionRequest) => Promise<Action[]>;
  /** Applies every safe fix to a document, or to a file that is not open. */
  fixAll: (uri: string | undefined, run: Run) => Promise<FixAllPlan>;
  /** The edits that keep sitemaps in step with pages that are about to be renamed or deleted. */
  followMoves: (moves: readonly FileMove[]) => Promise<FileEdits[]>;
  /** The files that a command on a sitemap or a site may read, for the editor to save first. */
  findInputs: (target: Uri) => Promise<Inputs>;

  /** Makes a plan and applies it, or under the option `dryRun` gives its preview. */
  carryOut: (planFor: PlanMaker, run: Run, editsDocument: boolean) => Promise<WriteResult | undefined>;
  /** Applies or discards the plan whose preview is being shown. */
  endPreview: (run: Run) => Promise<WriteResult | undefined>;
  /** Applies a plan to the disk, so that it can be undone. */
  write: (plan: Plan, run: Run) => Promise<Written>;
  /** Puts back the files that a plan changed. */
  undo: (run: Run) => Promise<WriteResult>;

  /** Keeps showing the problems of these files, which are too large for the editor to hand over. */
  checkFromDisk: (files: readonly Uri[]) => void;
  /** Shows the problems of every sitemap in these folders, and keeps them up to date. */
  checkWorkspace: (folders: readonly Uri[], run: Run) => Promise<WorkspaceCheck>;
  /** Requests a sitemap's URLs, and adds what it finds to the problems shown. */
  checkOnline: (uri: string | undefined, run: Run) => Promise<OnlineCheck>;
  /** Writes the problems of a sitemap, a folder or the workspace as HTML or CSV. */
  exportReport: (uri: string | undefined, run: Run) => Promise<CommandPlan>;
  /** Fetches and checks read-only copies of the sitemaps at an address. */
  fetch: (address: string, run: Run) => Promise<FetchedSitemaps>;
  /** The text of a fetched copy, while it is kept. */
  fetchedText: (uri: string) => string | undefined;

  /** Sums up a sitemap, or an index with its parts, and follows them until `closeOverview`. */
  overview: (uri: string, filter: Filter) => Promise<Summary>;
  /** Some rows of an overview's table, as its last summary saw them. */
  overviewRows: (uri: string, query: TableQuery) => Promise<TableRow[]>;
  /** The entries that an overview's filter shows, for `edit`. */
  pickRows: (uri: string, rows: RowChoice) => Promise<PickedEntries>;
  /** Writes the rows that an overview shows as CSV. */
  exportRows: (uri: string, rows: RowChoice, run: Run) => Promise<CommandPlan>;
  /** Makes an overview show the changes since the option `against`. With `online` alone it asks the server about the removed URLs, and with neither it ends the comparison. */
  compare: (uri: string, run: Run) => Promise<void>;
  /** The changes that an overview's comparison shows. */
  comparedChanges: (uri: string, run: Run) => Promise<Diff>;
  /** The text of the old side of a comparison, while it lasts. */
  comparedText: (oldUri: string) => string | undefined;
  /** Lets go of an overview's files. */
  closeOverview: (uri: string) => void;
}

type Methods = SitemapService & EditorService;

/** What a method gives, by its name. A frontend takes the types of its data from here. */
export type ResultOf<Name extends keyof Methods> = Methods[Name] extends (...args: never[]) => infer Result
  ? NonNullable<Awaited<Result>>
  : never;

export function createService(project: Project): SitemapService {
  const contextOf = (run: Run): CommandContext => ({ ...project, ...run });
  const here = project.workingFolder ?? project.folders[0] ?? toUri('file:///');

  /** Loads a command's function when it is called, and adds the project to the run. */
  function command<Target, Rest extends unknown[], Result>(
    load: () => Promise<(target: Target, context: CommandContext, ...rest: Rest) => Promise<Result>>,
  ): (target: Target, run: Run, ...rest: Rest) => Promise<Result> {
    return async (target, run, ...rest) => (await load())(target, contextOf(run), ...rest);
  }

  return {
    check: command(async () => (await import('./operations/check/run')).runCheck),

    generate: command(async () => (await import('./operations/generate/commands')).generate),
    updateForPage: command(async () => (await import('./operations/generate/commands')).updateForPage),
    findSites: async (run) => (await import('./operations/generate/discovery')).findSites(contextOf(run)),
    describeSite: command(async () => (await import('./operations/generate/commands')).describeSite),

    edit: command(async () => (await import('./operations/edit/plan')).planEdit),
    entryProblems: command(async () => (await import('./operations/edit/problems')).countEntryProblems),
    split: command(async () => (await import('./operations/restructure/split')).planSplit),
    merge: command(async () => (await import('./operations/restructure/merge')).planMerge),
    convert: command(async () => (await import('./operations/restructure/convert')).planConvert),
    convertAddress: async (address, run) =>
      (await import('./operations/restructure/convert')).convertAddress(address, here, contextOf(run)),

    diff: async (sources, run) => (await import('./operations/diff/diff')).diffSources(sources, here, contextOf(run)),
    reportDiff: async (diff, format) => (await import('./features/compare/reports')).DIFF_REPORTERS[format](diff),
    redirects: async (diff, format) => (await import('./features/compare/redirects')).redirectsFor(diff, format),
    findRedirectFiles: command(async () => (await import('./operations/add-redirects')).findRedirectFiles),
    addRedirects: command(async () => (await import('./operations/add-redirects')).planAddRedirects),
    compareChoices: command(async () => (await import('./operations/diff/baseline')).compareChoices),

    locateSite: command(async () => (await import('./operations/submit/announce')).locateSite),
    moveToPublic: command(async () => (await import('./operations/move-to-public')).planMoveToPublic),
    addRobotsLine: command(async () => (await import('./operations/submit/announce')).planRobotsLine),
    submit: command(async () => (await import('./operations/submit/plan')).planSubmit),

    remember: command(async () => (await import('./operations/remember')).planRemember),

    async *preview(plan, run) {
      yield* (await import('./operations/preview')).previewPlan(plan, contextOf(run));
    },
    apply: async (plan, run) => (await import('./operations/plan')).applyPlan(plan, contextOf(run).workspace, run.task),

    async attach(editor) {
      const { follow, actionsFor, editsForMoves } = await import('./editor');
      const { state, snapshots, checking, closedFiles, copies, text, commands, writes, overviews } = follow(
        project,
        editor,
      );
      return {
        documents: state.documents,
        liveResults: state.pipeline.liveResults,
        sitemapAt: (uri) => checking.sitemapAt(uri),
        noteFileChanges: (files) => state.noteFileChanges(files),
        noteSettingsChange: () => state.noteSettingsChange(),

        complete: (open, offset, isTriggered) => text.complete(open, offset, isTriggered),
        afterTyping: (open, offset) => text.afterTyping(open, offset),
        tagPair: (open, offset) => text.tagPair(open, offset),
        paste: (open, offset, pasted) => text.paste(open, offset, pasted),
        format: (open, indent, range) => text.format(open, indent, range),

        hover: (open, offset) => text.hover(open, offset),
        definition: (open, offset) => text.definition(open, offset),
        links: (open) => text.links(open),
        outline: (open) => text.outline(open),
        findEntries: (open, query) => text.findEntries(open, query),
        folds: (open) => text.folds(open),

        actions: (open, request) => actionsFor(state, checking, open, request),
        fixAll: (uri, run) => commands.fixAll(uri, contextOf(run)),
        followMoves: (moves) => editsForMoves(state, snapshots, moves),
        findInputs: (target) => commands.findInputs(target),

        carryOut: (planFor, run, editsDocument) => writes.carryOut(planFor, contextOf(run), editsDocument),
        endPreview: (run) => writes.endPreview(contextOf(run)),
        write: (plan, run) => writes.write(plan, contextOf(run)),
        undo: (run) => writes.undo(contextOf(run)),

        checkFromDisk: (files) => closedFiles.setTooLarge(files),
        checkWorkspace: (folders, run) => closedFiles.search(folders, run.task),
        checkOnline: (uri, run) => commands.checkOnline(uri, contextOf(run)),
        exportReport: (uri, run) => commands.exportReport(uri, contextOf(run)),
        fetch: (address, run) => copies.fetch(address, contextOf(run)),
        fetchedText: (uri) => copies.textOf(uri),

        overview: (uri, filter) => overviews.summary(uri, filter),
        overviewRows: (uri, query) => overviews.rows(uri, query),
        pickRows: (uri, rows) => overviews.pickRows(uri, rows),
        exportRows: (uri, rows, run) => overviews.exportRows(uri, rows, contextOf(run)),
        compare: (uri, run) => overviews.compare(uri, contextOf(run)),
        comparedChanges: (uri, run) => overviews.changes(uri, contextOf(run)),
        comparedText: (oldUri) => overviews.oldText(oldUri),
        closeOverview: (uri) => overviews.close(uri),
      };
    },
  };
}

// What a frontend passes in, or converts.
export type {
  Answers,
  CheckFormat,
  CheckTarget,
  CommandContext,
  CommandPlan,
  DiffFormat,
  EditSummary,
  FileDiff,
  Filter,
  GenerateOptions,
  OpenDocument,
  Plan,
  PositionedText,
  Project,
  ProxySettings,
  RedirectFormat,
  RowChoice,
  Settings,
  ShownProblem,
  Status,
  Style,
  TableQuery,
  TextBuffer,
  Workspace,
  WritableWorkspace,
  WriteOptions,
};

// What a frontend needs to read an argument or word a result as the core does. All of it is loaded at start-up.
export { asPlainText, asSnippet } from './features/completion/suggestion';
export { explanationLines } from './operations/generate/report';
export { OUTPUT_FORMATS } from './operations/generate/request';
export { SETTINGS } from './settings/settings';
export { MAX_URL_LENGTH } from './sitemap/protocol';
export { withFile } from './workspace/memory';
export { readWhole } from './workspace/text-file';
