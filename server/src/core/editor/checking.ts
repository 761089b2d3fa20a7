import { remember } from '../../base/memo';
import type { CheckResult } from '../check/result';
import { problemsToShow } from '../features/problems';
import { statusOf } from '../features/status';
import type { CheckContext } from '../rules/rule';
import { asShown } from '../text/shown-text';
import { sleep } from '../workspace/turns';
import type { OpenDocument } from './documents';
import { Emitter } from './emitter';
import type { Snapshots } from './snapshots';
import type { EditorState } from './state';

/** A check waits this long after an edit, so that a request sent with it, such as for completion, is answered first. */
const HEAD_START_MS = 4;

interface DocumentCheck {
  /** What the disk and the settings say, or nothing for an ignored file. It is read again when either changes. */
  stored: Promise<Pick<CheckContext, 'settings' | 'encodingFault'> | undefined>;
  isBuildOutput: boolean;
  latest?: { readonly revision: number; readonly result: CheckResult } | undefined;
  /** Tells a running check that a newer one has started. */
  run: number;
}

/** Checks open documents as they change, and shows their problems. */
export class Checking extends Emitter<{ checked: [uri: string] }> {
  private readonly checks = new WeakMap<OpenDocument, DocumentCheck>();

  constructor(
    private readonly state: EditorState,
    private readonly snapshots: Snapshots,
  ) {
    super();
    const { documents } = state;
    documents.on('open', (open) => this.schedule(open));
    documents.on('change', (open) => this.schedule(open));
    documents.on('close', (open) => {
      this.checkOf(open).run++;
      this.publish(open.uri, undefined);
    });
    snapshots.on('change', (open) => this.recheck(open));
    state.on('reconfigured', () => documents.all().forEach((open) => this.reload(open)));
    state.on('filesChanged', (files) => {
      for (const open of documents.all()) if (open.file && files.includes(open.file)) this.reload(open);
    });
  }

  sitemapAt(uri: string): OpenDocument | undefined {
    const open = this.state.documents.get(uri);
    return open && this.recognises(open) ? open : undefined;
  }

  /** Whether a document is a sitemap or a robots.txt: by its name or root, as its site names it, or as it was fetched. */
  private recognises(open: OpenDocument): boolean {
    const { pipeline, fetched } = this.state;
    return pipeline.recognises(open.document) || this.snapshots.isListed(open) || fetched.has(open.uri);
  }

  /** Checks a document again because something around it has changed. */
  recheck(open: OpenDocument): void {
    this.checkOf(open).latest = undefined;
    this.schedule(open);
  }

  /** The problems of the current text; `undefined` for a file that is not ours to check. */
  async resultOf(open: OpenDocument): Promise<CheckResult | undefined> {
    if (!this.recognises(open)) return undefined;
    const { pipeline, fetched } = this.state;
    const { document } = open;
    const check = this.checkOf(open);
    const stored = await check.stored;
    if (!stored) return undefined;
    await pipeline.advance(document);
    if (check.latest?.revision !== document.revision) {
      const copy = fetched.get(open.uri);
      const result = pipeline.resultOf(document, {
        ...stored,
        recognisedBy: this.snapshots.isListed(open) ? 'request' : pipeline.recognisedBy(document.uri),
        site: this.snapshots.known(open),
        ...(copy && pipeline.contextOfFetched(copy, stored.settings)),
      });
      check.latest = { revision: document.revision, result };
    }
    return check.latest.result;
  }

  /** Shows a result's problems in the editor. With no result, it takes the document's problems away. */
  publish(uri: string, result: CheckResult | undefined, open?: OpenDocument): void {
    const isBuildOutput = open !== undefined && this.checkOf(open).isBuildOutput;
    const checked = result && {
      text: open ? result.document.text : asShown(result.document.text),
      problems: problemsToShow(result),
      status: () => statusOf(result, isBuildOutput, open?.file !== undefined && !result.file.site),
    };
    this.state.editor.showProblems(uri, checked, open?.version);
    this.emit('checked', uri);
  }

  private schedule(open: OpenDocument): void {
    const check = this.checkOf(open);
    const run = ++check.run;
    const checkSoon = async (): Promise<void> => {
      await sleep(HEAD_START_MS);
      if (run !== check.run) return;
      const result = await this.resultOf(open);
      if (run === check.run) this.publish(open.uri, result, open);
    };
    checkSoon().catch((error: unknown) => this.state.log(error));
  }

  private reload(open: OpenDocument): void {
    (this.checkOf(open).stored = this.readStored(open)).then(
      () => this.recheck(open),
      (error: unknown) => this.state.log(error),
    );
  }

  private checkOf(open: OpenDocument): DocumentCheck {
    return remember(this.checks, open, () => ({ stored: this.readStored(open), isBuildOutput: false, run: 0 }));
  }

  private async readStored(open: OpenDocument): DocumentCheck['stored'] {
    const { pipeline, project, editor } = this.state;
    const { file } = open;
    const settings = await pipeline.settingsFor(file);
    if (!file) return { settings };
    const [encodingFault, isBuildOutput = false] = await Promise.all([
      pipeline.storedEncodingFault(file),
      editor.isOurExtension && this.recognises(open) && project.workspace.git?.ignores(file),
    ]);
    this.checkOf(open).isBuildOutput = isBuildOutput;
    return (await pipeline.isIgnored(file)) ? undefined : { settings, encodingFault };
  }
}
