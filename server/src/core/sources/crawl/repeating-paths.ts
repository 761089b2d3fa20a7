/** Paths that grow without end, as where a server gives one page for any path and that page has a relative link. */

import { hashOf } from '../../../base/strings';
import { haveSameTitle, lookAlike, type Link } from './link';

/** A link that starts from its page's folder, and goes down. */
const LEADS_DEEPER = /^(?![a-z][a-z\d+.-]*:|\/)[^?#]*[^./?#]\//i;
/** Numbers repeat in real paths, such as `/2001/01/01/01`. */
const REPEATED_THRICE = /((?:\/[^/]+){1,4}?)\1\1(?![^/])/g;
const MAX_NUMBERS_ALIKE = 6;

export class RepeatingPaths {
  /** For each page that has links which lead deeper, a hash of them. */
  private readonly deeperLinks = new Map<Link, number>();
  /** The pages that lie below the page which links to them, and have its title and its deeper links. */
  private readonly repeats = new Set<Link>();
  private readonly trapped = new Set<Link>();

  admits(link: Link): boolean {
    const stretch = repeatedStretchOf(link.url.path);
    if (stretch === undefined) return true;
    for (let page = link.from; page?.from; page = page.from) {
      if (!page.url.path.includes(stretch + stretch) && !this.isCopy(page)) break;
      this.trapped.add(page);
    }
    return false;
  }

  /** Returns whether to follow the page's links. One page that repeats the one above may be chance, but not two in a row. */
  note(link: Link, hrefs: readonly string[]): boolean {
    const deeper = hrefs.filter((href) => !href.startsWith('/') && LEADS_DEEPER.test(href));
    if (deeper.length === 0) return true;
    const hash = hashOf(deeper.join(' '));
    this.deeperLinks.set(link, hash);
    const { from } = link;
    if (!from || this.deeperLinks.get(from) !== hash || !haveSameTitle(link, from) || depthOf(link) <= depthOf(from)) {
      return true;
    }
    this.repeats.add(link);
    if (!this.repeats.has(from)) return true;
    this.trapped.add(link);
    if (this.isCopy(from)) this.trapped.add(from);
    return false;
  }

  holds(link: Link): boolean {
    return this.trapped.has(link);
  }

  private isCopy(link: Link): boolean {
    return this.repeats.has(link) && link.from !== undefined && lookAlike(link, link.from);
  }
}

function repeatedStretchOf(path: string): string | undefined {
  for (const [, stretch = ''] of path.matchAll(REPEATED_THRICE)) {
    if (/[^\d/]/.test(stretch) || path.includes(stretch.repeat(MAX_NUMBERS_ALIKE))) return stretch;
  }
  return undefined;
}

function depthOf({ url }: Link): number {
  return url.path.split('/').length;
}
