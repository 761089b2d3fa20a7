/** The edits that keep a sitemap in step when pages or folders are renamed, moved or deleted. */
import type { Edit } from '../../../base/edits';
import { foldersOf, nameUnder } from '../../../base/uri';
import { isPageName } from '../../../protocol/file-kinds';
import type { SitemapDocument } from '../../check/document';
import { pageCandidates } from '../../site/paths';
import type { PageAudit, SiteSnapshot } from '../../site/snapshot';
import { entryEdits, GONE, type NewUrl } from '../../sitemap/entry-edits';
import type { Entry } from '../../sitemap/parsed-block';
import { parseUrl, type Url } from '../../sitemap/url';
import type { FileMove } from '../../workspace/moves';

/** Files that are about to move, and what that does to the URLs of a project's routes. */
export interface Moves {
  readonly files: readonly FileMove[];
  readonly routeUrlOf: ((url: Url) => NewUrl) | undefined;
}

/** What becomes of each URL. The snapshot is of the site as it was before the moves. */
export function newUrlsAfter(
  { root, audit }: SiteSnapshot,
  { files, routeUrlOf }: Moves,
): ((url: Url) => NewUrl) | undefined {
  const moved = new Map<string, NewUrl>();
  for (const { from, to } of files) {
    const name = nameUnder(root, from);
    if (name) moved.set(name.normalize(), (to && nameUnder(root, to)?.normalize()) ?? GONE);
  }
  if (!audit || moved.size === 0) return routeUrlOf;

  const newNameOf = (name: string): NewUrl => {
    const source = [name, ...foldersOf(name)].find((each) => moved.has(each)) ?? '';
    const next = moved.get(source);
    return typeof next === 'string' ? next + name.slice(source.length) : next;
  };
  return (url) => routeUrlOf?.(url) ?? newUrlIn(url, audit, newNameOf);
}

export function followMoves(document: SitemapDocument, site: SiteSnapshot, moves: Moves): Edit[] {
  const newUrlOf = newUrlsAfter(site, moves);
  if (!newUrlOf) return [];
  const { text, entries } = document;
  const blocks = [...document.parsedBlocks()].filter(({ entry, block }) => entry && !block.damaged);
  const newUrls = blocks.map(({ entry }): NewUrl => entry?.loc?.url && newUrlOf(entry.loc.url));
  // An entry for a page that was missing gives way to the one that moves to its URL.
  const arrivals = new Set(newUrls.map((next) => typeof next === 'string' && parseUrl(next)?.key));
  const isTaken = new Set(entries.flatMap(({ key }) => (arrivals.has(key) ? key : [])));
  return blocks.flatMap((parsed, index) => {
    const entry = parsed.entry as Entry;
    const next = newUrls[index];
    return entryEdits(text, parsed, {
      loc: next === undefined && isTaken.has(entry.loc?.url?.key) ? GONE : next,
      newUrlOf,
    });
  });
}

function newUrlIn(url: Url, { site, style }: PageAudit, newNameOf: (name: string) => NewUrl): NewUrl {
  const [name, file] = [site.nameOf(url), site.fileAt(url)];
  // With no page and no file's ending it may be a route, which owes nothing to the folder.
  if (name === undefined || (!file && (isPageName(name) || !/\.\w+$/.test(name)))) return undefined;
  const next = newNameOf(file?.name.normalize() ?? name);
  if (next === undefined) return undefined;
  const stillAnswers = (candidate: string): boolean =>
    candidate === next || (site.files.pages.has(candidate) && newNameOf(candidate) === undefined);
  if (pageCandidates(name).some(stillAnswers)) return undefined;
  return next === GONE || (file && !isPageName(next)) ? GONE : site.respell(url, next, style);
}
