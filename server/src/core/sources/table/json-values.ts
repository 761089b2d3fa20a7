/** Cuts JSON into the items of its outer list, or JSON Lines into its values, so that a long one is never held whole. */

import type { UserError } from '../../../base/errors';
import { megabytes } from '../../../base/words';
import { rowError } from './rows';

export interface JsonValue {
  readonly line: number;
  readonly value: unknown;
  /** Whether it is an item of a list, rather than a whole document or line. */
  readonly isItem: boolean;
}

/** An object that wraps the list is one value. */
const MAX_JSON_VALUE_LENGTH = 2 ** 27;

const STRING_CONTENT = /[^"\\\n]*/y;

/** `hasLines` makes a list at the top one value, as it is on a line of JSON Lines. */
export async function* jsonValues(
  table: string,
  pieces: AsyncIterable<string>,
  hasLines: boolean,
): AsyncGenerator<JsonValue[]> {
  const splitter = new Splitter(table, hasLines);
  for await (const piece of pieces) yield splitter.take(piece);
  yield splitter.end();
}

/** It follows only strings and brackets, and leaves the rest to `JSON.parse`. */
class Splitter {
  private line = 1;
  private isInList = false;
  private isInString = false;
  private isEscaped = false;
  private depth = 0;
  /** The value that has begun: its line, and its text in earlier pieces. */
  private current: { readonly line: number; text: string } | undefined;

  constructor(
    private readonly table: string,
    private readonly hasLines: boolean,
  ) {}

  take(piece: string): JsonValue[] {
    const values: JsonValue[] = [];
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      if (this.isInString && !this.isEscaped) {
        STRING_CONTENT.lastIndex = at;
        STRING_CONTENT.test(piece);
        if ((at = STRING_CONTENT.lastIndex) === piece.length) break;
      }
      const character = piece.charAt(at);
      if (this.isInString) this.followString(character);
      else if (this.depth === 0 && this.isBetweenValues(character)) {
        values.push(...this.finish(piece.slice(start, at)));
        if (character === '[' || character === ']') this.isInList = character === '[';
      } else {
        if (!this.current) [this.current, start] = [{ line: this.line, text: '' }, at];
        if (character === '"') this.isInString = true;
        else if (character === '{' || character === '[') this.depth++;
        else if ((character === '}' || character === ']') && --this.depth <= 0) {
          values.push(...this.finish(piece.slice(start, at + 1)));
        }
      }
      if (character === '\n') this.line++;
    }
    if (this.current && (this.current.text += piece.slice(start)).length > MAX_JSON_VALUE_LENGTH) {
      const fault = `what starts here is over ${megabytes(MAX_JSON_VALUE_LENGTH)} MB`;
      throw rowError(this.table, this.current, `${fault}. Export a bare list, or JSON Lines.`);
    }
    return values;
  }

  end(): JsonValue[] {
    if (!this.isInList && !this.isInString && this.depth === 0) return this.finish('');
    const place = this.current ?? { line: this.line };
    throw rowError(this.table, place, 'the JSON ends before its brackets are closed. It may be cut short.');
  }

  private followString(character: string): void {
    if (character === '\n') throw this.invalid(this.line, 'a string is not closed');
    this.isInString = this.isEscaped || character !== '"';
    this.isEscaped = !this.isEscaped && character === '\\';
  }

  private isBetweenValues(character: string): boolean {
    if (character === '[') return !this.isInList && !this.hasLines;
    return character === ']' ? this.isInList : character === ',' || character.trim() === '';
  }

  private finish(end: string): JsonValue[] {
    if (!this.current) return [];
    const { line, text } = this.current;
    this.current = undefined;
    try {
      return [{ line, value: JSON.parse(text + end) as unknown, isItem: this.isInList }];
    } catch (error) {
      const { message } = error as SyntaxError;
      const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
      const linesIn = (text + end).slice(0, position).split('\n').length - 1;
      throw this.invalid(line + linesIn, message.replace(/(?: in JSON)? at position.*|, (?:\.{3})?".*/s, ''));
    }
  }

  private invalid(line: number, cause: string): UserError {
    return rowError(this.table, { line }, `this is not valid JSON (${cause}).`);
  }
}
