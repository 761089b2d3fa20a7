import { replace, type Edit } from '../../../base/edits';
import { splitLines } from '../../../base/lines';
import { BYTE_ORDER_MARK } from '../../../base/strings';
import { quote } from '../../../base/words';
import type { TextBuffer } from '../../text/text-buffer';
import type { EncodingFault } from '../../workspace/text-file';
import type { Declaration } from '../../xml/nodes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { PROTOCOL } from '../standards';

export const wrongEncoding: Rule = {
  id: 'wrong-encoding',
  severity: 'error',
  about: {
    finds: 'A file whose bytes are not UTF-8, or that declares another encoding. `US-ASCII` is fine.',
    why: 'The protocol allows only UTF-8. In any other encoding, letters are misread or the file is refused.',
    fixes:
      'Unsafe: convert the file from the encoding that it declares, or else from Windows-1252; declare UTF-8, where ' +
      'the bytes already are. While letters show as `�`, saving the file destroys them, and no other fix is offered.',
    source: PROTOCOL,
  },
  examples: {
    bad: '<?xml version="1.0" encoding="ISO-8859-1"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>',
    good: '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>',
  },

  checksTemplates: true,
  file(file, report) {
    const finding = file.encodingFault ? wrongBytes(file, file.encodingFault) : wrongDeclaration(file);
    if (finding) report(finding);
  },
};

/** For a file that is something else throughout, such as UTF-16 or an archive. */
export function notText({ encodingFault: fault }: CheckedFile): Finding | undefined {
  if (!fault || fault.line !== undefined) return undefined;
  return { at: { start: 0, end: 1 }, message: `This file ${fault.message}` };
}

function wrongBytes(file: CheckedFile, { line = 0, bytes }: EncodingFault): Finding {
  const { root, text } = file;
  const declared = root.head?.declaration?.encoding;
  const other = declared && !/^utf-?8$/i.test(declared.name) ? declared : undefined;
  const advice = file.hasLostCharacters
    ? 'Saving the file as it is shown would destroy them: first convert it, or reopen it in its own encoding'
    : `Save the file with the encoding UTF-8${other ? `, and declare that in place of ${other.name}` : ''}`;
  return {
    at: { start: text.lineStart(line), end: text.lineContentEnd(line) },
    message: `This line has bytes that are not UTF-8, the only encoding that a sitemap may have. ${advice}.`,
    fixes: () => (bytes && file.hasLostCharacters ? conversion(text, bytes, other) : []),
  };
}

/** Only a declared encoding is evidence. The title shows the first letters, for the user to judge a guess by. */
function conversion(text: TextBuffer, bytes: Uint8Array, declared: Declaration['encoding']): Fix[] {
  const isStated = declared !== undefined && !/ascii|utf/i.test(declared.name);
  const encoding = isStated ? declared.name : 'Windows-1252';
  const lost = linesOf(bytes, 'utf-8', false) ?? [];
  const restored = linesOf(bytes, encoding, true);
  // A byte order mark says UTF-8, so the other bytes are damage.
  if (restored?.length !== lost.length || lost[0]?.startsWith(BYTE_ORDER_MARK)) return [];

  const edits: Edit[] = [];
  for (const [line, written] of lost.entries()) {
    const meant = restored[line] ?? written;
    // With no declaration, a line that is valid UTF-8 is taken to be that.
    if (meant === written || !(isStated || written.includes('\uFFFD'))) continue;
    const span = { start: text.lineStart(line), end: text.lineContentEnd(line) };
    if (text.slice(span.start, span.end) !== written) return [];
    const from = written.search(/[^\0-\x7F]/);
    edits.push(replace({ start: span.start + from, end: span.end }, meant.slice(from)));
  }
  const letters = /[^\0-\x7F]+/.exec(edits[0]?.text ?? '')?.[0] ?? '';
  const title = `Convert from ${encoding} to UTF-8, which gives ${quote(letters)}`;
  const declaration = declared ? [replace(declared, 'UTF-8')] : [];
  return [{ title, safe: false, preferred: isStated, edits: [...declaration, ...edits] }];
}

/** `undefined` for an unknown encoding and, if `fatal`, for bytes that are not in it. */
function linesOf(bytes: Uint8Array, encoding: string, fatal: boolean): string[] | undefined {
  try {
    // Unless it streams, some versions of Node take windows-1252 for ISO-8859-1.
    const decoder = new TextDecoder(encoding, { fatal, ignoreBOM: true });
    return splitLines(decoder.decode(bytes, { stream: true }) + decoder.decode());
  } catch {
    return undefined;
  }
}

function wrongDeclaration({ root, text }: CheckedFile): Finding | undefined {
  const declared = root.head?.declaration?.encoding;
  if (!declared || /^utf-8$/i.test(declared.name)) return undefined;
  const claimsAscii = /^(?:us-)?ascii$/i.test(declared.name);
  if (claimsAscii && isAscii(text)) return undefined;
  const isMisspelt = /^utf_?8$/i.test(declared.name);
  const fault = isMisspelt
    ? 'which not every XML parser takes for UTF-8'
    : `but ${claimsAscii ? 'holds other characters' : 'a sitemap must be UTF-8'}`;
  return {
    at: declared,
    severity: isMisspelt ? 'warning' : undefined,
    message: `The file declares the encoding ${quote(declared.name)}, ${fault}. Write encoding="UTF-8".`,
    fixes: () => [{ title: 'Declare UTF-8', safe: false, preferred: true, edits: [replace(declared, 'UTF-8')] }],
  };
}

function isAscii(text: TextBuffer): boolean {
  return text.bytes - text.length === (text.slice(0, 1) === BYTE_ORDER_MARK ? 2 : 0);
}
