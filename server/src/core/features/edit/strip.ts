import { UserError } from '../../../base/errors';
import { nearest, quote } from '../../../base/words';
import type { Node } from '../../sitemap/parsed-block';
import { URL_ENTRY } from '../../sitemap/vocabulary/core';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';

const ENTRY_ELEMENTS = (URL_ENTRY.children ?? []).flatMap(function withDescendants(spec): ElementSpec[] {
  return [spec, ...(spec.children ?? []).flatMap(withDescendants)];
});

/** Finds elements by name: `priority`, `image`, `image:title`, `hreflang`, or any name as the file writes it. */
export class ElementMatcher {
  private readonly unmatched: Set<string>;

  constructor(private readonly names: readonly string[]) {
    this.unmatched = new Set(names);
    for (const name of names) {
      const specs = ENTRY_ELEMENTS.filter((spec) => namesOf(spec).includes(name));
      if (specs.length === 0) continue;
      if (specs.every(({ required }) => required)) throw new UserError(`${quote(name)} is required, so it stays.`);
      this.unmatched.delete(name);
    }
  }

  /** The outermost matches below an entry. A required element goes only with its parent. */
  below({ children }: Node): Node[] {
    return children.flatMap((child) => (this.matches(child) ? child : this.below(child)));
  }

  /** Call it once every entry has been seen. A name that neither the protocol nor the files know is a typing mistake. */
  refuseUnknownNames(): void {
    for (const name of this.unmatched) {
      const meant = nearest(name, ENTRY_ELEMENTS.flatMap(namesOf));
      throw new UserError(`No entry has an element ${quote(name)}.${meant ? ` Did you mean ${meant}?` : ''}`);
    }
  }

  private matches({ spec, element }: Node): boolean {
    if (spec?.required) return false;
    const own = [element.name, element.localName, ...(spec ? namesOf(spec) : [])];
    const matched = this.names.filter((name) => own.includes(name));
    for (const name of matched) this.unmatched.delete(name);
    return matched.length > 0;
  }
}

function namesOf({ family, name }: ElementSpec): string[] {
  return family === 'core' ? [name] : [name, `${family}:${name}`, ...(family === 'xhtml' ? ['hreflang'] : [])];
}
