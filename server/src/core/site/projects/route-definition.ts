/** One route of a tree, as an object or an element: what it shows, what guards it and where it redirects. */
import { saysNoindex } from '../../pages/directives';
import type { LineInFile } from '../resolution';
import type { Evaluator } from './code/evaluator';
import { isFunction, nameOf, nodesIn, textOf } from './code/syntax';
import { codeOf, isAbsent, isTruthy, stringOf, whereIs, type Code, type Lazy, type Value } from './code/values';
import { componentsOf, type Component } from './components';
import { readPageCode, redirectBy, unconditional, type PageCode } from './page-code';
import { isGuardName, isNotFoundName, isSignInPath, sendsToSignIn, SIGNS_IN } from './privacy';

export type Written = Extract<Value, { kind: 'object' | 'element' }>;

/** Where a route redirects, as it is written. `to` is absent where it is computed. */
export interface WrittenRedirect {
  readonly to: string | undefined;
  /** A relative target starts at the route's parent, and not at the route. */
  readonly isFromParent: boolean;
  /** The target does not depend on the URL. */
  readonly isFixed: boolean;
}

const VIEWS = ['element', 'Component', 'component', 'components', 'render', 'lazy', 'loadComponent'];
const GUARDS = ['canActivate', 'canActivateChild', 'canMatch', 'canLoad', 'beforeEnter'];
/** Where Vue Router, Angular and React Router let an app keep its own facts about a route. */
const OWN_DATA = ['meta', 'data', 'handle'];
const REDIRECTING = /^(?:Navigate|Redirect)$/;
const READS_URL = /params|pathname|useLocation|useRoute|\$route|<Rout|Outlet|router\.url/i;

export class RouteDefinition {
  readonly at: LineInFile;

  private constructor(
    private readonly evaluator: Evaluator,
    private readonly written: Written,
    /** The expressions that say what it shows. */
    readonly views: readonly Lazy[],
    readonly components: readonly Component[],
  ) {
    this.at = whereIs(written);
  }

  static async of(evaluator: Evaluator, written: Written, showsChildren: boolean): Promise<RouteDefinition> {
    const views = [...VIEWS, ...(showsChildren ? ['children'] : [])].flatMap(
      (key) => written.properties.get(key) ?? [],
    );
    const components = await Promise.all(views.map((view) => componentsOf(evaluator, view)));
    return new RouteDefinition(evaluator, written, views, components.flat());
  }

  /** The component that is the page itself, inside any wrappers. */
  get page(): Component | undefined {
    return this.components.findLast(({ name, isWrapper }) => !isWrapper && !REDIRECTING.test(name));
  }

  has(key: string): boolean {
    return this.written.properties.has(key);
  }

  get(key: string): Promise<Value> {
    return this.evaluator.get(this.written, key);
  }

  /** What it says of itself and of the routes below it, the innermost first. A layout's components are all wrappers. */
  async layouts(isLayout: boolean): Promise<PageCode[]> {
    const wrappers = this.components.filter(({ isWrapper }) => isLayout || isWrapper).reverse();
    const guard = [...(await this.guards()), ...wrappers.map(({ name }) => name).filter(isGuardName)][0];
    return [
      { ...(await this.robots()), privateBecause: guard && `is behind ${guard}` },
      ...(await Promise.all(wrappers.map((wrapper) => this.sourceOf(wrapper)))),
    ];
  }

  /** What a component's own code says. */
  async sourceOf(component: Component | undefined): Promise<PageCode> {
    const { declaration, file, isDefaultExport, isConditional } = component ?? {};
    if (declaration && sendsToSignIn(declaration.scope.file, declaration.node)) return { privateBecause: SIGNS_IN };
    if (!file) return {};
    const { noindex, privateBecause, mayAllowIndexing } = await this.evaluator.files.read(file, readPageCode);
    return { noindex: isDefaultExport && !isConditional ? noindex : undefined, privateBecause, mayAllowIndexing };
  }

  /** `user ? <Orders /> : <Navigate to="/login" />`. */
  async turnsVisitorsAway(): Promise<boolean> {
    for (const { name, element, isConditional } of this.components) {
      const to = element && REDIRECTING.test(name) ? await this.evaluator.string(element, 'to') : `/${name}`;
      if (isConditional && (to === '/' || isSignInPath(to ?? ''))) return true;
    }
    return false;
  }

  /** `undefined` unless it does nothing but redirect. */
  async redirect(): Promise<WrittenRedirect | undefined> {
    const [only] = this.components.length === 1 ? this.components : [];
    if (only?.element && !only.isConditional && REDIRECTING.test(only.name))
      return this.redirectTo(await this.evaluator.get(only.element, 'to'), false);
    const key = ['redirect', 'redirectTo', 'to'].find((each) => this.has(each));
    if (key && (this.written.kind === 'object' || this.views.length === 0))
      return this.redirectTo(await this.get(key), true);
    if (!this.has('loader') || this.views.length > 0) return undefined;
    const { node, scope } = (await this.get('loader')).code;
    const always = isFunction(node) ? unconditional(node.body) : [];
    const to = always.flatMap((each) => redirectBy(scope.file, each) ?? [])[0]?.to;
    return { to, isFromParent: false, isFixed: to !== undefined };
  }

  /** For a catch-all: whether it shows "not found" or the home page, and not a page that it looks up by the URL. */
  async isDeadEnd(homePages: ReadonlySet<string>): Promise<boolean> {
    const { evaluator, page, views } = this;
    const written = views.map((view) => sourceTextOf(codeOf(view))).join();
    if ([written, page?.name, page?.file?.split('/').pop()].some((name = '') => isNotFoundName(name))) return true;
    if (!page) {
      const shown = await Promise.all(views.map(async (view) => evaluator.result(await evaluator.evaluate(view))));
      return shown.every(({ kind }) => kind === 'element');
    }
    const text = page.file ? await evaluator.files.text(page.file) : page.declaration && sourceTextOf(page.declaration);
    return !READS_URL.test(text ?? '') && (homePages.has(page.name) || /404|not found/i.test(text ?? ''));
  }

  private async redirectTo(target: Value, isFromParent: boolean): Promise<WrittenRedirect | undefined> {
    if (isAbsent(target)) return undefined;
    // Vue's target may be `{ path }` or `{ name }`.
    const to = target.kind === 'object' ? await this.evaluator.string(target, 'path') : stringOf(target);
    return { to, isFromParent, isFixed: to !== undefined || target.kind === 'object' };
  }

  private async guards(): Promise<string[]> {
    const { written } = this;
    const loader = this.has('loader') ? codeOf(written.properties.get('loader') ?? written) : undefined;
    const names = [written.kind === 'element' && written.type?.node, ...(loader ? nodesIn(loader.node) : [])];
    const guards = names
      .flatMap((node) => (node && node.type !== 'StringLiteral' ? nameOf(node) : []))
      .filter(isGuardName);
    if (loader && sendsToSignIn(loader.scope.file, loader.node)) guards.push('its loader');
    for (const key of GUARDS.filter((each) => this.has(each)))
      if ((await this.evaluator.items(written, key)).length > 0) guards.push(key);
    for (const [name, value] of await this.ownData(isGuardName)) if (isTruthy(value) !== false) guards.push(name);
    return guards;
  }

  private async robots(): Promise<PageCode> {
    const [[name, value] = []] = await this.ownData((key) => /^(?:robots|noindex)$/i.test(key));
    if (!name || !value) return {};
    const isHidden = /robots$/i.test(name) ? saysNoindex(stringOf(value) ?? '') : isTruthy(value);
    return isHidden ? { noindex: whereIs(value) } : { mayAllowIndexing: true };
  }

  private async ownData(isWanted: (key: string) => boolean): Promise<[name: string, value: Value][]> {
    const found: [string, Value][] = [];
    for (const option of OWN_DATA.filter((each) => this.has(each))) {
      const data = await this.get(option);
      for (const key of data.kind === 'object' ? [...data.properties.keys()].filter(isWanted) : [])
        found.push([`${option}.${key}`, await this.evaluator.get(data, key)]);
    }
    return found;
  }
}

function sourceTextOf({ scope, node }: Code): string {
  return textOf(scope.file, node);
}
