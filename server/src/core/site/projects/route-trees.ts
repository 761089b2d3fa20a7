/** Routes that are code: the one reader of the trees of React Router, Vue Router and Angular, as objects or as elements. */
import type { Node } from '@babel/types';
import type { Uri } from '../../../base/uri';
import type { Evaluator } from './code/evaluator';
import { specifiersIn } from './code/imports';
import { isFunction, nameOf } from './code/syntax';
import {
  codeOf,
  contains,
  isAbsent,
  isTruthy,
  stringOf,
  whereIs,
  type Code,
  type Lazy,
  type Value,
} from './code/values';
import { withLayouts, type PageCode } from './page-code';
import { SIGNS_IN } from './privacy';
import { EVERY_PATH, joinPaths, redirectRoute, unknownRoute, unreadRoutes, type Route } from './route';
import { RouteDefinition, type Written, type WrittenRedirect } from './route-definition';

/** `react-5` stands for the versions before 6, where a route's children are its page, and its path is a prefix. */
export type Router = 'react' | 'react-5' | 'vue' | 'angular';

/** What a route gets from those around it. */
interface Parent {
  readonly path: string;
  /** Where a path that begins with a slash begins. */
  readonly base: string;
  readonly layouts: readonly PageCode[];
  readonly isConditional: boolean;
  readonly ancestors: readonly Node[];
}

const TOP: Parent = { path: '/', base: '/', layouts: [], isConditional: false, ancestors: [] };
/** `*`, `**` or `:rest(.*)*` at the end of a path. */
const CATCH_ALL = /\/(?:\*\*?|:\w+(?:\(\.[*+]\)[*+?]?|\*))$/;
/** Functions of the routers that take routes and give the same routes. */
const PASSES_ROUTES_ON = /^createRoutesFrom|^RouterModule\./;

export class TreeReader {
  /** Everything that was read as a part of some tree, and so is no tree of its own. */
  readonly nested = new Set<Node>();
  private readonly homePages = new Set<string>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly router: Router,
    /** All the trees of the app, as a React component may show one below its own route. */
    private readonly trees: readonly Code[],
  ) {}

  /** `routes` is a route, or anything that holds some: a list, a fragment, a function that loads them, a module. */
  async read(routes: Lazy, parent = TOP): Promise<Route[]> {
    const { evaluator } = this;
    const value = await evaluator.evaluate(routes);
    if (isTruthy(value) === false) return [];
    if (value.kind === 'array') return this.readAll(value.items, parent);
    if (value.kind === 'either') return this.readAll(value.options, { ...parent, isConditional: true });
    if (value.kind === 'module') return this.read(await evaluator.get(value, 'default'), parent);

    const { node } = value.code;
    if (parent.ancestors.includes(node)) return [this.unread(value, parent)];
    if (parent.ancestors.length > 0) this.nested.add(node);
    const inside = { ...parent, ancestors: [...parent.ancestors, node] };
    if (value.kind === 'object' || (value.kind === 'element' && isRouteElement(value)))
      return this.route(value, inside);
    if (value.kind === 'element') return this.read(await evaluator.get(value, 'children'), inside);
    if (value.kind === 'function')
      return isFunction(node) ? this.read(await evaluator.result(value), inside) : this.angularModule(value, inside);
    const [given] = value.kind === 'call' && PASSES_ROUTES_ON.test(calleeOf(value)) ? value.args : [];
    if (!given) return [this.unread(value, parent)];
    this.nested.add(given.node);
    return this.read(given, inside);
  }

  private async readAll(lists: readonly Lazy[], parent: Parent): Promise<Route[]> {
    const routes: Route[][] = [];
    for (const list of lists) routes.push(await this.read(list, parent));
    return routes.flat();
  }

  private async route(written: Written, parent: Parent): Promise<Route[]> {
    const isOld = this.router === 'react-5';
    const definition = await RouteDefinition.of(this.evaluator, written, isOld);
    // A named outlet of Angular's has no URL of its own, and a matcher is a function of the URL.
    if (definition.has('outlet')) return [];
    if (definition.has('matcher')) return [this.unread(written, parent)];
    const path = await definition.get(definition.has('from') ? 'from' : 'path');
    if (isTruthy(path) === false) return this.routeAt(isOld ? EVERY_PATH : parent.path, definition, parent);
    const routes: Route[] = [];
    for (const each of await this.evaluator.items(path)) {
      const own = stringOf(each);
      if (own === undefined) routes.push(this.unread('at' in each ? each : written, parent));
      else routes.push(...(await this.routeAt(pathBelow(parent, own), definition, parent)));
    }
    return routes;
  }

  private async routeAt(path: string, definition: RouteDefinition, parent: Parent): Promise<Route[]> {
    const folder = joinPaths(path.replace(CATCH_ALL, ''));
    const children = await this.childrenOf(definition);
    const shown = await this.treesShownBy(definition, folder !== path, parent);
    if (children.length === 0 && shown.length === 0) return this.leaf(path, definition, parent);

    const layouts = [...(await definition.layouts(true)), ...parent.layouts];
    const inside = { ...parent, path: folder, layouts };
    const redirect = folder === path && !definition.has('loader') && (await definition.redirect());
    return [
      ...(redirect ? [redirectAt(path, redirect, definition, parent)] : []),
      ...(await this.readAll(children, inside)),
      ...(await this.readAll(shown, { ...inside, base: this.router === 'react' ? folder : '/' })),
      ...(definition.views.length > 0 ? [unknownRoute(folder, definition.at, 'shows only a layout there')] : []),
    ];
  }

  private async leaf(path: string, definition: RouteDefinition, parent: Parent): Promise<Route[]> {
    const { at, page } = definition;
    // React Router 6 matches a route with no path only through its children.
    if (this.router === 'react' && !definition.has('path') && !definition.has('index')) return [];
    const folder = joinPaths(path.replace(CATCH_ALL, ''));
    const redirect = await definition.redirect();
    if (folder !== path && (redirect ? redirect.isFixed : await definition.isDeadEnd(this.homePages))) return [];
    const others = await this.otherPathsOf(path, definition, parent);
    if (redirect) return [redirectAt(path, redirect, definition, parent), ...others];
    if (path === '/' && page) this.homePages.add(page.name);

    const layouts = [...(await definition.layouts(false)), ...parent.layouts];
    const facts = withLayouts(await definition.sourceOf(page), layouts);
    const route = { ...facts, path, at, file: page?.file };
    if (parent.isConditional) route.privateBecause ??= 'is a route only under a condition';
    if (await definition.turnsVisitorsAway()) route.privateBecause ??= SIGNS_IN;
    // An app's home page is the one that those who are not signed in see.
    if (path === '/') route.privateBecause = undefined;
    return [
      route,
      ...(folder !== path && folder !== '/' && this.router === 'react' ? [{ ...route, path: folder }] : []),
      ...others,
    ];
  }

  private async childrenOf(definition: RouteDefinition): Promise<Value[]> {
    const lists =
      this.router === 'react-5' ? [] : [await definition.get('children'), await definition.get('loadChildren')];
    return lists.filter((list) => !isAbsent(list) && (list.kind !== 'array' || list.items.length > 0));
  }

  /** Its aliases. Without `exact` in React Router 5, or `pathMatch` on Angular's redirect, also all below its path. */
  private async otherPathsOf(path: string, definition: RouteDefinition, parent: Parent): Promise<Route[]> {
    const aliases = (await this.evaluator.items(await definition.get('alias'))).map(stringOf);
    const isPrefix =
      this.router === 'react-5'
        ? isTruthy(await definition.get('exact')) !== true
        : definition.has('redirectTo') && !definition.has('pathMatch');
    const paths = [
      ...aliases.map((alias = EVERY_PATH) => pathBelow(parent, alias)),
      ...(isPrefix && path !== '/' ? [`${path}/:rest+`] : []),
    ];
    return paths.map((each) => unknownRoute(each, definition.at, 'has a route that matches it too'));
  }

  /** The `<Routes>` in a route's element or in a component that it shows, and for a catch-all in what that imports. */
  private async treesShownBy(
    { views, components }: RouteDefinition,
    isCatchAll: boolean,
    parent: Parent,
  ): Promise<Code[]> {
    if (!this.router.startsWith('react')) return [];
    const places = [...views.map(codeOf), ...components.flatMap(({ declaration }) => declaration ?? [])];
    const own = components.flatMap(({ file }) => file ?? []);
    const files = [...own, ...(await Promise.all(isCatchAll ? own.map((file) => this.importsOf(file)) : [])).flat()];
    const inside = this.trees.filter(
      (tree) =>
        !parent.ancestors.includes(tree.node) &&
        (files.includes(tree.scope.file.uri) || places.some((place) => contains(place, tree))),
    );
    const outermost = inside.filter((tree) => !inside.some((other) => other !== tree && contains(other, tree)));
    for (const { node } of outermost) this.nested.add(node);
    return outermost;
  }

  private async importsOf(uri: Uri): Promise<(Uri | undefined)[]> {
    const specifiers = await this.evaluator.files.read(uri, specifiersIn);
    return Promise.all(specifiers.map((each) => this.evaluator.resolveImport(each, uri)));
  }

  /** It has the routes of the modules that it imports. */
  private async angularModule({ code: { node, scope } }: Value, parent: Parent): Promise<Route[]> {
    const [options] = ('decorators' in node ? (node.decorators ?? []) : []).flatMap(({ expression }) =>
      expression.type === 'CallExpression' && nameOf(expression.callee) === 'NgModule' ? expression.arguments : [],
    );
    const imports = options ? await this.evaluator.items({ node: options, scope }, 'imports') : [];
    const mayHaveRoutes = (each: Value): boolean =>
      each.kind === 'call' ? PASSES_ROUTES_ON.test(calleeOf(each)) : each.kind === 'function' || 'at' in each;
    return this.readAll(imports.filter(mayHaveRoutes), parent);
  }

  /** Only React Router 6 and Angular keep a child below its parent's path. */
  private unread(value: Value, parent: Parent): Route {
    const folder = this.router === 'react' || this.router === 'angular' ? parent.path : '';
    return unreadRoutes(whereIs(value), undefined, folder);
  }
}

function isRouteElement({ type, properties }: Extract<Value, { kind: 'element' }>): boolean {
  return /Route$|^Redirect$/.test(nameOf(type?.node)) || properties.has('path');
}

function calleeOf({ callee }: Extract<Value, { kind: 'call' }>): string {
  return callee.kind === 'external' ? callee.name : '';
}

function pathBelow({ path, base }: Parent, own: string): string {
  return joinPaths(own.startsWith('/') ? base : path, own);
}

function redirectAt(
  path: string,
  { to, isFromParent }: WrittenRedirect,
  { at }: RouteDefinition,
  parent: Parent,
): Route {
  if (to === undefined || parent.isConditional) return redirectRoute(path, at, undefined);
  if (/^(?:\/|\w+:\/\/)/.test(to)) return redirectRoute(path, at, to);
  const segments = (isFromParent ? parent.path : path).split('/');
  for (const each of to.split('/')) {
    if (each === '..') segments.pop();
    else if (each !== '.') segments.push(each);
  }
  return redirectRoute(path, at, joinPaths(...segments));
}
