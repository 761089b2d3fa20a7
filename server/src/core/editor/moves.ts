/** The edits that keep the sitemaps in step with pages that are about to be renamed or deleted. */

import type { Edit } from '../../base/edits';
import { ignoringUserError } from '../../base/errors';
import type { PositionedText } from '../../base/lines';
import { isGzipName, type Uri } from '../../base/uri';
import type { SitemapDocument } from '../check/document';
import { followMoves, type Moves } from '../features/site/moves';
import { sitemapsAbove } from '../operations/check/discover';
import { routeUrlsAfter } from '../site/projects/moves';
import type { SiteSnapshot } from '../site/snapshot';
import { asShown } from '../text/shown-text';
import type { FileMove } from '../workspace/moves';
import type { Snapshots } from './snapshots';
import type { EditorState } from './state';

export interface FileEdits {
  readonly uri: string;
  /** The text that the edits refer to. */
  readonly text: PositionedText;
  readonly edits: readonly Edit[];
}

export async function editsForMoves(
  state: EditorState,
  snapshots: Snapshots,
  files: readonly FileMove[],
): Promise<FileEdits[]> {
  const { followMovesForVisitors } = await import('../operations/generate/copies');
  const changes: FileEdits[] = [];
  for (const file of await sitemapsNear(state, files)) {
    if (isGzipName(file)) continue;
    const open = state.documents.at(file);
    const document = open?.document ?? (await loadEditable(state, file));
    const site = document && (open ? await snapshots.current(open) : (await state.pipeline.siteOf(document)).site);
    if (!site) continue;
    const moves = await movesIn(site, files, state);
    const edits = followMoves(document, site, moves);
    if (edits.length === 0) continue;
    changes.push({ uri: open?.uri ?? file, text: open ? document.text : asShown(document.text), edits });
    const page = await followMovesForVisitors(site, moves, state.project.workspace);
    if (page.edits.length > 0) changes.push({ ...page, text: asShown(page.text) });
  }
  return changes;
}

async function movesIn({ audit }: SiteSnapshot, files: readonly FileMove[], { pipeline }: EditorState): Promise<Moves> {
  return { files, routeUrlOf: audit && (await routeUrlsAfter(files, audit.site, pipeline.sites.cache)) };
}

/** The open sitemaps, and those in the folders above what moves. */
async function sitemapsNear({ documents, pipeline }: EditorState, moves: readonly FileMove[]): Promise<Set<Uri>> {
  const open = documents.all().flatMap(({ file }) => file ?? []);
  return new Set([
    ...open,
    ...(await sitemapsAbove(
      moves.map(({ from }) => from),
      pipeline,
    )),
  ]);
}

/** Nothing for a file that is not UTF-8, which an edit would damage. */
async function loadEditable({ pipeline }: EditorState, file: Uri): Promise<SitemapDocument | undefined> {
  const loaded = await ignoringUserError(() => pipeline.load(file));
  return loaded?.encodingFault ? undefined : loaded?.document;
}
