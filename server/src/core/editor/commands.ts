/** The commands whose input may be a text that only the editor has, and whose findings join the problems it shows. */

import { UserError } from '../../base/errors';
import type { Task } from '../../base/task';
import { isWithin, join, type Uri } from '../../base/uri';
import { isFetched, requireFile } from '../../protocol/uris';
import type { CheckResult } from '../check/result';
import { withParts } from '../operations/check/discover';
import { checkAll, type OnResult } from '../operations/check/targets';
import type { CommandContext } from '../operations/context';
import type { CommandPlan } from '../operations/plan';
import type { Coverage } from '../reports/totals';
import type { Checking } from './checking';
import type { ClosedFiles } from './closed-files';
import type { OpenDocument } from './documents';
import { editorTextOf } from './editor-text';
import type { FetchedCopies } from './fetched-copies';
import type { EditorState } from './state';
import type { EditorPlan } from './writes';

export interface OnlineCheck {
  /** What is to be requested: "1,200 URLs on shop.test". */
  readonly summary: string;
  /** What was and was not looked at. Absent after a `dryRun`. */
  readonly coverage?: Coverage;
  /** This and `unreachableHosts` are 0 after a `dryRun`. */
  readonly faultyUrls: number;
  readonly unreachableHosts: number;
  /** After a crawl, how many pages no sitemap lists. */
  readonly unlistedPages?: number | undefined;
}

/** The URIs that a command on a sitemap or a site's folder may read, for the editor to save first. */
export interface Inputs {
  readonly sitemaps: readonly string[];
  /** The files and folders of the `sources` setting. */
  readonly sources: readonly string[];
}

export type FixAllPlan = EditorPlan<{
  readonly fixed: number;
  /** Git ignores the file, so the next build is likely to undo the fixes. */
  readonly isBuildOutput: boolean;
}>;

export class EditorCommands {
  constructor(
    private readonly state: EditorState,
    private readonly checking: Checking,
    private readonly closedFiles: ClosedFiles,
    private readonly copies: FetchedCopies,
  ) {
    // The next untitled document takes the same name, and must not inherit what an online check found.
    state.documents.on('close', ({ file, document }) => file ?? state.pipeline.liveResults.delete(document.uri));
  }

  async fixAll(uri: string | undefined, { options, task, workspace, folders }: CommandContext): Promise<FixAllPlan> {
    const { documents, pipeline } = this.state;
    const file = (): Uri => requireFile(uri, folders);
    if (uri && isFetched(uri)) throw new UserError('This is a read-only copy from the web. Fix the site’s own file.');
    const open = documents.get(uri ?? '') ?? documents.at(file());
    const result = await (open?.isEditable ? this.checking.resultOf(open) : pipeline.checkFile(file(), task));
    const isSitemap = result && (result.file.recognisedBy !== 'content' || pipeline.recognises(result.document));
    if (!isSitemap) throw new UserError('This file is not a sitemap, or ignoreFiles leaves it out.');
    const plan = pipeline.planFix(result, { unsafeFixes: options.unsafeFixes === true });
    const into = open?.isEditable ? { ...editorTextOf(open), edits: plan.edits } : undefined;
    const stored = open ? open.file : file();
    const isBuildOutput = (stored && (await workspace.git?.ignores(stored))) ?? false;
    return { ...plan, into, summarise: (isDryRun) => ({ ...plan.summarise(isDryRun), isBuildOutput }) };
  }

  /** Requests the URLs of a file and its parts, of fetched copies, or of an untitled document. */
  async checkOnline(uri: string | undefined, context: CommandContext): Promise<OnlineCheck> {
    const { planOnlineCheck } = await import('../operations/online/commands');
    const { pipeline, documents, editor } = this.state;
    const fetched = uri && isFetched(uri) ? this.copies.pagesOf(uri) : undefined;
    const unsaved = fetched ? undefined : this.withoutFile(uri);
    const source = fetched ?? (unsaved ? [unsaved] : requireFile(uri, context.folders));
    const { summary, files, run } = await planOnlineCheck(source, pipeline, context);
    if (context.options.dryRun) return { summary, faultyUrls: 0, unreachableHosts: 0 };

    // Our extension has named the hosts in its prompt.
    if (!editor.isOurExtension) context.inform(`Requesting ${summary}.`);
    const { live, fetched: parts, ...coverage } = await run();
    for (const copy of fetched ?? []) await this.copies.keep({ ...copy, live });
    for (const part of parts) await this.copies.keep({ ...part, lister: files[0] ?? unsaved?.document.uri });
    if (unsaved && documents.get(unsaved.uri) === unsaved) {
      pipeline.liveResults.set(unsaved.document.uri, live);
      this.checking.recheck(unsaved);
    }
    for (const file of files) {
      pipeline.liveResults.set(file, live);
      await this.closedFiles.update(file);
    }
    if (!editor.isOurExtension) context.inform([coverage.summary, ...coverage.warnings].join(' '));
    const counts = {
      faultyUrls: live.pages.length + (live.files?.size ?? 0),
      unreachableHosts: live.unreachable.size,
      unlistedPages: live.unlisted?.urls.length,
    };
    return { summary, coverage, ...counts };
  }

  async exportReport(uri: string | undefined, context: CommandContext): Promise<CommandPlan> {
    const { planReport } = await import('../operations/export');
    const { pipeline } = this.state;
    const { folders, task } = context;
    const alone = await this.checkWithoutFile(uri, task);
    if (alone) {
      const results = [alone, ...(await this.copies.checkPartsOf((lister) => lister === alone.document.uri))];
      const isOnline = results.some(({ file }) => file.live?.checked.size);
      return planReport((onResult) => giveEach(results, onResult), isOnline, context);
    }
    const targets = uri === undefined ? folders : await withParts(requireFile(uri, folders), pipeline);
    if (targets.length === 0) throw new UserError('Open a sitemap or a folder first.', 'openFolder');
    const isOnline = [...pipeline.liveResults.keys()].some((each) => targets.some((target) => isWithin(target, each)));
    const fetched = await this.copies.checkPartsOf((lister) => targets.some((target) => isWithin(target, lister)));
    const check = async (onResult: OnResult): Promise<void> => {
      await checkAll(targets, pipeline, task, onResult);
      await giveEach(fetched, onResult);
    };
    return planReport(check, isOnline, context);
  }

  async findInputs(target: Uri): Promise<Inputs> {
    const { pipeline, project } = this.state;
    const isFolder = (await project.workspace.stat(target))?.isFolder;
    const settings = await pipeline.settingsFor(isFolder ? join(target, 'sitemap.xml') : target);
    const sitemaps = await (isFolder ? pipeline.sites.sitemapsIn(target, settings) : withParts(target, pipeline));
    const sources = settings.sources.flatMap((source) => (source.kind === 'path' ? source.uri : []));
    return { sitemaps: [...sitemaps], sources };
  }

  /** The problems of a copy from the web, or of an open sitemap that has no file. */
  private async checkWithoutFile(uri: string | undefined, task: Task): Promise<CheckResult | undefined> {
    const { pipeline } = this.state;
    if (uri && isFetched(uri)) return pipeline.checkFetched(this.copies.at(uri));
    const unsaved = this.withoutFile(uri);
    if (!unsaved) return undefined;
    await pipeline.advance(unsaved.document, task);
    return this.checking.resultOf(unsaved);
  }

  /** The open sitemap at this URI, if there is no file behind it. */
  private withoutFile(uri = ''): OpenDocument | undefined {
    const open = this.checking.sitemapAt(uri);
    return open?.file ? undefined : open;
  }
}

async function giveEach(results: readonly CheckResult[], onResult: OnResult): Promise<void> {
  for (const result of results) await onResult(result);
}
