/** Works out the constants in a project's code, across its files. Nothing is run: what needs a run is `unknown`. */
import type * as Babel from '@babel/types';
import type { Uri } from '../../../../base/uri';
import type { SourceFiles } from '../source-files';
import type { ImportResolver } from './imports';
import { changesIn, codeIn, codeOfFile, exportsOf, lookUp, scopeInside } from './scope';
import { isFunction, nameOf } from './syntax';
import { isAbsent, isTruthy, literal, stringOf, unknown } from './values';
import type { Binding, Code, Lazy, Primitive, Properties, Value } from './values';

/** Ends a cycle of definitions. A tree of 500 routes takes about a twentieth of it. */
const MAX_STEPS = 300_000;

/** A sitemap is of the production build. */
const GLOBALS = new Map<string, Primitive>([
  ['undefined', undefined],
  ['process.env.NODE_ENV', 'production'],
  ['import.meta.env.MODE', 'production'],
  ['import.meta.env.PROD', true],
  ['import.meta.env.DEV', false],
]);

const PARTS_OF_OBJECT = new Map<string, (key: Value, value: Lazy) => Lazy>([
  ['Object.keys', (key) => key],
  ['Object.values', (_, value) => value],
  ['Object.entries', (key, value) => ({ kind: 'array', code: key.code, items: [key, value] })],
]);

export class Evaluator {
  private steps = 0;

  constructor(
    readonly files: SourceFiles,
    readonly resolveImport: ImportResolver,
  ) {}

  async evaluate(lazy: Lazy): Promise<Value> {
    if ('kind' in lazy) return lazy;
    // The wait empties the stack, which a cycle would overflow.
    return (await Promise.resolve(++this.steps)) > MAX_STEPS ? unknown(lazy) : this.valueOf(lazy);
  }

  /** Follows properties, items or exports. */
  async get(lazy: Lazy, ...path: readonly string[]): Promise<Value> {
    let value = await this.evaluate(lazy);
    for (const key of path) value = await this.member(value, key);
    return value;
  }

  async string(lazy: Lazy, ...path: readonly string[]): Promise<string | undefined> {
    return stringOf(await this.get(lazy, ...path));
  }

  /** All that a list may hold, with nested lists and both sides of each condition. Anything else is a list of one. */
  async items(lazy: Lazy, ...path: readonly string[]): Promise<Value[]> {
    const value = await this.get(lazy, ...path);
    if (value.kind !== 'array' && value.kind !== 'either') return isTruthy(value) === false ? [] : [value];
    const items: Value[] = [];
    for (const item of value.kind === 'array' ? value.items : value.options) items.push(...(await this.items(item)));
    return items;
  }

  /** Those of the `items` that stand under a condition. */
  async conditionalItems(lazy: Lazy): Promise<Value[]> {
    const value = await this.evaluate(lazy);
    if (value.kind === 'either') return this.items(value);
    const items: Value[] = [];
    for (const item of value.kind === 'array' ? value.items : []) items.push(...(await this.conditionalItems(item)));
    return items;
  }

  /** What a file exports under a name. `undefined` if it has no such export. */
  async export(uri: Uri, name: string): Promise<Value | undefined> {
    const file = await this.files.parsed(uri);
    if (!('program' in file)) return { kind: 'unknown', code: emptyCode(uri), at: file };
    const { names, others } = exportsOf(file);
    const code = codeOfFile(file);
    const binding = names.get(name);
    if (binding) return this.bound(code, binding);
    for (const specifier of others) {
      const other = await this.imported(code, specifier);
      const value = other.kind === 'module' && (await this.export(other.uri, name));
      if (value) return value;
    }
    return undefined;
  }

  /** What a function returns. Any other value is its own result. */
  async result(value: Value, args: readonly Lazy[] = []): Promise<Value> {
    const { code } = value;
    if (value.kind !== 'function' || !isFunction(code.node)) return value;
    const body = { node: code.node.body, scope: scopeInside(code, args) };
    if (body.node.type !== 'BlockStatement') return this.evaluate(body);
    const options = codeIn(body, (node) => !isFunction(node)).flatMap(({ node, scope }) =>
      node.type === 'ReturnStatement' && node.argument ? { node: node.argument, scope } : [],
    );
    return options.length > 1 ? { kind: 'either', code, options } : this.evaluate(options[0] ?? unknown(code));
  }

  private async valueOf(code: Code): Promise<Value> {
    const { node, scope } = code;
    const part = (child: Babel.Node): Code => ({ node: child, scope });
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return literal(code, node.value);
      case 'NullLiteral':
        return literal(code, null);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
      case 'JSXExpressionContainer':
        return this.evaluate(part(node.expression));
      case 'AwaitExpression':
        return this.evaluate(part(node.argument));
      case 'Identifier':
      case 'JSXIdentifier':
        return this.variable(code, node.name);
      case 'MetaProperty':
        return external(code, '', 'import.meta');
      case 'MemberExpression':
      case 'OptionalMemberExpression':
      case 'JSXMemberExpression': {
        const key = await this.keyOf(part(node.property), 'computed' in node && node.computed);
        return key === undefined ? unknown(code) : this.get(part(node.object), key);
      }
      case 'TemplateLiteral': {
        const texts = node.quasis.map(({ value }) => literal(code, value.cooked));
        const parts = texts.flatMap((text, i) => [text, ...node.expressions.slice(i, i + 1).map(part)]);
        return this.joined(code, parts);
      }
      case 'BinaryExpression':
        return this.binary(code, node.operator, part(node.left), part(node.right));
      case 'UnaryExpression': {
        const isTrue = node.operator === '!' ? isTruthy(await this.evaluate(part(node.argument))) : undefined;
        return isTrue === undefined ? unknown(code) : literal(code, !isTrue);
      }
      case 'LogicalExpression':
        return this.logical(code, node.operator, await this.evaluate(part(node.left)), part(node.right));
      case 'ConditionalExpression': {
        const isTrue = isTruthy(await this.evaluate(part(node.test)));
        const [yes, no] = [part(node.consequent), part(node.alternate)];
        return isTrue === undefined ? { kind: 'either', code, options: [yes, no] } : this.evaluate(isTrue ? yes : no);
      }
      case 'ArrayExpression':
        return this.array(code, node.elements);
      case 'ObjectExpression':
        return { kind: 'object', code, ...(await this.properties(code, node.properties)) };
      case 'TSEnumDeclaration':
        return { kind: 'object', code, ...(await this.properties(code, node.members)) };
      case 'JSXElement':
      case 'JSXFragment':
        return this.element(code, node);
      case 'ImportExpression':
        return this.imported(code, await this.string(part(node.source)));
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression':
        return this.call(code, part(node.callee), node.arguments.map(part));
      default:
        return isFunction(node) || node.type.startsWith('Class') ? { kind: 'function', code } : unknown(code);
    }
  }

  private async variable(code: Code, name: string): Promise<Value> {
    const binding = lookUp(code.scope, name);
    if (!binding) return external(code, '', name);
    const value = await this.bound(code, binding);
    if (value.kind !== 'literal' && value.kind !== 'array' && value.kind !== 'object') return value;
    const changes = changesIn(code.scope.file);
    const changeOf = (key: string): Value | undefined => {
      const node = changes.get(key);
      return node && unknown({ node, scope: code.scope });
    };
    const change = changeOf(name);
    if (change) return value.kind === 'array' ? { ...value, items: [...value.items, change] } : change;
    const changed = [...changes.keys()].filter((key) => key.startsWith(`${name}.`));
    if (value.kind !== 'object' || changed.length === 0) return value;
    const properties = new Map(value.properties);
    for (const key of changed) properties.set(key.slice(name.length + 1), changeOf(key) ?? unknown(code));
    return { ...value, properties };
  }

  private async bound(code: Code, { source, path }: Binding): Promise<Value> {
    if (source === undefined) return unknown(code);
    return this.get(typeof source === 'string' ? await this.imported(code, source) : source, ...path);
  }

  private async imported(code: Code, specifier: string | undefined): Promise<Value> {
    if (specifier === undefined || ++this.steps > MAX_STEPS) return unknown(code);
    const uri = await this.resolveImport(specifier, code.scope.file.uri);
    if (uri) return { kind: 'module', code, uri };
    return specifier.startsWith('.') ? unknown(code) : external(code, specifier, '');
  }

  private async member(value: Value, key: string): Promise<Value> {
    const { code } = value;
    switch (value.kind) {
      case 'object':
      case 'element':
        return this.evaluate(value.properties.get(key) ?? (value.isOpen ? unknown(code) : literal(code, undefined)));
      case 'array':
        return this.evaluate(value.items[Number(key)] ?? unknown(code));
      case 'module':
        return (await this.export(value.uri, key)) ?? unknown(code);
      case 'external':
        return external(code, value.from, value.name && value.name !== 'default' ? `${value.name}.${key}` : key);
      case 'either':
        return { ...value, options: await Promise.all(value.options.map((option) => this.get(option, key))) };
      default:
        return isAbsent(value) || value.kind === 'unknown' ? value : unknown(code);
    }
  }

  private async call(code: Code, callee: Code, args: readonly Code[]): Promise<Value> {
    const { node, scope } = callee;
    const [first = unknown(code)] = args;
    if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') {
      const result = await this.method(code, await this.evaluate({ node: node.object, scope }), nameOf(node), args);
      if (result) return result;
    }
    const value = await this.evaluate(callee);
    if (value.kind === 'function' && isFunction(value.code.node)) return this.result(value, args);
    const global = value.kind === 'external' && value.from === '' ? value.name : undefined;
    if (global === 'require') return this.imported(code, await this.string(first));
    if (global === 'Object.freeze' || global === 'Promise.resolve') return this.evaluate(first);
    const partOf = PARTS_OF_OBJECT.get(global ?? '');
    const object = partOf && (await this.evaluate(first));
    if (object?.kind === 'object' && !object.isOpen) {
      const items = Array.from(object.properties, ([key, item]) => partOf?.(literal(code, key), item) ?? item);
      return { kind: 'array', code, items };
    }
    return { kind: 'call', code, callee: value, args };
  }

  private async method(code: Code, of: Value, name: string, args: readonly Code[]): Promise<Value | undefined> {
    const callback = (): Promise<Value> => this.evaluate(args[0] ?? unknown(code));
    if (name === 'then' && of.kind === 'module') return this.result(await callback(), [of]);
    const text = stringOf(of);
    if (text !== undefined)
      return stringMethod(code, text, name, await Promise.all(args.map((each) => this.evaluate(each))));
    if (of.kind !== 'array') return undefined;
    if (name === 'concat') return { ...of, items: [...of.items, ...args] };
    if (!['map', 'flatMap', 'filter'].includes(name)) return undefined;
    const apply = await callback();
    const items: Lazy[] = [];
    for (const item of of.items) {
      const result = apply.kind === 'function' ? await this.result(apply, [item]) : unknown(code);
      const isKept = apply.kind === 'external' && apply.name === 'Boolean' ? true : isTruthy(result);
      if (name !== 'filter') items.push(result);
      else if (isKept !== false) items.push(isKept ? item : { kind: 'either', code, options: [item] });
    }
    return { kind: 'array', code, items };
  }

  private async binary(code: Code, operator: string, left: Code, right: Code): Promise<Value> {
    if (operator === '+') return this.joined(code, [left, right]);
    const [a, b] = [await this.evaluate(left), await this.evaluate(right)];
    if (!/^[=!]==?$/.test(operator) || a.kind !== 'literal' || b.kind !== 'literal') return unknown(code);
    const isSame = a.value === b.value || (operator.length === 2 && isAbsent(a) && isAbsent(b));
    return literal(code, isSame === operator.startsWith('='));
  }

  private async logical(code: Code, operator: string, left: Value, right: Code): Promise<Value> {
    const isTrue = isTruthy(left);
    if (isTrue === undefined) return { kind: 'either', code, options: operator === '&&' ? [right] : [left, right] };
    const takesRight = operator === '??' ? isAbsent(left) : isTrue === (operator === '&&');
    return takesRight ? this.evaluate(right) : left;
  }

  private async joined(code: Code, parts: readonly Lazy[]): Promise<Value> {
    let text = '';
    for (const part of parts) {
      const piece = await this.string(part);
      if (piece === undefined) return unknown(code);
      text += piece;
    }
    return literal(code, text);
  }

  private async array(code: Code, nodes: readonly (Babel.Node | null)[]): Promise<Value> {
    let items: Lazy[] = [];
    for (const node of nodes) {
      if (node?.type === 'SpreadElement') {
        const spread = await this.evaluate({ node: node.argument, scope: code.scope });
        items = items.concat(spread.kind === 'array' ? spread.items : spread);
      } else if (node) items.push({ node, scope: code.scope });
    }
    return { kind: 'array', code, items };
  }

  private async element(code: Code, node: Babel.JSXElement | Babel.JSXFragment): Promise<Value> {
    const tag = node.type === 'JSXElement' ? node.openingElement : undefined;
    const { properties, isOpen } = await this.properties(code, tag?.attributes ?? []);
    const children = node.children.filter(
      (child) => child.type !== 'JSXText' && !('expression' in child && child.expression.type === 'JSXEmptyExpression'),
    );
    if (children.length > 0) properties.set('children', await this.array(code, children));
    return { kind: 'element', code, type: tag && { node: tag.name, scope: code.scope }, properties, isOpen };
  }

  private async properties(
    { scope }: Code,
    nodes: readonly Babel.Node[],
  ): Promise<Properties & { properties: Map<string, Lazy> }> {
    const properties = new Map<string, Lazy>();
    let isOpen = false;
    for (const node of nodes) {
      const code = { node, scope };
      if (node.type === 'JSXAttribute') {
        properties.set(nameOf(node.name), node.value ? { node: node.value, scope } : literal(code, true));
      } else if (node.type === 'TSEnumMember') {
        properties.set(nameOf(node.id), node.initializer ? { node: node.initializer, scope } : unknown(code));
      } else if (node.type === 'ObjectProperty' || node.type === 'ObjectMethod') {
        const key = await this.keyOf({ node: node.key, scope }, node.computed);
        if (key === undefined) isOpen = true;
        else properties.set(key, 'value' in node ? { node: node.value, scope } : code);
      } else if (node.type === 'SpreadElement' || node.type === 'JSXSpreadAttribute') {
        const spread = await this.evaluate({ node: node.argument, scope });
        for (const option of await this.items(spread)) {
          isOpen ||= option.kind !== 'object' || option.isOpen;
          for (const [key, value] of option.kind === 'object' ? option.properties : []) {
            const options = [value, properties.get(key) ?? literal(code, undefined)];
            properties.set(key, option === spread ? value : { kind: 'either', code, options });
          }
        }
      }
    }
    return { properties, isOpen };
  }

  private async keyOf(code: Code, isComputed: boolean): Promise<string | undefined> {
    if (!isComputed) return nameOf(code.node);
    const key = await this.evaluate(code);
    return key.kind === 'literal' ? String(key.value) : undefined;
  }
}

function external(code: Code, from: string, name: string): Value {
  return from === '' && GLOBALS.has(name) ? literal(code, GLOBALS.get(name)) : { kind: 'external', code, from, name };
}

/** The ways in which apps take the slash off a path that they share with their links. */
function stringMethod(code: Code, text: string, name: string, [first, second]: readonly Value[]): Value {
  const start = first?.kind === 'literal' ? first.value : undefined;
  if (/^(?:slice|substring)$/.test(name) && typeof start === 'number' && !second)
    return literal(code, text.slice(start));
  const isFirstSlash = first?.code.node.type === 'RegExpLiteral' && first.code.node.pattern === String.raw`^\/`;
  const [found, replacement] = [isFirstSlash ? /^\// : start, second && stringOf(second)];
  const canReplace =
    name === 'replace' && replacement !== undefined && (typeof found === 'string' || found instanceof RegExp);
  return canReplace ? literal(code, text.replace(found, replacement)) : unknown(code);
}

/** Stands for a file that does not parse. */
function emptyCode(uri: Uri): Code {
  return codeOfFile({ uri, text: '', program: { type: 'Program', body: [], directives: [], sourceType: 'module' } });
}
