/** Tells, by watching it work, whether a check gives the same result for all entries that fit one stencil. */
import type { UnitContext } from '../rules/rule';
import type { SharedProperties } from '../sitemap/stencil';
import type { Unit } from '../sitemap/unit';
import { memoised } from '../text/memo';

/** Properties that such entries share, as they do the lengths of their lists. Any other may hold a value or an offset. */
const MARKUP = new Set<string | symbol>([
  ...['unit', 'root', 'kind', 'isTemplate', 'block', 'role', 'faults', 'damaged', 'hasText', 'entry', 'values'],
  ...['node', 'nodes', 'parent', 'children', 'family', 'element', 'attribute', 'attributes', 'selfClosing'],
  ...['name', 'prefix', 'localName', 'namespace', 'syntax', 'fillsElement', 'report', 'now'],
]);
/** These lead to nothing that differs between entries, and are compared by identity. */
const CONSTANT = new Set<string | symbol>(['spec', 'namespaces', 'markupFacts']);

/** Whether `check` passes the unit without reading anything that may differ in another entry. */
export function passesForAll(unit: Unit, shared: SharedProperties, check: (context: UnitContext) => void): boolean {
  let passes = true;
  const watch = memoised((object: object): object => new Proxy(object, { get }));
  function get(object: object, key: string | symbol): unknown {
    const found: unknown = Reflect.get(object, key);
    if (CONSTANT.has(key)) return found;
    if (!MARKUP.has(key) && !Array.isArray(object) && !shared.get(object)?.includes(key)) passes = false;
    return typeof found === 'object' && found ? watch(found) : found;
  }
  try {
    // As an object, the time may be taken from the context, but is seen when it is used as a number.
    check(watch({ unit, now: {}, report: () => (passes = false) }) as UnitContext);
    return passes;
  } catch {
    return false;
  }
}
