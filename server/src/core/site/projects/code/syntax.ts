/** Parses JavaScript and TypeScript, also inside a component file, and walks what it finds. */
import type { ParserPlugin } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import type { Uri } from '../../../../base/uri';
import type { LineInFile } from '../../resolution';

export interface ParsedFile {
  readonly uri: Uri;
  readonly text: string;
  readonly program: Program;
}

const SCRIPT_TAG = /(?<=<script\b(?:[^>"]|"[^"]*")*>)[^]*?(?=<\/script)/g;
const FRONT_MATTER = /(?<=^\s*---)[^]*?(?=\n---)/g;
const TYPE_FIELDS = new Set(['loc', 'extra', 'typeAnnotation', 'typeParameters', 'returnType']);

export function isScriptName(name: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(name);
}

/** Gives the line of the first syntax error, if there is one. */
export async function parseFile(uri: Uri, text: string): Promise<ParsedFile | LineInFile> {
  const { parse } = await import('@babel/parser');
  const script = scriptIn(uri, text);
  // `<T>value` is a cast in a .ts file, and an element in any other.
  const plugins: ParserPlugin[] = /\.[cm]?ts$/.test(uri) ? [] : ['jsx'];
  try {
    const { program } = parse(script, {
      sourceType: 'module',
      plugins: [...plugins, 'typescript', 'decorators-legacy'],
      // What Babel recovers from, such as a name declared twice, leaves the routes readable.
      errorRecovery: true,
      attachComment: false,
      createImportExpressions: true,
    });
    return { uri, text: script, program };
  } catch (error) {
    return { uri, line: ((error as { loc?: { line: number } }).loc?.line ?? 1) - 1 };
  }
}

/** The code of a Vue, Svelte or Astro component, on the lines where it is written. */
function scriptIn(uri: Uri, text: string): string {
  if (isScriptName(uri) || uri.endsWith('.json')) return text;
  let [script, end] = ['', 0];
  for (const { 0: code, index } of text.matchAll(uri.endsWith('.astro') ? FRONT_MATTER : SCRIPT_TAG)) {
    const isData = text.slice(text.lastIndexOf('<', index - 1), index).includes('json');
    if (isData) continue;
    script += `;${text.slice(end, index).replace(/[^\n]+/g, '')}${code}`;
    end = index + code.length;
  }
  return script;
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const [name, value] of Object.entries(node) as [string, unknown][]) {
    if (typeof value !== 'object' || TYPE_FIELDS.has(name)) continue;
    for (const child of Array.isArray(value) ? (value as unknown[]) : [value]) if (isNode(child)) children.push(child);
  }
  return children;
}

/** A node and all below it, in the order written. `enters` says which nodes to look into. */
export function nodesIn(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const [found, pending]: [Node[], Node[]] = [[], [root]];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    if (node === root || enters(node)) for (const child of childrenOf(node).reverse()) pending.push(child);
  }
  return found;
}

export function isFunction(node: Node): node is Extract<Node, { params: unknown; body: unknown; async?: unknown }> {
  return /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression|(?:Object|Class)Method)$/.test(node.type);
}

/** The last name in `a`, `a.b`, `<a.B>` or `'a'`. */
export function nameOf(node: Node | null | undefined): string {
  switch (node?.type) {
    case 'Identifier':
    case 'JSXIdentifier':
      return node.name;
    case 'StringLiteral':
      return node.value;
    case 'MemberExpression':
    case 'OptionalMemberExpression':
    case 'JSXMemberExpression':
      return nameOf(node.property);
    default:
      return '';
  }
}

/** The strings written anywhere in an expression, with the fixed parts of its templates. */
export function stringsIn(node: Node): string[] {
  return nodesIn(node).flatMap((each) =>
    each.type === 'StringLiteral' ? each.value : each.type === 'TemplateElement' ? each.value.raw || [] : [],
  );
}

export function lineOf({ uri }: ParsedFile, node: Node): LineInFile {
  return { uri, line: (node.loc?.start.line ?? 1) - 1 };
}

export function textOf({ text }: ParsedFile, { start, end }: Node): string {
  return text.slice(start ?? 0, end ?? 0);
}

function isNode(value: unknown): value is Node {
  return typeof (value as Partial<Node> | null | undefined)?.type === 'string';
}

/** A property of an object literal, or an attribute of a JSX element. */
export function propertyOf(node: Node, name: string): Node | undefined {
  const all =
    node.type === 'ObjectExpression' ? node.properties : node.type === 'JSXOpeningElement' ? node.attributes : [];
  const found = all.find((each) => nameOf('key' in each ? each.key : 'name' in each ? each.name : null) === name);
  return found && valueOf(found);
}

export function valueOf(node: Node): Node | undefined {
  if (node.type === 'ObjectProperty') return node.value;
  if (node.type !== 'JSXAttribute') return undefined;
  const { value } = node;
  return value?.type === 'JSXExpressionContainer'
    ? value.expression
    : (value ?? { type: 'BooleanLiteral', value: true });
}

export function stringAt(node: Node | undefined): string | undefined {
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

export function isTrue(node: Node | undefined): boolean {
  return node?.type === 'BooleanLiteral' && node.value;
}
