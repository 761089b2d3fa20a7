import { SitemapDocument, type Checker } from '../check/document';
import type { FileReader } from '../ports/files';

export interface LoadedFile {
  readonly document: SitemapDocument;
  /** If not, the text has lost characters and must never be written back. */
  readonly isUtf8: boolean;
}

export async function loadFile(path: string, files: FileReader, checker: Checker): Promise<LoadedFile> {
  const pieces: string[] = [];
  for await (const piece of files.readText(path)) pieces.push(piece);
  const isUtf8 = !pieces.some((piece) => piece.includes('\uFFFD')) || (await files.isUtf8(path));
  return { document: new SitemapDocument(path, pieces, checker), isUtf8 };
}
