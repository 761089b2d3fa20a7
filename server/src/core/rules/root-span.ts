import type { Span } from '../../base/span';
import { nameSpan } from '../xml/nodes';
import type { CheckedFile } from './rule';

/** Where a problem of the whole file shows: on the root's name, or on the first line of plain text. */
export function rootSpan({ root, text }: CheckedFile): Span {
  return root.node ? nameSpan(root.node.element) : { start: 0, end: text.lineContentEnd(0) };
}
