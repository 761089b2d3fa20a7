/** Finds the route for a path. */
import { decodeName } from '../../../base/uri';
import { hasParameters, joinPaths, patternOf, type Route } from './route';

export interface RouteMatch {
  readonly route: Route;
  /** What stood for each of its parameters, in their order. */
  readonly values: readonly string[];
}

export class RouteTable {
  /** The routes with no parameter, by path. Of several at one path, it has the one that a visitor most likely gets. */
  private readonly plain = new Map<string, Route>();
  private readonly patterns: (readonly [RegExp, Route])[] = [];

  constructor(
    routes: readonly Route[],
    private readonly ignoresCase = false,
  ) {
    for (const route of routes
      .map(asInUrl)
      .flatMap(withoutOptionalParts)
      .sort((a, b) => rankOf(a) - rankOf(b))) {
      const key = this.keyOf(route.path);
      if (hasParameters(route.path)) this.patterns.push([patternOf(route.path, ignoresCase ? 'i' : ''), route]);
      else if (!this.plain.has(key)) this.plain.set(key, route);
    }
  }

  get withoutParameters(): Route[] {
    return [...this.plain.values()];
  }

  get withParameters(): Route[] {
    return this.patterns.map(([, route]) => route);
  }

  /** The route with no parameter that has this path. */
  at(path: string): Route | undefined {
    return this.plain.get(this.keyOf(path));
  }

  match(path: string): RouteMatch | undefined {
    const plain = this.at(path);
    if (plain) return { route: plain, values: [] };
    for (const [pattern, route] of this.patterns) {
      const found = pattern.exec(path === '/' ? '' : path);
      if (found) return { route, values: Array.from(found.slice(1), (value: string | undefined) => value ?? '') };
    }
    return undefined;
  }

  private keyOf(path: string): string {
    return this.ignoresCase ? path.normalize().toLowerCase() : path.normalize();
  }
}

/** A route may be written with escapes, or with a fragment that no request has. */
function asInUrl(route: Route): Route {
  return { ...route, path: joinPaths(decodeName(route.path.replace(/#.*/, ''))) };
}

/** `/:lang?/about` is also the plain page `/about`. */
function withoutOptionalParts(route: Route): Route[] {
  const path = joinPaths(route.path.replace(/\/:?[\w-]+(?:\([^/]*\))?\?(?=\/|$)/g, ''));
  return path === route.path || hasParameters(path) ? [route] : [route, { ...route, path }];
}

/** A server's redirect comes before any page, and a page that all may see before one behind a guard. */
function rankOf({ redirect, privateBecause, unknownBecause }: Route): number {
  if (unknownBecause) return 4;
  if (redirect) return redirect.status ? 0 : 3;
  return privateBecause ? 2 : 1;
}
