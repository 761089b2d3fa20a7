/** Convert alone reads other encodings, since it alone is asked to change one. */

import { ErrorInFile } from '../../../base/errors';
import { pathOf, type Uri } from '../../../base/uri';
import { EncodingError, encodingFaultOf, readBytes, readText, withTexts } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';

const DECLARED_ENCODING = /^(\s*<\?xml\s[^>]*?\bencoding\s*=\s*["'])(?!utf-8["'])[\w.:-]+/i;

export interface Recoded {
  /** A view of the workspace in which the file is UTF-8, and declares that. */
  readonly workspace: Workspace;
  /** The encoding of its bytes on disk, if that is not UTF-8. */
  readonly encoding: string | undefined;
}

/** Goes by the byte order mark or the declaration. Bytes that are UTF-8 already are believed over the declaration. */
export async function asUtf8(uri: Uri, workspace: Workspace): Promise<Recoded> {
  const fault = await encodingFaultOf(workspace, uri);
  const encoding = fault && (await statedEncodingOf(uri, workspace));
  if (fault && !encoding) {
    if (fault.line === undefined) throw new EncodingError(uri, fault);
    const advice = 'Open it in an editor under the encoding that shows its letters, and save it as UTF-8.';
    throw new ErrorInFile(`${pathOf(uri)} is not UTF-8, and names no other encoding that is known. ${advice}`, {
      uri,
      line: fault.line,
    });
  }

  async function* recoded(): AsyncGenerator<string> {
    let isFirst = true;
    for await (const piece of encoding ? decoded(uri, encoding, workspace) : readText(workspace, uri)) {
      yield isFirst ? piece.replace(DECLARED_ENCODING, '$1UTF-8') : piece;
      isFirst = false;
    }
  }
  const textOf: Workspace['textOf'] = (other) => (other === uri ? recoded() : workspace.textOf?.(other));
  return { workspace: withTexts(workspace, textOf), encoding };
}

/** `undefined` for UTF-8. */
async function statedEncodingOf(uri: Uri, workspace: Workspace): Promise<string | undefined> {
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  for await (const bytes of readBytes(workspace, uri)) {
    const stated = getEncoding(bytes, { defaultEncoding: 'UTF-8' });
    return stated === 'UTF-8' ? undefined : stated;
  }
  return undefined;
}

async function* decoded(uri: Uri, encoding: string, workspace: Workspace): AsyncGenerator<string> {
  const { TextDecoder } = await import('@exodus/bytes/encoding.js');
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    for await (const bytes of readBytes(workspace, uri)) yield decoder.decode(bytes, { stream: true });
    decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new ErrorInFile(`${pathOf(uri)} is not valid ${encoding}, the encoding that it names.`, { uri });
  }
}
