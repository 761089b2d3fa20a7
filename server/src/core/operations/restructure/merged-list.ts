import { applyEdits, insert } from '../../../base/edits';
import { ErrorInFile, UserError } from '../../../base/errors';
import { byteLength } from '../../../base/strings';
import type { Task } from '../../../base/task';
import { pathOf, type Uri } from '../../../base/uri';
import { count, megabytes, quote } from '../../../base/words';
import { markupFactsOf } from '../../sitemap/facts';
import type { Limits } from '../../sitemap/parts';
import { MAX_BYTES, MAX_ENTRIES, MAX_NEWS_ENTRIES } from '../../sitemap/protocol';
import { MAX_LOADED_BYTES } from '../../sitemap/sitemap-file';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import type { Workspace } from '../../workspace/workspace';
import { textIn, type Block, type XmlElement } from '../../xml/nodes';
import { readPageBlocks } from '../reading';
import { Translation } from './translation';

interface Head {
  readonly uri: Uri;
  readonly block: Block;
  readonly root: XmlElement;
}

/**
 * One list that grows part by part. XML is carried over as written, under the first XML part's head
 * and the last one's tail. It is held in memory.
 */
export class MergedList {
  entryCount = 0;
  private newsCount = 0;
  private bytes = 0;
  private readonly pieces: string[] = [];
  private readonly translation: Translation;
  private first: Head | undefined;
  private lastTail: Block | undefined;
  /** The root's namespace declarations by attribute name, with the part that made each. */
  private readonly declared = new Map<string, { readonly namespace: string; readonly uri: Uri }>();
  private addedDeclarations = '';
  private hasTranslated = false;

  constructor(
    private readonly format: 'xml' | 'text',
    private readonly limits: Limits,
    /** A list that takes its index's place is live at once, so it has to be within the limits. */
    private readonly isLive: boolean,
    private readonly workspace: Workspace,
  ) {
    this.translation = new Translation(format, workspace);
  }

  get isOverLimits(): boolean {
    return this.excess() !== undefined;
  }

  get warnings(): string[] {
    const excess = this.excess();
    const tooLarge = excess
      ? [`The result holds over ${excess.limit}, which search engines refuse. Split it before it is deployed.`]
      : [];
    return [...this.translation.warnings, ...tooLarge];
  }

  async add(uri: Uri, task: Task): Promise<void> {
    for await (const blocks of readPageBlocks(this.workspace, uri, task)) {
      if (blocks[0]?.root.kind === 'urlset' && this.format === 'xml') {
        this.append(blocks.map((parsed) => this.carry(uri, parsed)));
        continue;
      }
      const entries = await this.translation.entriesOf(uri, blocks);
      this.entryCount += entries.length;
      this.hasTranslated ||= entries.length > 0;
      this.append([this.releaseTail(), ...entries.map(this.translation.list.write)]);
    }
  }

  /** The whole text, in pieces. */
  finish(): string[] {
    const { list } = this.translation;
    const { head, tail } = this.first ? this.joinedWrapper(this.first) : { head: list.head.text, tail: list.tail.text };
    this.append([tail]);
    this.bytes += byteLength(head);
    this.refuseIfOverLimit();
    return [head, ...this.pieces];
  }

  private carry(uri: Uri, parsed: ParsedBlock): string {
    const { block, entry } = parsed;
    if (entry) this.entryCount++;
    if (entry && markupFactsOf(parsed).hasNews) this.newsCount++;
    if (block.role === 'head' && block.element) {
      this.joinHead({ uri, block, root: block.element });
      return this.releaseTail();
    }
    if (block.role !== 'tail') return block.text;
    this.lastTail = block;
    return '';
  }

  private joinHead(head: Head): void {
    const { uri, block, root } = head;
    const first = (this.first ??= head);
    if (block.next?.hasEntities && doctypeOf(block) !== doctypeOf(first.block)) {
      throw new ErrorInFile(
        `${pathOf(uri)} has a DOCTYPE of its own, whose entities merging would lose. Write them out first.`,
        { uri },
      );
    }
    // Having no default namespace is a choice too: a default from another part would change this one's elements.
    if (!root.namespaces.declared.has('')) this.declare('xmlns', '', uri);
    for (const { name, value, start, end } of root.attributes) {
      const isNew = /^xmlns(:|$)/.test(name) && this.declare(name, value, uri);
      if (isNew && head !== first) this.addedDeclarations += ` ${textIn(block, start, end)}`;
    }
  }

  /** Tells whether the declaration is new. */
  private declare(name: string, namespace: string, uri: Uri): boolean {
    const earlier = this.declared.get(name);
    if (!earlier) this.declared.set(name, { namespace, uri });
    else if (earlier.namespace !== namespace) {
      throw new ErrorInFile(
        `The prefixes clash: ${name} is ${quote(earlier.namespace)} in ${pathOf(earlier.uri)} but ${quote(namespace)} in ${pathOf(uri)}. ` +
          'Make them agree first.',
        { uri },
      );
    }
    return !earlier;
  }

  /** What stands before the end tag of a part that is not the last: its closing comments. */
  private releaseTail(): string {
    const tail = this.lastTail;
    this.lastTail = undefined;
    return tail?.endTag ? textIn(tail, tail.start, tail.endTag.start).trimEnd() : '';
  }

  private joinedWrapper({ uri, block, root }: Head): { head: string; tail: string } {
    if (this.hasTranslated && !this.declared.get('xmlns')?.namespace) {
      throw new UserError(
        `${pathOf(uri)} has no default namespace, which the URLs of the other parts need. Convert those to XML first.`,
      );
    }
    const startTag = root.selfClosing ? block.text.replace(/\/>$/, '>') : block.text;
    const head = applyEdits(startTag, [
      insert(root.attributes.at(-1)?.end ?? startTag.length - 1, this.addedDeclarations),
    ]);
    const last = this.lastTail;
    const [before, after] = last?.endTag
      ? [textIn(last, last.start, last.endTag.start), textIn(last, last.endTag.end, last.end)]
      : ['\n', '\n'];
    return { head, tail: `${before}</${root.name}>${after}` };
  }

  private append(texts: readonly string[]): void {
    const piece = texts.join('');
    this.pieces.push(piece);
    this.bytes += byteLength(piece);
    this.refuseIfOverLimit();
  }

  private refuseIfOverLimit(): void {
    if (this.bytes > MAX_LOADED_BYTES)
      throw new UserError(`The parts hold over ${megabytes(MAX_LOADED_BYTES)} MB, the most that is merged.`);
    const excess = this.isLive ? this.excess() : undefined;
    if (!excess) return;
    const wayOut = excess.loweredBy ? `raise ${excess.loweredBy}` : 'merge into another file';
    throw new UserError(
      `The parts hold over ${excess.limit}. Keep the index, or ${wayOut}.`,
      excess.loweredBy ? 'settings' : undefined,
      'sitemap.max',
    );
  }

  private excess(): { readonly limit: string; readonly loweredBy: string | false } | undefined {
    const { maxUrls, maxBytes } = this.limits;
    const sums = [
      [this.entryCount, maxUrls, 'URL', maxUrls < MAX_ENTRIES && 'maxUrls'],
      [this.bytes, maxBytes, 'byte', maxBytes < MAX_BYTES && 'maxBytes'],
      [this.newsCount, MAX_NEWS_ENTRIES, 'news article', false],
    ] as const;
    const over = sums.find(([sum, limit]) => sum > limit);
    return over && { limit: `${count(over[1], over[2])}, the limit for one sitemap`, loweredBy: over[3] };
  }
}

function doctypeOf(block: Block): string | undefined {
  return block.doctype && textIn(block, block.doctype.start, block.doctype.end);
}
