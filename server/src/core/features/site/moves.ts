/** The edits that keep a sitemap in step when pages or folders are renamed, moved or deleted. */
import type { SitemapDocument } from '../../check/document';
import type { PageAudit, SiteSnapshot } from '../../site/snapshot';
import { isPageName, pageCandidates } from '../../site/url-to-file';
import { followLinks, GONE, type Fate } from '../../sitemap/entry-edits';
import { removeWithLine } from '../../sitemap/layout';
import type { Entry } from '../../sitemap/unit';
import { parseUrl, type Url } from '../../sitemap/url';
import { setValue } from '../../sitemap/value';
import type { Edit } from '../../text/edits';
import { foldersOf, nameUnder, type Uri } from '../../workspace/uri';

/** Of a file or a folder. A deletion leads nowhere. */
export interface FileMove {
  readonly from: Uri;
  readonly to: Uri | undefined;
}

/** What becomes of each URL. The snapshot is of the site as it was before the moves. */
export function newUrlsAfter(
  { root, audit }: SiteSnapshot,
  moves: readonly FileMove[],
): ((url: Url) => Fate) | undefined {
  const moved = new Map<string, Fate>();
  for (const { from, to } of moves) {
    const name = nameUnder(root, from);
    if (name) moved.set(name.normalize(), (to && nameUnder(root, to)?.normalize()) ?? GONE);
  }
  if (!audit || moved.size === 0) return undefined;

  const fateOfFile = (name: string): Fate => {
    const source = [name, ...foldersOf(name)].find((each) => moved.has(each)) ?? '';
    const fate = moved.get(source);
    return typeof fate === 'string' ? fate + name.slice(source.length) : fate;
  };
  return (url) => fateOfUrl(url, audit, fateOfFile);
}

export function followMoves(document: SitemapDocument, site: SiteSnapshot, moves: readonly FileMove[]): Edit[] {
  const fateOf = newUrlsAfter(site, moves);
  if (!fateOf) return [];
  const { text, entries } = document;
  const units = [...document.units()].filter(({ entry, block }) => entry && !block.damaged);
  const fates = units.map(({ entry }): Fate => entry?.loc?.url && fateOf(entry.loc.url));
  // An entry for a page that was missing gives way to the one that moves to its URL.
  const arrivals = new Set(fates.map((fate) => typeof fate === 'string' && parseUrl(fate)?.key));
  const isTaken = new Set(entries.flatMap(({ key }) => (arrivals.has(key) ? key : [])));
  return units.flatMap((unit, index) => {
    const entry = unit.entry as Entry;
    const fate = fates[index];
    if (fate === GONE || (fate === undefined && isTaken.has(entry.loc?.url?.key))) return removeWithLine(text, entry);
    return [...(fate && entry.loc ? [setValue(entry.loc, fate)] : []), ...followLinks(text, unit, fateOf)];
  });
}

function fateOfUrl(url: Url, { pages, style }: PageAudit, fateOfFile: (name: string) => Fate): Fate {
  const [name, file] = [pages.nameOf(url), pages.fileAt(url)];
  // With no page and no file's ending it may be a route, which owes nothing to the folder.
  if (name === undefined || (!file && (isPageName(name) || !/\.\w+$/.test(name)))) return undefined;
  const fate = fateOfFile(file?.name.normalize() ?? name);
  if (fate === undefined) return undefined;
  const stillAnswers = (candidate: string): boolean =>
    candidate === fate || (pages.files.pages.has(candidate) && fateOfFile(candidate) === undefined);
  if (pageCandidates(name).some(stillAnswers)) return undefined;
  return fate === GONE || (file && !isPageName(fate)) ? GONE : pages.respell(url, fate, style);
}
