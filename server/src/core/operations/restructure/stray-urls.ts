/** URLs that are no entry's address. A job that carries over only addresses would lose them without a word. */

import type { UserError } from '../../../base/errors';
import { memoised } from '../../../base/memo';
import type { Span } from '../../../base/span';
import type { Uri } from '../../../base/uri';
import { errorAt } from '../../sitemap/sitemap-file';
import type { Node, ParsedBlock } from '../../sitemap/parsed-block';
import type { Workspace } from '../../workspace/workspace';
import { piecesIn } from '../../xml/content';
import { textIn } from '../../xml/nodes';

export interface StrayUrl {
  readonly start: number;
  readonly fault: string;
}

/** Whether an entry's markup has one address, and no text beside it. */
const hasNoPlaceForStray = memoised(({ block, node, entry }: ParsedBlock): boolean => {
  const isSecondAddress = ({ spec, value }: Node): boolean => spec?.role === 'loc' && value !== entry?.loc;
  return !block.hasText && !node?.children.some(isSecondAddress);
});

/** Finds none in a feed, which has many links that are not its pages. */
export function strayUrlIn(parsed: ParsedBlock): StrayUrl | undefined {
  const { block, root, model } = parsed;
  if (root.kind === 'feed' || block.role === 'head' || (model && hasNoPlaceForStray(model))) return undefined;
  const { node, entry } = parsed;
  const urlAt = ({ start, end }: Span): number => textIn(block, start, end).indexOf('://');

  const before = { start: block.start, end: block.element?.start ?? block.endTag?.start ?? block.end };
  for (const piece of block.hasText ? piecesIn(block, before) : []) {
    const isText = piece.type === 'text' || piece.type === 'cdata';
    if (isText && urlAt(piece) >= 0) return { start: piece.start + urlAt(piece), fault: 'This URL is in no entry' };
  }
  if (!node) return undefined;
  const { name, start, contentStart, contentEnd } = node.element;
  if (!entry) {
    const holdsUrl = node.family === 'core' && urlAt({ start: contentStart, end: contentEnd }) >= 0;
    return holdsUrl ? { start, fault: `This <${name}> holds a URL but is no entry` } : undefined;
  }
  const second = node.children.find(({ spec, value }) => spec?.role === 'loc' && value?.text !== entry.loc?.text);
  return second && { start: second.element.start, fault: `This <${name}> has a second address` };
}

export function strayUrlError(uri: Uri, { start, fault }: StrayUrl, workspace: Workspace): Promise<UserError> {
  return errorAt(uri, start, `${fault}, so it would be lost. Correct it, or remove it.`, workspace);
}
