import { BlockReader, type ScannerFactory } from '../xml/block-reader';
import type { Block } from '../xml/nodes';
import { XmlScanner } from '../xml/scanner';
import { DOCUMENT_START } from '../xml/scope';
import { parseBlock, parseRoot } from './parse-block';
import { LineScanner } from './lines';
import { formatOf, type Format } from './recognise';
import { EntryPatterns } from './entry-patterns';
import { maskTemplate, MAX_TEMPLATE_LENGTH } from './template';
import type { Root, ParsedBlock } from './parsed-block';
import { OUTLINE } from './vocabulary';

/** Few entries are longer. */
export const USUAL_ENTRY_LENGTH = 2048;
/** Larger batches outlive the collector's young generation, which doubles the time and the memory. */
const BATCH_SIZE = 64;

type Read = (piece: string | undefined) => Iterable<ParsedBlock[]>;

export function scannerFor(format: Format): ScannerFactory {
  return (window, origin) =>
    format === 'xml' ? new XmlScanner(window, origin, OUTLINE) : new LineScanner(window, origin);
}

/** The root that a document's first block settles. */
export function rootFrom(first: Block, format: Format, isTemplate: boolean): Root {
  if (format === 'xml') return parseRoot(first, isTemplate);
  return { kind: format, isTemplate, head: undefined, node: undefined };
}

/**
 * The parsed blocks of a file as it streams in, in constant memory. They come in batches,
 * as an `await` for each entry would cost more than reading it. A template's text comes masked.
 */
export async function* streamBlocks(
  path: string,
  pieces: AsyncIterable<string> | Iterable<string>,
): AsyncGenerator<ParsedBlock[], void> {
  let beginning = '';
  let read: Read | undefined;
  for await (const piece of pieces) {
    if (read) yield* read(piece);
    else if ((beginning += piece).length > MAX_TEMPLATE_LENGTH) read = startReading(path, beginning);
  }
  yield* (read ?? startReading(path, beginning))(undefined);
}

function startReading(path: string, beginning: string): Read {
  const format = formatOf(path, beginning);
  const masked = maskTemplate(beginning);
  const reader = new BlockReader(scannerFor(format), 0, DOCUMENT_START, USUAL_ENTRY_LENGTH);
  reader.feed(masked ?? beginning);
  let root: Root | undefined;
  const patterns = new EntryPatterns<undefined>();
  const next = (): ParsedBlock | undefined => {
    const match = patterns.take(reader);
    if (match && root) return match.pattern.parse(match.groups, match.start, root);
    const block = reader.next();
    const parsed = block && parseBlock(block, (root ??= rootFrom(block, format, masked !== undefined)));
    if (parsed) patterns.learn(parsed, () => undefined);
    return parsed;
  };
  return function* (piece) {
    reader.feed(piece);
    let blocks: ParsedBlock[] = [];
    for (let parsed; (parsed = next());) {
      if (blocks.push(parsed) < BATCH_SIZE) continue;
      yield blocks;
      blocks = [];
    }
    if (blocks.length > 0) yield blocks;
  };
}
