import { count } from '../../../base/words';
import { Tally } from '../../text/tally';
import type { Section, SectionMap, Tile } from './model';
import { displayUrl } from '../describe';

/** More tiles would be too small to read or to click. */
const MAX_TILES = 30;

/** Divides the chosen section or, if it has no sections of its own, the one around it. */
export function mapSections(folders: Tally<string>, chosen: Section | undefined): SectionMap {
  const home = homeOf(folders);
  let folder = chosen?.folder ?? home;
  if (chosen?.isDeep && childrenOf(folder, folders).distinct === 0) folder = parentOf(folder);
  if (folder === '' || home.startsWith(folder)) folder = home;

  const trail: Omit<Tile, 'count'>[] = [];
  for (let at = folder; at !== home && at !== ''; at = parentOf(at)) {
    trail.unshift({ label: labelOf(at), section: { folder: at, isDeep: true } });
  }
  trail.unshift({ label: home.replace(/^https?:\/\/|\/$/g, '') || 'All' });

  const tiles = tilesOf(childrenOf(folder, folders));
  const own = folders.count(folder);
  if (folder !== '' && own > 0)
    tiles.push({ label: 'Pages at this level', count: own, section: { folder, isDeep: false } });
  if (folder === home) tiles.push(...tilesOutside(home, folders));
  return { trail, tiles: capped(tiles.sort((a, b) => b.count - a.count)) };
}

/** The deepest folder that holds all the URLs of the commonest origin. It only groups what the file holds, and is no site's address. */
function homeOf(folders: Tally<string>): string {
  const origin = regroup(folders, (folder) => originOf(folder) || undefined).commonest() ?? '';
  if (origin === '') return '';
  let home: string | undefined;
  for (const folder of folders.values()) {
    if (!folder.startsWith(origin)) continue;
    home ??= folder;
    while (!folder.startsWith(home)) home = parentOf(home);
  }
  return home ?? origin;
}

function tilesOutside(home: string, folders: Tally<string>): Tile[] {
  const origins = regroup(folders, (folder) =>
    folder === '' || folder.startsWith(home) ? undefined : originOf(folder),
  );
  const invalid = { label: 'No valid URL', count: folders.count(''), section: { folder: '', isDeep: false } };
  return [...tilesOf(origins), ...(invalid.count > 0 ? [invalid] : [])];
}

function childrenOf(parent: string, folders: Tally<string>): Tally<string> {
  return regroup(folders, (folder) =>
    folder !== parent && folder.startsWith(parent)
      ? folder.slice(0, folder.indexOf('/', parent.length) + 1)
      : undefined,
  );
}

function regroup(folders: Tally<string>, groupOf: (folder: string) => string | undefined): Tally<string> {
  const groups = new Tally<string>();
  for (const folder of folders.values()) groups.add(groupOf(folder), folders.count(folder));
  return groups;
}

function tilesOf(folders: Tally<string>): Tile[] {
  return Array.from(folders.values(), (folder) => ({
    label: labelOf(folder),
    count: folders.count(folder),
    section: { folder, isDeep: true },
  }));
}

function capped(tiles: readonly Tile[]): readonly Tile[] {
  if (tiles.length <= MAX_TILES) return tiles;
  const rest = tiles.slice(MAX_TILES - 1);
  const others = {
    label: count(rest.length, 'smaller section'),
    count: rest.reduce((sum, tile) => sum + tile.count, 0),
  };
  return [...tiles.slice(0, MAX_TILES - 1), others];
}

/** The folder keeps its final slash. */
function originOf(folder: string): string {
  return folder.slice(0, folder.indexOf('/', folder.indexOf('//') + 2) + 1);
}

/** An origin has no folder above it, and gives the empty text. */
function parentOf(folder: string): string {
  return folder === originOf(folder) ? '' : folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
}

function labelOf(folder: string): string {
  const parent = parentOf(folder);
  return parent === '' ? folder.slice(0, -1) : displayUrl(folder.slice(parent.length - 1, -1));
}
