import { URI } from 'vscode-uri';
import { keepUserError } from '../../../base/errors';
import { haveSameItems } from '../../../base/memo';
import { withoutByteOrderMark } from '../../../base/strings';
import { UNWATCHED } from '../../../base/task';
import { basename, dirname, join, pathOf, type Uri } from '../../../base/uri';
import { OLD_SCHEME } from '../../../protocol/uris';
import type { Diff } from '../../features/compare/diff';
import { changesFrom } from '../../features/overview/changes';
import type { Place } from '../../features/overview/model';
import type { Sheet } from '../../features/overview/sheet';
import { partSheets, type Contents } from '../../features/overview/summary';
import type { CommandContext } from '../../operations/context';
import type { Baseline } from '../../operations/diff/baseline';
import { itemsOf } from '../../text/lazy-list';
import { pacer } from '../../workspace/turns';
import type { EditorState } from '../state';

type Compared = NonNullable<Contents['comparison']>;

/** The editor keeps a document's text by its URI, so each comparison's have their own. */
let lastId = 0;

/** An old sitemap that an overview is compared with. The changes are kept until a sheet or the option differs. */
export class OverviewComparison {
  private readonly oldUris: readonly string[];
  /** What the server has answered for the removed URLs, once the user has had it asked. */
  private readonly answers = {};
  private ignoreOrigin = false;
  private latest: { readonly inputs: readonly unknown[]; readonly result: Promise<Compared> } | undefined;

  /** `against` completes "Compared with". */
  constructor(
    private readonly state: EditorState,
    private readonly file: Uri,
    private readonly baseline: Baseline,
    private readonly against: string,
  ) {
    this.oldUris = baseline.files.map(({ uri }) => {
      const name = basename(uri).replace(/(\.\w+)?(?:\.gz)?(?:\?.*)?$/i, ' (old)$1');
      return URI.from({ scheme: OLD_SCHEME, path: `/${name}`, query: String(++lastId) }).toString();
    });
  }

  oldText(uri: string): string | undefined {
    const text = this.baseline.files[this.oldUris.indexOf(uri)]?.text;
    return text && withoutByteOrderMark(text.toString());
  }

  /** Requests the URLs that are removed by now. Their answers count in each later comparison. */
  async askServer(context: CommandContext): Promise<void> {
    await this.diff(context, true);
    this.latest = undefined;
  }

  changesIn(contents: Contents, ignoreOrigin: boolean): Promise<Compared> {
    this.ignoreOrigin = ignoreOrigin;
    const isReading = contents.children.some(({ sheet, note }) => !sheet && !note);
    if (isReading) return Promise.resolve({ against: this.against });
    const sheets = [contents.main, ...partSheets(contents)] as const;
    const inputs = [ignoreOrigin, ...sheets];
    if (!this.latest || !haveSameItems(this.latest.inputs, inputs)) {
      this.latest = { inputs, result: this.compare(sheets) };
    }
    return this.latest.result;
  }

  /** The changes as the files are now, compared in the way that the overview last showed. */
  diff(context: CommandContext, online = false): Promise<Diff> {
    const { state, baseline, file, ignoreOrigin, answers } = this;
    return baseline.diff(file, {
      ...context,
      options: { ignoreOrigin, online },
      cache: state.pipeline.sites.cache,
      answers,
    });
  }

  private async compare(sheets: readonly [Sheet, ...Sheet[]]): Promise<Compared> {
    const { state, baseline, against } = this;
    try {
      const diff = await this.diff({ ...state.project, task: UNWATCHED });
      const places = baseline.placesOf(itemsOf(diff.comparison.removed));
      const oldPlaceOf = (url: string): Place | undefined => {
        const old = places.get(url);
        return (
          old && { uri: this.oldUris[old.file] ?? '', line: old.line, character: old.character, length: old.length }
        );
      };
      const canAskServer = state.project.workspace.http !== undefined;
      return { against, canAskServer, changes: await changesFrom(diff, oldPlaceOf, sheets, pacer()) };
    } catch (error) {
      const folder = pathOf(join(dirname(this.file), '-')).slice(0, -1);
      return { against, problem: keepUserError(error).message.replaceAll(folder, '') };
    }
  }
}
