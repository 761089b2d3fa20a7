/** What Split, Merge and Convert have in common. */

import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../ports/errors';
import { readBeginning, type FileReader, type FileStat } from '../../ports/files';
import type { Settings } from '../../site/settings';
import { unlessRefused } from '../../site/local-index';
import { maskTemplate, MAX_TEMPLATE_LENGTH } from '../../sitemap/template';
import { templateRefusal } from './source';

/** Paths are absolute. */
export interface Job {
  readonly path: string;
  readonly out?: string | undefined;
  readonly overwrite?: boolean | undefined;
  /** For Split. By default, the parts are packed if the source is. */
  readonly gzip?: boolean | undefined;
  readonly settings: Settings;
}

export interface Outcome {
  readonly written: string[];
  readonly entryCount: number;
  /** One sentence on what was done. */
  readonly summary: string;
  readonly warnings: readonly string[];
}

/** Remembers each file as it was when first looked at, for a plan's `seen`. */
export class Survey {
  readonly seen = new Map<string, FileStat | undefined>();

  constructor(private readonly files: FileReader) {}

  async exists(path: string): Promise<boolean> {
    if (!this.seen.has(path)) this.seen.set(path, await this.files.stat(path));
    return this.seen.get(path) !== undefined;
  }

  /** Refuses a path that may not be written: without `mayReplace`, any that is taken. */
  async claim(path: string, mayReplace = false): Promise<void> {
    if (!(await this.exists(path))) return;
    if (this.seen.get(path)?.isFolder) throw new Refusal(`${path} is a folder. Give the name of a file to write.`);
    if (await this.isTemplate(path)) throw templateRefusal(path);
    if (!mayReplace) throw new Refusal(`${path} already exists.`, 'overwrite');
  }

  async isTemplate(path: string): Promise<boolean> {
    const beginning = await unlessRefused(() => readBeginning(this.files, path, MAX_TEMPLATE_LENGTH + 1));
    return beginning !== undefined && maskTemplate(beginning) !== undefined;
  }

  async isLink(path: string): Promise<boolean> {
    return (await this.files.realPath(path)) !== join(await this.files.realPath(dirname(path)), basename(path));
  }

  /** Through symbolic links too. */
  async isSameFile(a: string, b: string): Promise<boolean> {
    return a === b || (await this.files.realPath(a)) === (await this.files.realPath(b));
  }
}

/** The format that a new file's name asks for. */
export function formatNamedBy(path: string): 'xml' | 'text' {
  const ending = /\.(xml|txt)(\.gz)?$/i.exec(path)?.[1]?.toLowerCase();
  if (!ending) throw new Refusal(`The name ${path} tells no format. End it in .xml, .txt, .xml.gz or .txt.gz.`);
  return ending === 'xml' ? 'xml' : 'text';
}
