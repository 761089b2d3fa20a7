/** Which components a route shows, and the files that they are in. Those files are not parsed for it. */
import type { Node } from '@babel/types';
import type { Uri } from '../../../base/uri';
import type { Evaluator } from './code/evaluator';
import { exportsOf, lookUp, scopeOfFile } from './code/scope';
import { nameOf, nodesIn } from './code/syntax';
import { codeOf, type Binding, type Code, type Lazy, type Scope } from './code/values';

export interface Component {
  readonly name: string;
  /** It is around other components, or is given one to show. */
  readonly isWrapper: boolean;
  /** It is shown only under a condition. */
  readonly isConditional?: boolean;
  /** Where it is imported from. */
  readonly file?: Uri | undefined;
  readonly isDefaultExport?: boolean;
  /** Its declaration, if that is in the file of the route. */
  readonly declaration?: Code | undefined;
  /** The element that shows it. */
  readonly element?: Lazy | undefined;
}

type Definition = Pick<Component, 'file' | 'isDefaultExport' | 'declaration'>;

const MAX_STEPS = 8;

/** The outermost first. `view` is an element, a component, or a function that gives or imports one. */
export async function componentsOf(evaluator: Evaluator, view: Lazy, steps = 0): Promise<Component[]> {
  const code = unwrapped(codeOf(view));
  const { node, scope } = code;
  const definition = await definitionOf(evaluator, code);
  const name = nameOf(node);
  if (definition.file ?? (/^[A-Z]/.test(name) && !('kind' in view)))
    return [{ name: name || (definition.file?.split('/').pop() ?? ''), isWrapper: false, ...definition }];
  if (steps > MAX_STEPS) return [];
  const inAll = async (parts: readonly Lazy[]): Promise<Component[]> =>
    (await Promise.all(parts.map((part) => componentsOf(evaluator, part, steps + 1)))).flat();

  // `protect(<Orders />)` or `withAuth(Orders)`.
  if (node.type === 'CallExpression') {
    const inner = await inAll(node.arguments.map((argument) => ({ node: argument, scope })));
    return [{ name: nameOf(node.callee), isWrapper: inner.length > 0 }, ...inner];
  }
  const value = await evaluator.evaluate(view);
  if (value.kind === 'function') return inAll([await evaluator.result(value)]);
  if (value.kind === 'either') return (await inAll(value.options)).map((each) => ({ ...each, isConditional: true }));
  if (value.kind === 'array') return inAll(value.items);
  if (value.kind !== 'element') return [];
  const inner = await inAll(['children', 'component', 'element'].flatMap((key) => value.properties.get(key) ?? []));
  const tag = nameOf(value.type?.node);
  if (!value.type || /^[a-z]|^(?:Suspense|Fragment)$/.test(tag)) return inner;
  return [
    { name: tag, isWrapper: inner.length > 0, element: value, ...(await definitionOf(evaluator, value.type)) },
    ...inner,
  ];
}

function unwrapped({ node, scope }: Code): Code {
  return { node: node.type === 'JSXExpressionContainer' ? node.expression : node, scope };
}

async function definitionOf(evaluator: Evaluator, { node, scope }: Code): Promise<Definition> {
  const isName = node.type === 'Identifier' || node.type === 'JSXIdentifier';
  if (!isName) return node.type.startsWith('JSX') ? {} : importedBy(evaluator, node, scope);
  const binding = lookUp(scope, node.name);
  if (typeof binding?.source !== 'object') return binding ? followImport(evaluator, binding, scope) : {};
  const declaration = binding.path.length === 0 ? codeOf(binding.source) : undefined;
  const lazy = declaration && (await importedBy(evaluator, declaration.node, declaration.scope));
  return lazy?.file ? lazy : { declaration };
}

/** `() => import('./About')`, also inside `lazy(…)`. */
async function importedBy(evaluator: Evaluator, root: Node, { file }: Scope): Promise<Definition> {
  const nodes = nodesIn(root, ({ type }) => !type.startsWith('JSX'));
  const found = nodes.find((node) => node.type === 'ImportExpression');
  const uri = found && (await evaluator.resolveImport(nameOf(found.source), file.uri));
  return { file: uri, isDefaultExport: !nodes.some((node) => nameOf(node) === 'then') };
}

/** Through one `index.ts` that passes on what other files export. */
async function followImport(
  evaluator: Evaluator,
  { source, path }: Binding,
  { file }: Scope,
  isLast = false,
): Promise<Definition> {
  const uri = typeof source === 'string' ? await evaluator.resolveImport(source, file.uri) : undefined;
  const [name = ''] = path;
  const index =
    uri && !isLast && name !== 'default' && /\/index\.\w+$/.test(uri) && (await evaluator.files.parsed(uri));
  if (!index || !('program' in index)) return { file: uri, isDefaultExport: name === 'default' };
  const scope = scopeOfFile(index);
  const exported = exportsOf(index).names.get(name);
  const binding = typeof exported?.source === 'object' ? lookUp(scope, nameOf(codeOf(exported.source).node)) : exported;
  return typeof binding?.source === 'string' ? followImport(evaluator, binding, scope, true) : { file: uri };
}
