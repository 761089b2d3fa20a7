/** Finds what the source of a single-page app says to its router: the routes that it hands over, and how URLs are spelt. */
import type { CallExpression, JSXElement, NewExpression, Node } from '@babel/types';
import { lineNumberAt } from '../../../base/strings';
import type { Uri } from '../../../base/uri';
import type { Evaluator } from './code/evaluator';
import { codeIn, codeOfFile, lookUp } from './code/scope';
import { nameOf, textOf, type ParsedFile } from './code/syntax';
import { codeOf, isAbsent, stringOf, whereIs, type Code, type Lazy } from './code/values';
import { packageOf } from './config';
import { unknownRoute, unreadRoutes, type Route } from './route';

/** A file that has none of these words is not parsed. */
const MENTIONS_ROUTER =
  /<\w*Routes?[\s>]|(?:Browser|Hash)(?:Router|History|Location)|useRoutes|renderRoutes|basename=|createRouter|new (?:Vue)?Router\b|SSG\(|addRoute|RouterModule\.for|provideRouter|resetConfig|\.config\.(?:push|unshift|splice)|provide: (?:ROUTES|UrlSerializer)|bootstrap:/;
const TAKES_ROUTES = /^(?!wrap)\w*create(?:Browser|Hash)Router$|^(?:useRoutes|provideRouter|RouterModule\.forRoot)$/i;
const TAKES_OPTIONS = /^(?:createRouter|VueRouter|Vite\w*SSG)$/;
/** With these an app changes its routes, or how they are matched, while it runs. */
const CHANGES_ROUTES = /^(?:addRoutes?|resetConfig|\w*patchRoutesOnNavigation|UrlSerializer|LocalizeRouterModule)$/;
const HASH_HISTORY =
  /^(?:HashRouter|create(?:HashRouter|WebHashHistory|HashHistory)|withHashLocation|HashLocationStrategy)$/;
const PATH_HISTORY = /^(?:BrowserRouter|create(?:BrowserRouter|WebHistory|BrowserHistory))$/;
const LOOKS_AT_URL = /pathname(\s*===?\s*|\.startsWith\()['"](\/[\w/-]+)/g;

export class RouterUses {
  /** The lists of routes that a router is given. */
  readonly trees: Code[] = [];
  /** Routes that count only if a tree takes them in. */
  readonly parts: Code[] = [];
  readonly unknown: Route[] = [];
  /** Whether routes follow a `#`, or are the URL's path. An app that may be either has both. */
  readonly histories = new Set<'hash' | 'path'>();
  /** The path that the router puts before each route, where it is a literal. */
  basename: string | undefined;

  private constructor(private readonly evaluator: Evaluator) {}

  static async in(uris: readonly Uri[], evaluator: Evaluator): Promise<RouterUses> {
    const uses = new RouterUses(evaluator);
    for (const [uri, mentionsIt] of await evaluator.files.readAll(uris, mentionsRouter)) {
      const file = mentionsIt && (await evaluator.files.parsed(uri));
      if (file && 'program' in file) await uses.addFile(file);
      else if (file) uses.unknown.push(unreadRoutes(file, 'has a syntax error'));
    }
    return uses;
  }

  private async addFile(file: ParsedFile): Promise<void> {
    for (const code of codeIn(codeOfFile(file), ({ type }) => type !== 'ImportDeclaration')) {
      const { node } = code;
      if (node.type === 'Identifier' || node.type === 'JSXIdentifier') this.addName(code);
      else if (node.type === 'JSXElement') await this.addElement(code, node);
      else if (node.type === 'CallExpression' || node.type === 'NewExpression') await this.addCall(code, node);
      else if (isRootModule(file, node)) this.trees.unshift(code);
    }
    // An app may look at the URL itself, before it asks its router.
    for (const { 1: test = '', 2: path = '', index } of file.text.matchAll(LOOKS_AT_URL)) {
      const at = { uri: file.uri, line: lineNumberAt(file.text, index) - 1 };
      this.unknown.push(unknownRoute(test.includes('=') ? path : `${path}*`, at, 'looks for it in the URL'));
    }
  }

  private addName(code: Code): void {
    const name = importedName(code);
    if (HASH_HISTORY.test(name)) this.histories.add('hash');
    if (PATH_HISTORY.test(name)) this.histories.add('path');
    // An app may have its own things by these names.
    const from = lookUp(code.scope, name)?.source;
    const isRoutersOwn = (name === 'ROUTES' && from === '@angular/router') || from === 'react-router-config';
    if (CHANGES_ROUTES.test(name) || isRoutersOwn) this.unknown.push(unreadRoutes(whereIs(code)));
  }

  private async addElement(code: Code, node: JSXElement): Promise<void> {
    const tag = { node: node.openingElement.name, scope: code.scope };
    const name = importedName(tag);
    const hasPath = node.openingElement.attributes.some((each) => 'name' in each && nameOf(each.name) === 'path');
    // Many libraries of controls have a `Switch` too, and `SentryRoutes` or `AnimatedRoutes` may stand for `Routes`.
    const isTree =
      name === 'Switch'
        ? packageOf(await this.evaluator.evaluate(tag)).includes('router')
        : name === 'Routes' || (/Routes$|RouterOutlet$/.test(name) && /<Route\b/.test(textOf(code.scope.file, node)));
    if (isTree && node.children.length > 0) this.trees.push(code);
    else if (name.endsWith('Route') && hasPath) this.parts.push(code);
    else if (name.endsWith('Router')) await this.addBasename(code, 'basename');
  }

  private async addCall(code: Code, node: CallExpression | NewExpression): Promise<void> {
    const { scope } = code;
    const name = importedName({ node: node.callee, scope });
    const [first, second] = node.arguments.map((argument) => ({ node: argument, scope }));
    if (!first) return;
    if (name === 'RouterModule.forChild') this.parts.push(first);
    else if (name === 'createWebHistory') await this.addBasename(first);
    else if (/\.config\.(?:push|unshift|splice)$/.test(textOf(scope.file, node.callee)))
      this.unknown.push(unreadRoutes(whereIs(code)));
    else if (TAKES_ROUTES.test(name)) {
      this.trees.push(first);
      if (second && name !== 'provideRouter') await this.addOptions(second, name);
    } else if (TAKES_OPTIONS.test(name)) {
      const options = await this.evaluator.evaluate(name === 'ViteSSG' && second ? second : first);
      const routes = options.kind === 'object' && options.properties.get('routes');
      if (routes) this.trees.push(codeOf(routes));
      else this.unknown.push(unreadRoutes(whereIs(code)));
      await this.addOptions(options, name);
    }
  }

  private async addOptions(written: Lazy, maker: string): Promise<void> {
    const options = await this.evaluator.evaluate(written);
    if (options.kind !== 'object') return;
    for (const key of ['basename', 'base']) if (options.properties.has(key)) await this.addBasename(options, key);
    const [useHash, mode] = [await this.evaluator.get(options, 'useHash'), await this.evaluator.get(options, 'mode')];
    const isHashByDefault = maker === 'VueRouter' && mode.kind === 'literal' && mode.value !== 'history';
    if (isHashByDefault || (useHash.kind === 'literal' && useHash.value)) this.histories.add('hash');
  }

  /** One from the environment is the bundler's base. Any other that is computed may hold a language. */
  private async addBasename(from: Lazy, ...path: readonly string[]): Promise<void> {
    const value = await this.evaluator.get(from, ...path);
    this.basename ??= stringOf(value);
    const isFromEnvironment =
      /\benv\b/.test(textOf(value.code.scope.file, value.code.node)) || value.kind === 'external';
    if (!isAbsent(value) && value.kind !== 'literal' && !isFromEnvironment)
      this.unknown.push(unreadRoutes(whereIs(value), 'computes the path that its routes lie below'));
  }
}

function mentionsRouter(text = ''): boolean {
  return MENTIONS_ROUTER.test(text);
}

/** The Angular module that starts the app. */
function isRootModule(file: ParsedFile, node: Node): boolean {
  return node.type === 'ClassDeclaration' && !!node.decorators?.some((each) => /\bbootstrap:/.test(textOf(file, each)));
}

/** `HashRouter` for the `Router` of `import { HashRouter as Router }`. */
function importedName({ node, scope }: Code): string {
  if (node.type === 'MemberExpression' && nameOf(node.object) === 'RouterModule') return `RouterModule.${nameOf(node)}`;
  const name = nameOf(node);
  const binding = node.type.endsWith('Identifier') ? lookUp(scope, name) : undefined;
  if (typeof binding?.source !== 'string') return name;
  const [imported = name] = binding.path;
  return imported !== 'default' ? imported : binding.source === 'vue-router' ? 'VueRouter' : name;
}
