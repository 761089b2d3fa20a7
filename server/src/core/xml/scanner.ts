import { replace } from '../../base/edits';
import type { Span } from '../../base/span';
import type { BlockScanner } from './block-reader';
import { readConflictStart } from './conflicts';
import { Cursor } from './cursor';
import * as faults from './faults';
import { closesAhead, endTagComesFirst } from './lookahead';
import { MarkupReader } from './markup';
import { localNameOf, type Block, type BlockRole, type Outline, type Scope, type XmlElement } from './nodes';
import { OpenElements, resembles } from './open-elements';
import { readEpilog, readProlog } from './outside-root';
import { containerNames, DOCUMENT_START, enterScope } from './scope';
import { endTagNameStart, newElement, readEndTag, readStartTag, startTagNameStart, type EndTag } from './tags';

const EXCLAMATION = 0x21;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const QUESTION = 0x3f;
const TRAILING_COMMENT = /[ \t]*<!--(?:[^-\r\n]|-[^-\r\n]){0,400}-->(?=[ \t]{0,40}[\r\n])/y;

/** Cuts one window of XML into blocks. It never fails: what is not well-formed becomes a fault. */
export class XmlScanner implements BlockScanner {
  private readonly cursor: Cursor;
  private readonly markup: MarkupReader;

  // The block being scanned.
  private start = 0;
  private scope = DOCUMENT_START;
  private open: OpenElements;
  private hasText = false;
  private mayNestRecords = false;

  constructor(
    window: string,
    origin: number,
    private readonly outline: Outline,
  ) {
    this.cursor = new Cursor(window, origin);
    this.markup = new MarkupReader(this.cursor);
    this.open = new OpenElements(this.cursor, outline);
  }

  scan(start: number, scope: Scope): Block {
    const { cursor, markup } = this;
    cursor.beginBlock(start);
    markup.hasEntities = scope.hasEntities;
    this.start = start;
    this.scope = scope;
    this.open = new OpenElements(cursor, this.outline);
    this.hasText = this.mayNestRecords = false;
    if (!scope.outer) return this.scanHead();
    if (scope.isEmpty) return this.finishWithEpilog(undefined);

    for (;;) {
      if (markup.readText()) this.noteText();
      const block = cursor.atEnd ? this.finishCutShort(cursor.end) : this.readMarkup();
      if (block) return block;
    }
  }

  private scanHead(): Block {
    const { declaration, doctype, root } = readProlog(this.cursor, this.markup, this.outline);
    const next = root && enterScope(this.scope, root, this.outline, this.markup.hasEntities);
    return { ...this.finish('head', next, root), declaration, doctype };
  }

  /** Reads what starts at a `<`, and gives the block if that ends it. */
  private readMarkup(): Block | undefined {
    const { cursor, markup } = this;
    const second = cursor.code(cursor.at + 1);
    if (second === SLASH && this.readExpectedEndTag()) return this.finishIfWhole();
    if (second === QUESTION) markup.readInstruction();
    else if (second === EXCLAMATION) this.readSection();
    else if (second !== LESS_THAN || !readConflictStart(cursor)) return this.readTag(second === SLASH);
    return undefined;
  }

  /** The usual case, which needs no allocation: exactly the end tag of the innermost element. */
  private readExpectedEndTag(): boolean {
    const { cursor, open } = this;
    const name = open.innermost?.name;
    const start = cursor.at;
    if (!name || cursor.code(start + 2 + name.length) !== GREATER_THAN || !cursor.sees(name, start + 2)) return false;
    cursor.at += name.length + 3;
    open.closeInnermost(start, cursor.at, start + 2);
    return true;
  }

  private readSection(): void {
    const { cursor, markup } = this;
    if (cursor.sees('<!--')) return markup.readComment();
    if (!cursor.sees('<![CDATA[')) return markup.readBrokenMarkup();
    markup.readCdata();
    this.noteText();
  }

  private readTag(hasSlash: boolean): Block | undefined {
    const { cursor, open } = this;
    const earlierFaults = cursor.faults.length;
    const amidText = open.innermost?.hasText ?? false;
    const nameStart = hasSlash ? undefined : startTagNameStart(cursor, amidText);
    if (nameStart !== undefined) {
      const namespaces = (open.innermost ?? this.scope).namespaces;
      const element = readStartTag(cursor, this.markup, nameStart, namespaces);
      return this.isCutInside(element, earlierFaults) ?? this.placeElement(element, earlierFaults);
    }
    const endNameStart = endTagNameStart(cursor);
    if (endNameStart !== undefined) {
      const tag = readEndTag(cursor, endNameStart);
      return this.isCutInside(tag, earlierFaults) ?? this.placeEndTag(tag, earlierFaults);
    }
    return this.readLoneLessThan(amidText);
  }

  private readLoneLessThan(amidText: boolean): Block | undefined {
    const { cursor, open } = this;
    const start = cursor.at++;
    const following = cursor.afterSpace();
    if (following === cursor.end) return this.finishCutShort(start);
    // With nothing after it, it is a tag being typed, and may be the end tag that the element lacks.
    const isHalfTyped = cursor.code(following) === LESS_THAN;
    if (isHalfTyped && open.innermost) open.innermost.damaged = true;
    cursor.reportDamage(faults.bareLessThan(start, amidText && !isHalfTyped));
    return undefined;
  }

  /** A tag that the end of the file cuts off is part of that one fault. */
  private isCutInside(tag: Span & { damaged: boolean }, earlierFaults: number): Block | undefined {
    if (!tag.damaged || this.cursor.find('<') < this.cursor.end) return undefined;
    this.cursor.faults.length = earlierFaults;
    return this.finishCutShort(tag.start);
  }

  private placeElement(element: XmlElement, earlierFaults: number): Block | undefined {
    const { cursor, open, outline, scope } = this;
    if (!open.outermost && element.name !== scope.record) {
      if (!element.selfClosing && outline.isWrapper(element.localName, localNameOf(scope.name))) {
        return this.finish('open', enterScope(scope, element, outline, scope.hasEntities), element);
      }
      if (!resembles(element.name, scope.record) && endTagComesFirst(cursor, scope.record)) this.openMissing(element);
    } else if (open.outermost && element.name === scope.record && !this.mayNestRecords) {
      this.mayNestRecords = closesAhead(cursor, open.outermost.name, element.start);
      if (!this.mayNestRecords) return this.finishAtRecord(element, earlierFaults);
    }
    open.open(element);
    return this.finishIfWhole();
  }

  /** Stands in for a record's missing start tag, so that its children are not reported one by one. */
  private openMissing(firstChild: XmlElement): void {
    const { cursor, scope } = this;
    const { start } = firstChild;
    if (!cursor.damaged) cursor.reportDamage(faults.missingStartTag(firstChild, scope.record));
    const record = newElement(scope.record, { start, end: start }, start, scope.namespaces);
    record.namespace = scope.namespaces.declared.get(record.prefix) ?? '';
    record.damaged = true;
    this.open.open(record);
  }

  /** The next record starts while this one is open: recovery resumes there. */
  private finishAtRecord(record: XmlElement, earlierFaults: number): Block {
    const { cursor, open, scope } = this;
    const following = cursor.afterSpace();
    cursor.lookedAt(following + scope.name.length + scope.record.length);
    const isFollowedByBoundary =
      cursor.sees(`<${scope.record}>`, following) || cursor.sees(`</${scope.name}`, following);
    const mayEndOne = !record.selfClosing && open.innermost?.name === record.name && open.innermost.children.length > 0;
    if (!mayEndOne || !isFollowedByBoundary) return this.finishBefore(record.start, earlierFaults);
    cursor.reportDamage(faults.missingSlash(record));
    open.closeInnermost(record.start, record.end, undefined);
    open.abandon(record.end);
    return this.finish('child', scope, open.outermost);
  }

  private placeEndTag(tag: EndTag, earlierFaults: number): Block | undefined {
    const { open, scope } = this;
    if (!open.innermost) return this.closeContainer(tag);
    if (!open.closeNamed(tag)) {
      if (containerNames(scope).includes(tag.name)) return this.finishBefore(tag.start, earlierFaults);
      open.closeMismatched(tag);
    }
    return this.finishIfWhole();
  }

  private closeContainer(tag: EndTag): Block | undefined {
    const { cursor, scope } = this;
    const [root] = containerNames(scope);
    if (tag.name !== scope.name) {
      // Only the last tag of the file can be a slip for the root's.
      if (tag.name !== root && cursor.find('<') < cursor.end) {
        if (!tag.damaged) cursor.reportDamage(faults.strayEndTag(tag, tag.name));
        return undefined;
      }
      const name = { start: tag.nameStart, end: tag.nameStart + tag.name.length };
      if (!tag.damaged) cursor.reportDamage(faults.mismatchedEndTag(name, tag.name, scope.name));
    } else if (scope.outer?.outer) {
      return { ...this.finish('close', scope.outer, undefined), endTag: tag };
    }
    return this.finishWithEpilog(tag);
  }

  private noteText(): void {
    if (this.open.innermost) this.open.innermost.hasText = true;
    else this.hasText = true;
  }

  private finishIfWhole(): Block | undefined {
    const { cursor, open } = this;
    if (open.innermost) return undefined;
    // A comment that ends the child's line is about that child, and travels with it.
    if (cursor.sees('<!--', cursor.afterSpace())) {
      cursor.lookedAt(cursor.afterSpace() + 900);
      cursor.at = cursor.endOf(TRAILING_COMMENT);
    }
    return this.finish('child', this.scope, open.outermost);
  }

  /** Ends an unclosed child, and leaves the tag at `offset` to the next block. */
  private finishBefore(offset: number, earlierFaults: number): Block {
    const { cursor, open } = this;
    cursor.faults.length = earlierFaults;
    open.abandon(offset);
    cursor.rewind(cursor.beforeSpace(offset, this.start));
    return this.finish('child', this.scope, open.outermost);
  }

  private finishWithEpilog(endTag: Span | undefined): Block {
    readEpilog(this.cursor, this.markup, endTag);
    return { ...this.finish('tail', undefined, undefined), endTag };
  }

  /** The text ends inside the root; from `offset` on there is at most a part of a tag. */
  private finishCutShort(offset: number): Block {
    const { cursor, open, scope } = this;
    if (!this.markup.swallowedRest) {
      const names = [...containerNames(scope), ...open.names];
      const endTags = names.map((name) => `</${name}>`).reverse();
      const end = cursor.beforeSpace(cursor.end, this.start);
      const shown = { start: Math.max(Math.min(offset, end - 1), this.start), end };
      cursor.reportDamage(faults.cutShort(shown, replace({ start: offset, end: cursor.end }, endTags.join('')), names));
    }
    open.abandon(offset, 0, true);
    cursor.at = cursor.end;
    return this.finish(open.outermost ? 'child' : 'tail', undefined, open.outermost);
  }

  private finish(role: BlockRole, next: Scope | undefined, element: XmlElement | undefined): Block {
    const { cursor, start, scope, hasText } = this;
    const end = cursor.at;
    this.markup.checkCharacters(start, end);
    const { faults, damaged, reach } = cursor;
    return { role, start, end, text: cursor.slice(start, end), reach, scope, next, element, faults, hasText, damaged };
  }
}
