import { formatNumber, nearest } from '../../base/words';
import type { Cursor } from './cursor';
import * as faults from './faults';
import { LimitPassed, MAX_BLOCK_ELEMENTS, MAX_DEPTH } from './limits';
import type { Outline, XmlElement } from './nodes';
import type { EndTag } from './tags';

/** Whether one name looks like a slip for the other, or its half-typed start. */
export function resembles(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a) || nearest(a, [b]) !== undefined;
}

/** Builds the tree of one block from its tags, and mends it where they do not nest. */
export class OpenElements {
  outermost: XmlElement | undefined;
  innermost: XmlElement | undefined;
  private readonly stack: XmlElement[] = [];
  private count = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly outline: Outline,
  ) {}

  get names(): string[] {
    return this.stack.map(({ name }) => name);
  }

  open(element: XmlElement): void {
    if (++this.count > MAX_BLOCK_ELEMENTS) {
      throw new LimitPassed(`One entry has more than ${formatNumber(MAX_BLOCK_ELEMENTS)} elements`);
    }
    if (this.stack.length >= MAX_DEPTH) throw new LimitPassed(`Elements are nested more than ${MAX_DEPTH} deep`);
    this.outermost ??= element;
    this.innermost?.children.push(element);
    if (element.selfClosing) return;
    this.stack.push(element);
    this.innermost = element;
  }

  /** Closes the innermost element with the end tag between the two offsets. */
  closeInnermost(start: number, end: number, nameStart: number | undefined): void {
    const element = this.pop();
    if (!element) return;
    element.contentEnd = start;
    element.end = end;
    element.endNameStart = nameStart;
  }

  /** Closes the element that the tag names, and those inside it; tells whether there is one. */
  closeNamed(tag: EndTag): boolean {
    const depth = this.stack.findLastIndex(({ name }) => name === tag.name);
    if (depth < 0) return false;
    this.abandon(tag.start, depth + 1);
    this.closeInnermost(tag.start, tag.end, tag.nameStart);
    return true;
  }

  /** Takes a tag that names nothing open as a slip for the innermost element's, or else as a stray. */
  closeMismatched(tag: EndTag): void {
    const { cursor, innermost } = this;
    if (!innermost) return;
    if (this.outline.holdsElements(innermost.localName) && !resembles(innermost.name, tag.name)) {
      if (!tag.damaged) cursor.reportDamage(faults.strayEndTag(tag, tag.name));
      return;
    }
    if (!tag.damaged && !innermost.damaged) {
      const name = { start: tag.nameStart, end: tag.nameStart + tag.name.length };
      cursor.reportDamage(faults.mismatchedEndTag(name, tag.name, innermost.name));
    }
    innermost.damaged = true;
    this.closeInnermost(tag.start, tag.end, undefined);
  }

  /** Ends the elements deeper than `depth` before `offset`, as they lack their end tags. */
  abandon(offset: number, depth = 0, quietly = false): void {
    for (let element; this.stack.length > depth && (element = this.pop());) {
      const parent = this.innermost;
      const isLeaf = parent !== undefined && !this.outline.holdsElements(element.localName);
      // What follows an unclosed leaf was meant as its siblings.
      const siblings = isLeaf ? element.children.splice(0) : [];
      for (const sibling of siblings) parent?.children.push(sibling);
      element.end = element.contentEnd = this.cursor.beforeSpace(siblings[0]?.start ?? offset, element.contentStart);

      const lacksSlash = parent?.name === element.name && parent.hasText && !element.hasText;
      if (!element.damaged && !quietly) {
        this.cursor.reportDamage(lacksSlash ? faults.missingSlash(element) : faults.unclosedElement(element));
      }
      if (lacksSlash) parent.damaged = true;
      element.damaged = true;
    }
  }

  private pop(): XmlElement | undefined {
    const element = this.stack.pop();
    this.innermost = this.stack.length > 0 ? this.stack[this.stack.length - 1] : undefined;
    return element;
  }
}
