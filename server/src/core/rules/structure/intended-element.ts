import { memoised } from '../../../base/memo';
import { nearest } from '../../../base/words';
import type { Node } from '../../sitemap/parsed-block';
import { SITEMAP_ELEMENTS } from '../../sitemap/vocabulary';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';

/** What people write from memory, too far from the real name to count as a slip. */
const SYNONYMS = new Map(
  Object.entries({
    loc: ['location', 'link', 'href', 'uri', 'url'],
    lastmod: ['lastmodified', 'modified', 'lastupdate', 'lastupdated', 'updated', 'date'],
    changefreq: ['changefrequency', 'frequency', 'freq'],
  }).flatMap(([name, synonyms]) => synonyms.map((synonym) => [synonym, name])),
);

/** Cached, or each of thousands of misspelt children would search all its siblings. */
const specsHeldBy = memoised((parent: Node) => new Set(parent.children.map(({ spec }) => spec)));

/** The child of its parent that an unknown element was most likely meant to be, if there is room for one. */
export function intendedSpec({ element, family, parent }: Node): ElementSpec | undefined {
  const isLeaf = element.children.length === 0;
  const candidates = (parent?.spec?.children ?? []).filter((spec) => !spec.retired && (isLeaf || spec.children));
  const typed = element.localName.toLowerCase().replace(/[-_]/g, '');
  const names = candidates.map(({ name }) => name);
  const synonym = element.hasText ? SYNONYMS.get(typed) : undefined;
  const name = synonym && names.includes(synonym) ? synonym : nearest(typed, names);
  const spec = candidates.find((candidate) => candidate.name === name);
  // `<image:loc>` directly in `<url>` is out of place, and no slip for `<loc>`.
  if (!spec || (family !== 'core' && family !== spec.family) || (element.hasText && isLeaf && !spec.value))
    return undefined;
  return spec.max === 1 && parent && specsHeldBy(parent).has(spec) ? undefined : spec;
}

/** The elements that may hold one of this name. */
export function rightfulParents({ element, family }: Node): ElementSpec[] {
  const isIt = (spec: ElementSpec): boolean => spec.name === element.localName && spec.family === family;
  return SITEMAP_ELEMENTS.filter((spec) => spec.children?.some(isIt));
}
