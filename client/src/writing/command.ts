import { CancellationError, Uri, window, workspace, type QuickPickItem } from 'vscode';
import { UserError } from '../../../server/src/base/errors';
import { isPageName, isRobotsName, isSitemapName } from '../../../server/src/protocol/file-kinds';
import type { Answers, Inputs, WriteResult } from '../../../server/src/protocol/messages';
import { ignoreCancel, isStored, parseTarget } from '../commands';
import { plain, withShortPaths } from '../messages';
import { answerTo, askForBaseUrl, askForHeader, askToChoose } from '../prompts';
import type { Server } from '../server';
import { refuseIfReadOnly } from './guard';
import { closePreview, showPreview } from './preview';
import { saveFirst, unsavedFiles } from './unsaved';

export interface WritingCommandSpec {
  /** Of the server's command. */
  readonly name: string;
  /** For its prompts and its progress: "Split sitemap.xml". */
  readonly title: string;
  /** A file, or a site's folder. */
  readonly uri: Uri | undefined;
  readonly readsPages?: boolean;
  /** What else the answer "Replace" means. */
  readonly replacing?: string;
}

export interface UnaskedOptions {
  readonly preview?: boolean;
  readonly dryRun?: boolean;
  readonly check?: boolean;
}

/** A further choice beside Apply and Discard. It gives the options with which to plan again. Dismissing its prompt leads back. */
export interface Alternative extends QuickPickItem {
  choose(): Promise<object>;
}

/** One use of a command that writes files: saving first, the questions that an error raises, and the preview. */
export class WritingCommand<Result extends WriteResult = WriteResult> {
  /** The options, with what the user has answered so far. */
  answers: { readonly tableAnswers?: Answers['tables'] } = {};
  private consentToFix: string | undefined;

  constructor(
    private readonly server: Server,
    private readonly spec: WritingCommandSpec,
  ) {}

  /** For a caller whose options answer every prompt. With `preview`, the user still sees the diff and applies it. */
  async runUnasked(options: UnaskedOptions): Promise<Result> {
    const { name, uri, title } = this.spec;
    if (options.preview) return this.runReviewed(options);
    if (!options.dryRun && !options.check) await this.saveInputs(options, false);
    const result = await this.server.run<Result>(name, uri, options, title);
    if (result.preview) await showPreview(result.preview, title);
    return result;
  }

  /** Asks, and tries again, after each error that has a remedy, unless the same one comes back. */
  async run(options: object): Promise<Result> {
    const { name, uri, title } = this.spec;
    await this.saveInputs({ ...this.answers, ...options }, true);
    const tried = new Set<string>();
    for (this.answers = { ...this.answers, ...options }; ;) {
      try {
        return await this.server.run<Result>(name, uri, { ...this.answers, confirm: true }, title);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const attempt = [error.remedy, error.subject].join();
        if (!error.remedy || tried.has(attempt)) throw error;
        tried.add(attempt);
        this.answers = { ...this.answers, ...(await this.remedy(error)) };
      }
    }
  }

  /**
   * Shows the diff, and writes it once the user applies it. `choicesFor` gives the further choices, or
   * `undefined` for a result that may be written unseen.
   */
  async runReviewed(
    options: object,
    choicesFor = (result: Result): Alternative[] | undefined => (result.preview?.length ? [] : undefined),
  ): Promise<Result> {
    const previewId = crypto.randomUUID();
    try {
      for (let choice = options; ;) {
        const result = await this.run({ ...choice, dryRun: true, previewId });
        if (await saveChanged(result)) continue;
        const choices = choicesFor(result);
        const alternative = choices && (await this.review(result, choices));
        if (!alternative) break;
        choice = (await alternative.choose().catch(ignoreCancel)) ?? {};
      }
      // The server refuses the plan if a file was edited while the diff was open.
      await this.saveInputs(this.answers, true);
      return await this.server.run<Result>('endPreview', undefined, { previewId, apply: true }, this.spec.title);
    } finally {
      await Promise.all([closePreview(), this.server.run('endPreview', undefined, { previewId })]);
    }
  }

  /** `undefined` for Apply. */
  private async review(result: Result, alternatives: Alternative[]): Promise<Alternative | undefined> {
    const { preview, summary, warnings } = result;
    if (preview) await showPreview(preview, this.spec.title);
    const apply = { label: '$(check) Apply', description: plain(withShortPaths(summary)) };
    const discard = { label: '$(close) Discard' };
    const placeHolder = plain(warnings.join(' ')) || 'Nothing is written until you apply the changes';
    // Not a dialog, which would keep the user from scrolling through the diff.
    const options = { title: plain(this.spec.title), placeHolder, ignoreFocusOut: true };
    const choice = await answerTo(window.showQuickPick([apply, ...alternatives, discard], options));
    if (choice === discard) throw new CancellationError();
    return alternatives.find((alternative) => alternative === choice);
  }

  /** The options with which to go on. An error whose way out is no question is thrown again. */
  private async remedy(error: UserError): Promise<object> {
    const { remedy, message, subject, choices } = error;
    const { title, replacing } = this.spec;
    if (remedy === 'baseUrl') return { baseUrl: await askForBaseUrl(title, message, subject) };
    if (remedy && choices && subject) {
      // The answer is about one table, and the command may read several.
      const { tableAnswers } = this.answers;
      const answers = { ...tableAnswers?.[subject], [remedy]: await askToChoose(title, message, choices) };
      return { tableAnswers: { ...tableAnswers, [subject]: answers } };
    }
    if (remedy === 'overwrite') {
      await answerTo(window.showWarningMessage(message, { modal: true, detail: replacing }, 'Replace'));
      return { overwrite: true };
    }
    if (remedy === 'ignoreRobots') {
      await answerTo(window.showWarningMessage(message, { modal: true }, 'Crawl Anyway'));
      return { ignoreRobots: true };
    }
    if (remedy === 'header') {
      await answerTo(window.showWarningMessage(message, { modal: true }, 'Give a Header…'));
      return { header: [await askForHeader(title)] };
    }
    if (remedy !== 'fix') throw error;
    const file = subject === undefined ? this.spec.uri : parseTarget(subject);
    if (file) refuseIfReadOnly(file);
    const detail = `${message}\n\nThe safe fixes are applied to each file that needs them, and saved.`;
    this.consentToFix ??= await answerTo(
      window.showWarningMessage('A sitemap is not well-formed.', { modal: true, detail }, 'Fix and Continue'),
    );
    await this.server.run('fixAll', file, {}, title);
    await saveFirst((unsaved) => unsaved.toString() === file?.toString(), false);
    return {};
  }

  private async saveInputs(options: object, shouldAsk: boolean): Promise<void> {
    const hasOthers = unsavedFiles().some((file) => !this.reads(file));
    const named = new Set((hasOthers ? await this.namedInputs(options) : []).map(String));
    await saveFirst((file) => this.reads(file) || named.has(String(file)), shouldAsk);
  }

  /** An index's parts and the tables among the sources, which may be in any folder. */
  private async namedInputs({ sources }: { readonly sources?: unknown }): Promise<Uri[]> {
    const { uri = workspace.workspaceFolders?.[0]?.uri, readsPages } = this.spec;
    if (!uri || !isStored(uri)) return [];
    const inputs = await this.server.run<Inputs>('findInputs', uri);
    const given = Array.isArray(sources) && sources.length > 0 ? sources.map(String) : inputs.sources;
    return [...inputs.sitemaps, ...(readsPages ? given : [])].map(parseTarget);
  }

  /** The sitemaps, and perhaps the pages, in the command's folder, and an index above it. */
  private reads(file: Uri): boolean {
    const { uri = workspace.getWorkspaceFolder(file)?.uri, readsPages } = this.spec;
    if (!uri) return false;
    const folderOf = ({ path }: Uri): string => `${path.replace(/\/[^/]+\.(xml|txt|gz)$|\/$/i, '')}/`;
    const kind = this.server.statusOf(file)?.kind;
    if (file.path === uri.path || (kind === 'index' && uri.path.startsWith(folderOf(file)))) return true;
    const isPage = readsPages === true && (isPageName(file.path) || isRobotsName(file.path));
    return file.path.startsWith(folderOf(uri)) && (kind !== undefined || isSitemapName(file.path) || isPage);
  }
}

/** A plan may change files that its command was not known to read. Tells whether any had to be saved, which outdates it. */
async function saveChanged({ preview = [] }: WriteResult): Promise<boolean> {
  const changed = new Set(preview.map(({ uri }) => String(Uri.parse(uri))));
  const isChanged = (file: Uri): boolean => changed.has(String(file));
  const hasUnsaved = unsavedFiles().some(isChanged);
  await saveFirst(isChanged, true);
  return hasUnsaved;
}
