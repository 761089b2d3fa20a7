/** What the names in a file stand for. */
import type { Node, Statement } from '@babel/types';
import { memoised } from '../../../../base/memo';
import { childrenOf, isFunction, nameOf, nodesIn, type ParsedFile } from './syntax';
import type { Binding, Code, Lazy, Scope } from './values';

interface Exports {
  readonly names: ReadonlyMap<string, Binding>;
  /** The modules of `export * from`. */
  readonly others: readonly string[];
}

const CHANGING_METHODS = new Set(['push', 'unshift', 'splice']);

export const scopeOfFile = memoised((file: ParsedFile): Scope => blockScope(file.program.body, file));

export function lookUp(scope: Scope | undefined, name: string): Binding | undefined {
  return scope && (scope.names.get(name) ?? lookUp(scope.parent, name));
}

/** The scope that the children of a node are in. `values` are a function's arguments, where they are known. */
export function scopeInside({ node, scope }: Code, values: readonly Lazy[] = []): Scope {
  if (node.type === 'BlockStatement') return blockScope(node.body, scope.file, scope);
  const isLoop = node.type === 'ForOfStatement' || node.type === 'ForInStatement' || node.type === 'ForStatement';
  const variable = isLoop && ('left' in node ? node.left : node.init);
  const ofLoop = variable && variable.type === 'VariableDeclaration' ? variable.declarations.map(({ id }) => id) : [];
  const patterns: Node[] = isFunction(node) ? node.params : ofLoop;
  if (patterns.length === 0) return scope;
  const names = new Map<string, Binding>();
  patterns.forEach((pattern, index) => declare(names, pattern, { source: values[index], path: [] }));
  return { file: scope.file, names, parent: scope };
}

/** As `nodesIn`, with the scope of each node. */
export function codeIn(root: Code, enters: (node: Node) => boolean = () => true): Code[] {
  const [found, pending]: [Code[], Code[]] = [[], [root]];
  for (let code = pending.pop(); code; code = pending.pop()) {
    found.push(code);
    if (code !== root && !enters(code.node)) continue;
    const scope = scopeInside(code);
    for (const node of childrenOf(code.node).reverse()) pending.push({ node, scope });
  }
  return found;
}

export function codeOfFile(file: ParsedFile): Code {
  return { node: file.program, scope: scopeOfFile(file) };
}

export const exportsOf = memoised((file: ParsedFile): Exports => {
  const scope = scopeOfFile(file);
  const [names, others] = [new Map<string, Binding>(), [] as string[]];
  const add = (name: string, node: Node): unknown => names.set(name, { source: { node, scope }, path: [] });
  for (const statement of file.program.body) {
    if (statement.type === 'ExportDefaultDeclaration') add('default', statement.declaration);
    else if (statement.type === 'ExportAllDeclaration') others.push(statement.source.value);
    else if (statement.type === 'ExportNamedDeclaration') {
      const { declaration, specifiers, source } = statement;
      const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
      for (const each of declared) if (each && 'id' in each && each.id) add(nameOf(each.id), each.id);
      for (const each of specifiers) {
        const path = 'local' in each ? [nameOf(each.local)] : [];
        if (source) names.set(nameOf(each.exported), { source: source.value, path });
        else if ('local' in each) add(nameOf(each.exported), each.local);
      }
    } else if (statement.type === 'ExpressionStatement' && statement.expression.type === 'AssignmentExpression') {
      const { left, right } = statement.expression;
      if (left.type === 'MemberExpression' && nameOf(left) === 'exports') add('default', right);
    }
  }
  return { names, others };
});

/** Where a file changes its variables after declaring them: by `name`, or by `name.property` for just that one. */
export const changesIn = memoised((file: ParsedFile): ReadonlyMap<string, Node> => {
  const changes = new Map<string, Node>();
  for (const node of nodesIn(file.program)) {
    let target = changedBy(node);
    let property = '';
    for (; target?.type === 'MemberExpression' || target?.type === 'TSNonNullExpression';) {
      if (target.type === 'MemberExpression') property = target.computed ? '' : `.${nameOf(target)}`;
      target = target.type === 'MemberExpression' ? target.object : target.expression;
    }
    if (target?.type === 'Identifier') changes.set(target.name + property, node);
  }
  return changes;
});

function changedBy(node: Node): Node | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  if (nameOf(node.callee) === 'assign') return node.arguments[0];
  return CHANGING_METHODS.has(nameOf(node.callee)) ? node.callee.object : undefined;
}

function blockScope(statements: readonly Statement[], file: ParsedFile, parent?: Scope): Scope {
  const names = new Map<string, Binding>();
  const scope = { file, names, parent };
  for (const statement of statements) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (node?.type === 'ImportDeclaration') {
      for (const each of node.specifiers) {
        const whole = each.type === 'ImportDefaultSpecifier' ? ['default'] : [];
        const path = each.type === 'ImportSpecifier' ? [nameOf(each.imported)] : whole;
        names.set(each.local.name, { source: node.source.value, path });
      }
    } else if (node?.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations)
        declare(names, id, { source: init ? { node: init, scope } : undefined, path: [] });
    } else if (node && /^(?:Function|Class|TSEnum)Declaration$/.test(node.type) && 'id' in node) {
      names.set(nameOf(node.id), { source: { node, scope }, path: [] });
    }
  }
  return scope;
}

function declare(names: Map<string, Binding>, pattern: Node | null, { source, path }: Binding): void {
  const part = (key: string): Binding => ({ source, path: [...path, key] });
  if (pattern?.type === 'Identifier') names.set(pattern.name, { source, path });
  else if (pattern?.type === 'RestElement') declare(names, pattern.argument, { path: [] });
  else if (pattern?.type === 'AssignmentPattern') declare(names, pattern.left, { path: [] });
  else if (pattern?.type === 'ArrayPattern') pattern.elements.forEach((each, i) => declare(names, each, part(`${i}`)));
  else if (pattern?.type === 'ObjectPattern') {
    for (const each of pattern.properties) {
      if (each.type === 'RestElement') declare(names, each, { path: [] });
      else declare(names, each.value, each.computed ? { path: [] } : part(nameOf(each.key)));
    }
  }
}
