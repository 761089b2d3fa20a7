/** A host's config file as values. One that does not parse gives the line of its first error instead. */

import type { ParseError } from 'jsonc-parser';
import { lastAtMost } from '../../../base/span';
import type { LineInFile } from '../resolution';
import type { HostFile, UnreadableFile } from './host-files';

export interface JsonConfig {
  readonly value: unknown;
  /** Where the value at this path stands. */
  readonly placeOf: (...path: (string | number)[]) => LineInFile;
}

/** `isStrict` is for a host that takes no comment and no comma at the end of a list. */
export async function parseJson({ uri, text }: HostFile, isStrict: boolean): Promise<JsonConfig | UnreadableFile> {
  const { parseTree, findNodeAtLocation, getNodeValue } = await import('jsonc-parser');
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index + 1)];
  const placeAt = (offset = 0): LineInFile => ({ uri, line: lastAtMost(lineStarts, offset, (start) => start) });
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { disallowComments: isStrict, allowTrailingComma: !isStrict });
    if (tree && errors.length === 0) {
      return { value: getNodeValue(tree), placeOf: (...path) => placeAt(findNodeAtLocation(tree, path)?.offset) };
    }
  } catch {
    // The parser runs out of stack on brackets that are nested thousands deep.
  }
  return { ...placeAt(errors[0]?.offset), reason: 'is not valid JSON' };
}

export async function parseToml({ uri, text }: HostFile): Promise<{ readonly value: unknown } | UnreadableFile> {
  const { parse } = await import('smol-toml');
  try {
    return { value: parse(text) };
  } catch (error) {
    const { line = 1 } = error as { line?: number };
    return { uri, line: line - 1, reason: 'is not valid TOML' };
  }
}
