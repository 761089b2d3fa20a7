/** What an expression is known to be without running it. */
import type { Node } from '@babel/types';
import type { Uri } from '../../../../base/uri';
import type { LineInFile } from '../../resolution';

import { lineOf, type ParsedFile } from './syntax';

/** An expression, with the scope that its names are looked up in. */
export interface Code {
  readonly node: Node;
  readonly scope: Scope;
}

/** What the names in a file, a block or a function stand for. */
export interface Scope {
  readonly file: ParsedFile;
  readonly names: ReadonlyMap<string, Binding>;
  readonly parent?: Scope;
}

export interface Binding {
  /** A string names the module that it is imported from. Absent where only a run would tell, as for a parameter. */
  readonly source?: Lazy | string | undefined;
  /** The properties to take from the source, one after the other. */
  readonly path: readonly string[];
}

/** The parts of a value are evaluated only when they are asked for, so that few files are read. */
export type Lazy = Code | Value;

export type Primitive = string | number | boolean | null | undefined;

export type Value = { readonly code: Code } & (
  | { readonly kind: 'literal'; readonly value: Primitive }
  | { readonly kind: 'array'; readonly items: readonly Lazy[] }
  | ({ readonly kind: 'object' } & Properties)
  /** JSX. A fragment has no `type`. */
  | ({ readonly kind: 'element'; readonly type: Code | undefined } & Properties)
  /** A function or a class. */
  | { readonly kind: 'function' }
  | { readonly kind: 'module'; readonly uri: Uri }
  /** A global, or something from outside the project: `RouterModule.forRoot` from `@angular/router`. */
  | { readonly kind: 'external'; readonly from: string; readonly name: string }
  /** A call of a function whose code is not at hand. */
  | { readonly kind: 'call'; readonly callee: Value; readonly args: readonly Code[] }
  /** One of these, by a condition that only a run would settle. */
  | { readonly kind: 'either'; readonly options: readonly Lazy[] }
  /** `at` is the line of a syntax error, if that is the cause. */
  | { readonly kind: 'unknown'; readonly at?: LineInFile }
);

export interface Properties {
  readonly properties: ReadonlyMap<string, Lazy>;
  /** It may have more, from a spread or a computed key that cannot be read. */
  readonly isOpen: boolean;
}

export function literal(code: Code, value: Primitive): Value {
  return { kind: 'literal', code, value };
}

export function unknown(code: Code): Value {
  return { kind: 'unknown', code };
}

export function stringOf(value: Value): string | undefined {
  return value.kind === 'literal' && typeof value.value === 'string' ? value.value : undefined;
}

export function isAbsent(value: Value): boolean {
  return value.kind === 'literal' && (value.value === undefined || value.value === null);
}

/** `undefined` where only a run would tell. */
export function isTruthy(value: Value): boolean | undefined {
  if (value.kind === 'literal') return Boolean(value.value);
  return ['array', 'object', 'element', 'function', 'module'].includes(value.kind) || undefined;
}

export function codeOf(lazy: Lazy): Code {
  return 'kind' in lazy ? lazy.code : lazy;
}

export function whereIs(lazy: Lazy): LineInFile {
  const { scope, node } = codeOf(lazy);
  return ('at' in lazy ? lazy.at : undefined) ?? lineOf(scope.file, node);
}

/** Whether one expression is written inside another. */
export function contains(outer: Code, inner: Code): boolean {
  const [a, b] = [outer.node, inner.node];
  return outer.scope.file === inner.scope.file && (a.start ?? 0) <= (b.start ?? 0) && (b.end ?? 0) <= (a.end ?? 0);
}
