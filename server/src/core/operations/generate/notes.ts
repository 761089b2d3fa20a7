/** What the user should know beyond the list of changes. Each function gives one remark or none. */
import type { PageSource } from '../../sources/page-source';
import { count, someOf } from '../../text/words';
import { basename, dirname, type Uri } from '../../workspace/uri';
import type { Alternates } from './alternates';
import type { Existing } from './existing';

export function withheldWarning(isWithheld: boolean): string[] {
  return isWithheld
    ? ['So many entries look stale that the build may be incomplete or faulty. They stay until you drop them.']
    : [];
}

export function missingPartsWarning({ index, isPart }: Existing): string[] {
  if (!index || isPart) return [];
  const missing = index.file.entries.flatMap(({ loc }) => (loc && !index.children.get(loc)?.exists ? loc : []));
  return missing.length === 0 ? [] : [`Found no file for ${someOf(missing)}, so its pages may now be listed twice.`];
}

export function undatedNote(undated: number, source: PageSource): string[] {
  const cause = undated > 0 ? source.whyUndated?.() : undefined;
  return cause ? [`No date is known for ${count(undated, 'page')}: ${cause}`] : [];
}

export function alternatesNote(alternates: Alternates | undefined): string[] {
  if (!alternates?.withLostLinks.length) return [];
  return [
    `Some hreflang links of ${someOf(alternates.withLostLinks)} were left out. ` +
      'A link needs a valid code of its own, and a target that is listed and links back.',
  ];
}

/** Most likely a site generator's, which would make ours a second one. */
export function otherSitemapsWarning(root: Uri, all: readonly Uri[], own: ReadonlySet<Uri>, isNew: boolean): string[] {
  const others = all.filter((uri) => dirname(uri) === root && !own.has(uri)).map(basename);
  if (others.length === 0) return [];
  const advice = isNew
    ? 'If your site generator writes a sitemap, you may not need another.'
    : 'An update does not change what is listed there.';
  return [`This folder also has ${someOf(others.sort())}. ${advice}`];
}
