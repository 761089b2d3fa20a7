/** Readers of everything but tags and the prolog: text, comments, CDATA and processing instructions. */

import { insert, remove, replace } from '../../base/edits';
import { codePointName, ILLEGAL_CHARACTERS, REFERENCE, resolveReference } from './characters';
import { NextMatch, NOWHERE, type Cursor } from './cursor';
import * as faults from './faults';

const LESS_THAN = 0x3c;

export class MarkupReader {
  /** Whether a DOCTYPE may define entities, so that an unknown one is no fault. */
  hasEntities = false;
  /** Whether an unclosed comment or CDATA section has taken the rest of the text. */
  swallowedRest = false;
  private readonly specials: NextMatch;
  private readonly illegals: NextMatch;
  private readonly instructionEnds: NextMatch;

  constructor(private readonly cursor: Cursor) {
    this.specials = new NextMatch(cursor, /&|\]\]>/g);
    this.illegals = new NextMatch(cursor, ILLEGAL_CHARACTERS);
    this.instructionEnds = new NextMatch(cursor, /\?>/g);
  }

  /** Moves to the next `<`; tells whether there was more than white space on the way. */
  readText(): boolean {
    const { cursor } = this;
    const start = (cursor.at = cursor.afterSpace());
    if (cursor.code() === LESS_THAN || cursor.atEnd) return false;
    cursor.at = cursor.find('<');
    this.checkReferences(start, cursor.at, false);
    return true;
  }

  checkReferences(start: number, end: number, inAttribute: boolean): void {
    const { cursor, specials } = this;
    for (let special = specials.next(start); special.start < end; special = specials.next(special.end)) {
      if (cursor.sees('&', special.start)) this.checkReference(special.start);
      else if (!inAttribute) cursor.report(faults.cdataEndInText(special));
    }
  }

  checkCharacters(start: number, end: number): void {
    const { cursor, illegals } = this;
    for (let run = illegals.next(start); run.start < end; run = illegals.next(run.end)) {
      cursor.report(faults.illegalCharacter(run, `The invisible character ${codePointName(cursor.code(run.start))}`));
    }
  }

  readComment(): void {
    const { cursor } = this;
    const start = cursor.at;
    const close = this.skipSection('<!--', '-->', 'comment');
    const hyphens = close === undefined ? Infinity : cursor.find('--', start + 4);
    if (close === undefined || hyphens >= close) return;
    const body = { start: hyphens, end: close };
    const parted = cursor.slice(hyphens, close).replace(/-(?=-|$)/g, '- ');
    const repair = faults.byGuess('Part the hyphens', replace(body, parted));
    const message = 'XML does not allow "--" inside a comment. Part the hyphens, or end the comment before them.';
    cursor.report(faults.fault({ start: hyphens, end: hyphens + 2 }, message, repair));
  }

  readCdata(): void {
    this.skipSection('<![CDATA[', ']]>', 'CDATA section');
  }

  /** Anything else that starts with `<!`. */
  readBrokenMarkup(): void {
    const { cursor } = this;
    const start = cursor.at;
    cursor.at = cursor.endOf(/<![^<>]*>|<![^<>\s]*/y);
    cursor.find('<');
    const span = { start, end: cursor.at };
    const comment = /^<![–—]-?((?:(?!--).)*?)-?[–—]>$/s.exec(cursor.slice(start, span.end))?.[1];
    if (comment !== undefined && !comment.endsWith('-')) {
      const repair = faults.safely('Use plain hyphens', replace(span, `<!--${comment}-->`));
      return cursor.report(faults.fault(span, 'This comment has typographic dashes. Write <!-- and -->.', repair));
    }
    const message = 'This is neither a comment nor a CDATA section. Write <!-- … --> or <![CDATA[ … ]]>.';
    cursor.reportDamage(faults.fault(span, message));
  }

  readInstruction(): void {
    const { cursor } = this;
    const start = cursor.at;
    const targetEnd = cursor.nameEnd(start + 2);
    const target = cursor.slice(start + 2, targetEnd);
    const close = this.instructionEnds.next(targetEnd);
    if (target) cursor.lookedAt(Math.min(close.end, cursor.end));
    if (!target || close.start === NOWHERE) return this.readUnclosedInstruction();

    cursor.at = close.end;
    const span = { start, end: close.end };
    if (target.toLowerCase() === 'xml') {
      const message = 'An XML declaration may stand only at the very start of the file. Remove this one.';
      cursor.report(faults.fault(span, message, faults.byGuess('Remove the declaration', remove(span))));
    } else if (target.includes(':') || (close.start > targetEnd && cursor.afterSpace(targetEnd) === targetEnd)) {
      const message = 'A processing instruction starts with a name without a colon, and then a space.';
      cursor.report(faults.fault({ start, end: targetEnd + 1 }, message));
    }
  }

  private readUnclosedInstruction(): void {
    const { cursor } = this;
    const start = cursor.at;
    const end = (cursor.at = cursor.endOf(/<\?[^<>]*>?/y));
    const text = cursor.slice(start, end);
    const spacedOpen = /^<\?\s+(?=[a-z].*\?\s*>$)/s.exec(text)?.[0];
    const spacedClose = /\?\s+>$/.exec(text)?.[0];
    if (spacedOpen) return cursor.report(faults.straySpace({ start, end: start + spacedOpen.length }, spacedOpen));
    if (spacedClose) return cursor.report(faults.straySpace({ start: end - spacedClose.length, end }, spacedClose));
    const repair = /[^?]>$/.test(text) ? faults.byGuess('End it with "?>"', insert(end - 1, '?')) : undefined;
    const message = 'This processing instruction is not finished. Write it as <?name … ?>.';
    cursor.report(faults.fault({ start, end: cursor.beforeSpace(end, start) }, message, repair));
  }

  /** Moves past the section and gives the offset of its closing mark, if it has one. */
  private skipSection(opening: string, closing: string, what: string): number | undefined {
    const { cursor } = this;
    const span = { start: cursor.at, end: cursor.at + opening.length };
    const close = cursor.find(closing, span.end);
    cursor.at = Math.min(close + closing.length, cursor.end);
    if (close < cursor.end) return close;
    this.swallowedRest = true;
    const message = `This ${what} is never closed, so it takes in the rest of the file. End it with ${closing}.`;
    const repair = faults.byGuess(`Close the ${what}`, insert(cursor.endOf(/[^<\r\n]*/y, span.end), closing));
    cursor.reportDamage(faults.fault(span, message, repair));
    return undefined;
  }

  private checkReference(start: number): void {
    const { cursor } = this;
    const span = { start, end: cursor.endOf(REFERENCE, start) };
    if (span.end === start) return cursor.report(faults.bareAmpersand(start));
    const name = cursor.slice(start + 1, span.end - 1);
    if (resolveReference(name)) return;
    if (name.startsWith('#')) cursor.report(faults.illegalCharacter(span, `The character &${name.slice(0, 12)};`));
    else if (!this.hasEntities) cursor.report(faults.undefinedEntity(span, name));
  }
}
