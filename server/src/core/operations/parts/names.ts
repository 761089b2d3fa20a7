/** What the parts of an index are called: `NAME-1.xml`, `NAME-2.xml`, or by section `NAME-blog.xml`. */
import { decodeName, type Uri } from '../../../base/uri';
import { stemOf } from '../../../protocol/file-kinds';
import type { Part } from '../../sitemap/parts';
import type { TrackedFiles } from '../tracked-files';

export interface NamedPart extends Part {
  readonly uri: Uri;
}

/** The names for a run of parts. */
export interface PartNames {
  /** The index, or the file that the parts were cut from. */
  readonly namesake: Uri;
  readonly section?: string | undefined;
  /** `.xml` or `.txt`, with `.gz` for packed parts. */
  readonly ending: string;
  /** 2 for parts that follow a file which stays as the first. */
  readonly firstNumber?: number;
}

/** Whether `uri` is one of these names with a number. */
export function hasNumberedName(uri: Uri, names: PartNames): boolean {
  const stem = stemFor(names);
  return (
    uri.startsWith(stem) && uri.endsWith(names.ending) && /^-\d+$/.test(uri.slice(stem.length, -names.ending.length))
  );
}

/** The sections that a part's name may stand for: `sitemap-docs-2.xml` for `docs-2`, or for the second part of `docs`. */
export function sectionsNamedBy(part: Uri, index: Uri): string[] {
  const start = `${stemOf(index)}-`;
  const name = part.startsWith(start) ? decodeName(stemOf(part).slice(start.length)) : '';
  return name ? [...new Set([name, name.replace(/-\d+$/, '')])] : [];
}

/** Gives out the names of one command's parts, each once. */
export class PartNamer {
  private readonly given = new Set<Uri>();
  private readonly lastNumbers = new Map<string, number>();

  constructor(
    private readonly tracked: TrackedFiles,
    /** Whether a part may take the name of an existing file that has other content. */
    private readonly mayReplace: (uri: Uri) => boolean | Promise<boolean> = () => false,
  ) {}

  /** The first parts take the `preferred` names. A name that is not free is skipped. */
  async name(parts: readonly Part[], names: PartNames, preferred: readonly Uri[] = []): Promise<NamedPart[]> {
    const { section, ending, firstNumber = 1 } = names;
    const stem = stemFor(names);
    const isWholeSection = section !== undefined && parts.length === 1 && firstNumber === 1;
    const candidates = [...(isWholeSection ? [(stem + ending) as Uri] : []), ...preferred].reverse();
    const named: NamedPart[] = [];
    for (const part of parts) {
      let uri: Uri;
      do uri = candidates.pop() ?? (`${stem}-${this.nextNumber(stem + ending, firstNumber)}${ending}` as Uri);
      while (!(await this.isFree(uri, part)));
      this.given.add(uri);
      named.push({ ...part, uri });
    }
    return named;
  }

  /** None of these is given out from now on. */
  withhold(uris: Iterable<Uri>): void {
    for (const uri of uris) this.given.add(uri);
  }

  private nextNumber(family: string, first: number): number {
    const number = (this.lastNumbers.get(family) ?? first - 1) + 1;
    this.lastNumbers.set(family, number);
    return number;
  }

  private async isFree(uri: Uri, part: Part): Promise<boolean> {
    const { tracked } = this;
    if (this.given.has(uri)) return false;
    // A dangling link may lead anywhere.
    if (!(await tracked.exists(uri))) return !(await tracked.isLink(uri));
    if (await tracked.isFolder(uri)) return false;
    // An interrupted run leaves parts that a second one takes up again.
    return ((await this.mayReplace(uri)) && !(await tracked.isTemplate(uri))) || tracked.holds({ ...part, uri });
  }
}

function stemFor({ namesake, section }: PartNames): string {
  return stemOf(namesake) + (section === undefined ? '' : `-${encodeURIComponent(section)}`);
}
