import { keepUserError } from '../../base/errors';
import type { Uri } from '../../base/uri';
import { MAX_BYTES } from '../sitemap/protocol';
import { loadText, type Content } from '../workspace/text-file';
import type { CommandContext } from './context';
import type { Plan } from './plan';
import { verifiedContent } from './planned-file';

/** One file's text on either side of a plan. That of a `.gz` file is unpacked. */
export interface FileDiff {
  readonly uri: Uri;
  readonly kind: 'created' | 'changed' | 'removed';
  readonly before: string;
  readonly after: string;
  /** Why both texts are left empty, if they are. */
  readonly omission?: string;
}

/** A tag that ends on the line where the next entry, or the end of the list, begins. */
const CROWDED_TAG = />[ \t]*(?=<(?:[\w.-]+:)?(?:url|sitemap)[\s>]|<\/(?:[\w.-]+:)?(?:urlset|sitemapindex)>)/g;

/**
 * What a plan would change, one file at a time. Each entry starts a line, so that the diff of a one-line file shows
 * the entries that differ. Texts are omitted past `maxLength` characters in all, and so is any one over 50 MB.
 */
export async function* previewPlan(
  plan: Plan,
  { workspace, task }: CommandContext,
  maxLength = Infinity,
): AsyncGenerator<FileDiff> {
  let room = maxLength;
  /** Reads to the end in any case, as a plan may learn of its result only then. */
  const textOf = async (content: Content): Promise<string | undefined> => {
    let text: string | undefined = '';
    for await (const piece of content) {
      task.signal.throwIfAborted();
      text = text === undefined || text.length + piece.length > Math.min(room, MAX_BYTES) ? undefined : text + piece;
    }
    room -= text?.length ?? 0;
    return text?.replace(CROWDED_TAG, '>\n');
  };
  const changeOf = async (uri: Uri, content: Content | undefined): Promise<FileDiff> => {
    const stat = await workspace.stat(uri);
    const exists = stat !== undefined || workspace.textOf?.(uri) !== undefined;
    const kind = content ? (exists ? 'changed' : 'created') : 'removed';
    const omitted = (omission: string): FileDiff => ({ uri, kind, before: '', after: '', omission });
    const after = await textOf(content ?? []);
    try {
      const before = await textOf(exists ? (await loadText(workspace, uri, MAX_BYTES)).pieces : []);
      if (before !== undefined && after !== undefined) return { uri, kind, before, after };
    } catch (error) {
      const { message } = keepUserError(error);
      if (stat && stat.size <= MAX_BYTES) return omitted(`The changes cannot be shown. ${message}`);
    }
    return omitted('The changes are too large to show.');
  };

  try {
    for (const file of plan.writes) yield await changeOf(file.uri, verifiedContent(file));
    for (const uri of plan.removals) yield await changeOf(uri, undefined);
  } finally {
    await plan.close?.();
  }
}
