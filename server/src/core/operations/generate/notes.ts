/** What the user should know beyond the list of changes. Each function gives one remark or none. */
import { basename, dirname, type Uri } from '../../../base/uri';
import { count, quote, someOf } from '../../../base/words';
import { withoutSignIn } from '../../http/address';
import type { PageSource } from '../../sources/page-source';
import type { Alternates } from './alternates';
import type { ContentDates } from './content-dates';
import { DATES_NAME } from './content-dates/file';
import type { Existing } from './existing';

export function withheldWarning(isWithheld: boolean): string[] {
  return isWithheld
    ? [
        'So many entries look stale that the build may be incomplete or faulty. Those in doubt stay until you drop them.',
      ]
    : [];
}

export function missingPartsWarning({ index, isPart }: Existing, overwrite = false): string[] {
  if (!index || isPart) return [];
  const missing = index.file.entries.flatMap(({ loc }) => (loc && !index.children.get(loc)?.exists ? loc : []));
  const outcome = overwrite
    ? 'and a sitemap that is built afresh no longer lists it'
    : 'so its pages may now be listed twice';
  return missing.length === 0 ? [] : [`Found no file for ${someOf(missing)}, ${outcome}.`];
}

/** A route has no text of its own to compare, only code. */
export function undatedNote(undated: number, source: PageSource, areRoutes: boolean): string[] {
  const cause = undated > 0 ? source.whyUndated?.() : undefined;
  const remedy = areRoutes
    ? 'A route is dated by the last commit of its own file.'
    : 'Set lastmod to content to date each page when its text changes.';
  return cause ? [`No date is known for ${count(undated, 'page')}: ${cause}. ${remedy}`] : [];
}

export function firstRunNote(contentDates: ContentDates | undefined, previous: string | undefined): string[] {
  if (!contentDates?.isFirstRun) return [];
  const next = previous
    ? `Deploy ${DATES_NAME} with the sitemap, and the next run dates what has changed.`
    : `The next run dates what has changed, by ${DATES_NAME}. If a build deletes that, deploy it and name the deployed site as previous.`;
  return [
    `Found no earlier fingerprints${previous ? ` at ${withoutSignIn(previous)}` : ''}, so no page counts as changed. ${next}`,
  ];
}

export function unmatchedNote(patterns: readonly string[]): string[] {
  return patterns.length > 0 ? [`No page matches ${someOf(patterns.map(quote))} in exclude.`] : [];
}

export function alternatesNote(alternates: Alternates | undefined): string[] {
  if (!alternates?.withLostLinks.length) return [];
  return [
    `Some hreflang links of ${someOf(alternates.withLostLinks)} were left out. ` +
      'A link needs a valid code of its own, and a target that is listed and links back.',
  ];
}

/** Another sitemap in the folder is most likely a site generator's, which would make ours a second one. */
export function otherSitemapsWarning(root: Uri, all: readonly Uri[], own: ReadonlySet<Uri>, isNew: boolean): string[] {
  const others = all.filter((uri) => dirname(uri) === root && !own.has(uri)).map(basename);
  if (others.length === 0) return [];
  const advice = isNew
    ? 'If your site generator writes a sitemap, you may not need another.'
    : 'An update does not change what is listed there.';
  return [`This folder also has ${someOf(others.sort())}. ${advice}`];
}
