/** Convert alone reads other encodings, since it alone is asked to change one. */

import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { ErrorInFile } from '../../workspace/errors';
import { EncodingError, encodingFaultOf, readBytes, withTexts } from '../../workspace/text-file';
import { pathOf, type Uri } from '../../workspace/uri';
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
  let stated = 'UTF-8';
  for await (const bytes of fault ? readBytes(workspace, uri) : []) {
    stated = getEncoding(bytes, { defaultEncoding: stated });
    break;
  }
  if (fault && stated === 'UTF-8') {
    if (fault.line === undefined) throw new EncodingError(uri, fault);
    const advice = 'Open it in an editor under the encoding that shows its letters, and save it as UTF-8.';
    throw new ErrorInFile(`${pathOf(uri)} is not UTF-8, and names no other encoding that is known. ${advice}`, {
      uri,
      line: fault.line,
    });
  }

  async function* recoded(): AsyncGenerator<string> {
    const decoder = new TextDecoder(stated, { fatal: true, ignoreBOM: stated === 'UTF-8' });
    let isFirst = true;
    try {
      for await (const bytes of readBytes(workspace, uri)) {
        const piece = decoder.decode(bytes, { stream: true });
        yield isFirst ? piece.replace(DECLARED_ENCODING, '$1UTF-8') : piece;
        isFirst = false;
      }
      decoder.decode();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      throw new ErrorInFile(`${pathOf(uri)} is not valid ${stated}, the encoding that it names.`, { uri });
    }
  }
  const overlay = withTexts(workspace, (other) => (other === uri ? recoded() : undefined));
  return { workspace: overlay, encoding: fault && stated };
}
