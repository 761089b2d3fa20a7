import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatch } from 'diff';
import { printable } from '../base/words';
import type { FileDiff } from '../core';
import { displayPath, note, printAndWait } from './terminal';

const NO_FILE = '/dev/null';
/** Past this many changed lines a file is shown as replaced whole, as the search for the shortest diff is quadratic. */
const MAX_CHANGED_LINES = 4000;

/** Prints a unified diff. */
export async function printPatch({ uri, kind, before, after, omission }: FileDiff): Promise<void> {
  const name = displayPath(uri);
  const [from, to] = [kind === 'created' ? NO_FILE : name, kind === 'removed' ? NO_FILE : name];
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch(from, to, before, after, undefined, undefined, options);
  await printAndWait(printableLines(formatPatch(patch ?? replacingAll(from, to, before, after), FILE_HEADERS_ONLY)));
  if (omission) note(`note: ${name}: ${omission}`);
}

function replacingAll(from: string, to: string, before: string, after: string): StructuredPatch {
  const removal = structuredPatch(from, to, before, '');
  const [gone, come] = [removal.hunks[0], structuredPatch(from, to, '', after).hunks[0]];
  const sizes = { oldStart: 1, oldLines: gone?.oldLines ?? 0, newStart: 1, newLines: come?.newLines ?? 0 };
  return { ...removal, hunks: [{ ...sizes, lines: [...(gone?.lines ?? []), ...(come?.lines ?? [])] }] };
}

/** Tabs and line ends stay, so that the patch applies. */
function printableLines(text: string): string {
  return text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable);
}
