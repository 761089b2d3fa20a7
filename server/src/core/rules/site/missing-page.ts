import { remember } from '../../../base/memo';
import { basename, foldersOf } from '../../../base/uri';
import { count, formatNumber, nearest, quote, someOf } from '../../../base/words';
import { isPageName } from '../../../protocol/file-kinds';
import { resolvedEntries } from '../../site/audit';
import { routeGlob } from '../../site/globs';
import { unreadableRulesWarning } from '../../site/hosts';
import { withoutPageEnding } from '../../site/paths';
import type { Site } from '../../site/site';
import type { PageAudit } from '../../site/snapshot';
import { locSpan } from '../../sitemap/facts';
import type { Url } from '../../sitemap/url';
import { literalGlob } from '../../text/globs';
import { change, removeEntry } from '../fixes';
import { ignoresUrl } from '../ignored-urls';
import { rootSpan } from '../root-span';
import type { CheckedFile, Finding, Fix, ReportFinding, Rule } from '../rule';
import { missingValueIn, placeholderIn, repeatedLanguageIn } from '../values/build-leftovers';
import { locOf } from '../values/origins';
import { reportLinksTo } from './link-targets';
import { moveUrls, pageAuditOf, pageSearch, useOrRemove } from './page-checks';

/** Past this many unlisted pages, none is offered for a missing URL: the search would be slow, and a likeness chance. */
const MAX_COMPARED = 200;

/** `twin` is a file whose name differs only in letter case. */
export const missingEntries = pageSearch(({ url, found }, site) => {
  if (found.kind !== 'missing') return undefined;
  const name = site.nameOf(url) ?? '';
  const isRefused = Boolean(found.status ?? found.correctUrl ?? found.isLoop);
  const twin = isRefused ? undefined : site.fileInAnyCase(name);
  return { missing: found, name, twin, isRefused };
});

type MissingEntry = ReturnType<typeof missingEntries>[number];

export const missingPage: Rule = {
  id: 'missing-page',
  severity: 'warning',
  about: {
    finds:
      'A URL for which the site has no file, in any URL style, and no route. Letter case counts, and so does a base path that is written twice. ' +
      'A URL that a program may answer is left alone, such as one that matches `routes` or a rewrite.',
    why: 'Search engines get a 404 for it, and learn to trust the sitemap less.',
    fixes: 'Unsafe: use the nearest page; write the base path once; remove the entry; save the URL in `routes`.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
  },
  examples: {
    bad: '<!-- The site has ferns.html -->\n<url><loc>https://shop.test/Ferns.html</loc></url>',
    good: '<url><loc>https://shop.test/ferns.html</loc></url>',
  },
  file(file, report) {
    const audit = pageAuditOf(file);
    if (!audit) return;
    const { site } = audit;
    reportDoubledBase(file, site.base, report);
    const { unreadable } = site.host;
    if (unreadable) {
      const related = {
        message: 'The file that was not read',
        uri: unreadable.uri,
        line: unreadable.line,
        character: 0,
      };
      report({ at: rootSpan(file), message: unreadableRulesWarning(unreadable), related });
    }
    reportLinksTo('missing', file, report);
    for (const each of missingEntries(file)) if (each.isRefused) report(refusedByHost(file, each));

    const withoutPage = missingEntries(file).filter(
      ({ isRefused, url }) => !isRefused && !ignoresUrl(file, 'missing-page', url) && !isBuildFault(file, url),
    );
    const folded = new Set(entriesToFold(file, site, withoutPage));
    if (folded.size > 0) report(manyMissing(file, site, [...folded]));
    for (const each of withoutPage) if (!folded.has(each)) report(oneMissing(file, audit, each));
  },
};

/** A URL such as `/undefined` has no page because of the build's fault, and `url-build-artifact` says so already. */
function isBuildFault(file: CheckedFile, url: Url): boolean {
  const rule = 'url-build-artifact';
  const leftover = missingValueIn(url.href) ?? placeholderIn(url.href) ?? repeatedLanguageIn(url.href);
  return leftover !== undefined && file.settings.rules[rule] !== 'off' && !ignoresUrl(file, rule, url);
}

/**
 * The missing entries that have one cause, and so are one problem: a build that lost much of the site, or a program whose routes are
 * spelt unlike any listed page. This decides only how they are shown.
 */
function entriesToFold(file: CheckedFile, site: Site, missing: readonly MissingEntry[]): readonly MissingEntry[] {
  if (missing.length > 10 && 5 * missing.length > file.facts.entryCount) return missing;
  const inUse = new Map<string, boolean>();
  const isInUse = (spelling: string): boolean =>
    resolvedEntries(file, site).some(
      ({ url, identity }) => identity && url.key !== site.base.key && spellingOf(url) === spelling,
    );
  const routes = missing.filter(
    ({ url, name }) => !isPageName(name) && !site.looksLikeOwnPage(name) && !remember(inUse, spellingOf(url), isInUse),
  );
  return routes.length > 1 && !site.facts.project ? routes : [];
}

function spellingOf({ href, path }: Url): string {
  return href.includes('?') ? '?' : (/\/$|\.[a-z]+$/i.exec(path)?.[0] ?? '');
}

function oneMissing(file: CheckedFile, audit: PageAudit, each: MissingEntry): Finding {
  const { entry, name, twin } = each;
  const lack = lackOf(audit.site, quote(`/${name}`));
  return {
    at: locSpan(entry),
    message: twin
      ? `${lack}: ${quote(twin.name)} differs in letter case, which most servers mind. Spell it the same.`
      : (causeInProject(each, quote(`/${name}`)) ??
        `${lack} in this site. Correct the URL, or remove the entry if the page is gone.`),
    // The pages of one folder are mostly built, and lost, together.
    cause: twin ? 'letter case' : foldersOf(withoutPageEnding(name))[0],
    unsafeFixes: () => [
      ...useNearest(file, audit, each),
      ...removeEntry(file, entry),
      ...(twin ? [] : [saveRoutes(audit.site, [each])]),
    ],
  };
}

function manyMissing(file: CheckedFile, site: Site, missing: readonly MissingEntry[]): Finding {
  const share = `${formatNumber(missing.length)} of ${count(file.facts.entryCount, 'URL')}`;
  const names = someOf(missing.map(({ name }) => quote(`/${name}`)));
  const wayOut = site.facts.project ? 'remove them' : 'check that the build is complete';
  const removal = (): Fix => ({
    title: `Remove ${count(missing.length, 'entry', 'entries')}`,
    safe: false,
    edits: missing.flatMap(({ entry }) => removeEntry(file, entry)).flatMap(({ edits }) => edits),
  });
  return {
    at: locSpan((missing[0] as MissingEntry).entry),
    isSummary: true,
    urls: missing.map(({ url }) => url.href),
    message:
      causeInProject(missing[0] as MissingEntry, `Each of ${share}`) ??
      `${lackOf(site, share)}: ${names}. Name them in "routes" if a program serves them, or else ${wayOut}.`,
    unsafeFixes: () => [saveRoutes(site, missing), removal()],
  };
}

/** A project may point at the one place that keeps the URL from being a page, such as a router that goes by hash. */
function causeInProject({ missing: { evidence } }: MissingEntry, subject: string): string | undefined {
  return evidence.at && `${subject} ${evidence.reason}. ${evidence.remedy ?? ''}`;
}

function lackOf({ facts }: Site, subject: string): string {
  return `There is no ${facts.project ? 'route' : 'file'} for ${subject}`;
}

/** A top folder that is not on disk is a program's as a whole. Any other URL is named by itself. */
function saveRoutes(site: Site, missing: readonly MissingEntry[]): Fix {
  const globOf = ({ url, name }: MissingEntry): string => {
    const top = foldersOf(withoutPageEnding(name)).at(-1);
    const isProgram = top !== undefined && !site.facts.project && !site.folders.has(top);
    return isProgram ? `${literalGlob(top)}/**` : routeGlob(url.href, site.base);
  };
  const globs = new Set(missing.map(globOf));
  const routes = [...globs].filter((glob) => !globs.has(`${glob}/**`));
  const title = `A program serves ${someOf(routes.map(quote))}: save in "routes"`;
  return { title, safe: false, edits: [], command: 'remember', options: { routes } };
}

/** Reports a base path such as `/blog/blog/`, from a generator that adds it to an address that has it. */
function reportDoubledBase(file: CheckedFile, base: Url, report: ReportFinding): void {
  const { root = file.uri, base: configured } = file.site ?? {};
  const once = /^(\/.+)\1\/$/.exec(base.path)?.[1];
  // The folder `docs` of a repository `docs` really is served at `/docs/docs/`.
  if (once === undefined || configured?.path === base.path || once.endsWith(`/${basename(root)}`)) return;
  const first = file.entries.find(({ loc }) => loc?.startsWith(base.href));
  if (!first) return;
  const meant = `${base.origin}${once}/`;
  report({
    at: locSpan(first),
    isSummary: true,
    urls: file.entries.flatMap(({ loc }) => (loc?.startsWith(base.href) ? loc : [])),
    message: `These URLs have the base path ${quote(once)} twice. Begin them with ${quote(meant)}, or set "baseUrl" if it is meant so.`,
    unsafeFixes: () => [
      {
        title: `Write ${quote(once)} once in every URL`,
        safe: false,
        preferred: true,
        edits: moveUrls(file, base.href, meant),
      },
    ],
  });
}

function refusedByHost(file: CheckedFile, { entry, url, missing: { evidence, correctUrl } }: MissingEntry): Finding {
  const { reason, at } = evidence;
  const wayOut = correctUrl
    ? `It serves the page at ${quote(correctUrl.href)}.`
    : 'Correct the rule, or remove the entry.';
  return {
    at: locSpan(entry),
    message: `${quote(url.href)} ${reason}. ${wayOut}`,
    related: at && { uri: at.uri, line: at.line, character: 0, message: 'The rule that does so' },
    cause: correctUrl ? 'the host’s spelling' : `line ${at?.line ?? 0}`,
    unsafeFixes: () =>
      correctUrl ? useOrRemove(file, entry, correctUrl, 'Use the URL that the host serves') : removeEntry(file, entry),
  };
}

function useNearest(file: CheckedFile, audit: PageAudit, { entry, url, name, twin }: MissingEntry): Fix[] {
  const href = twin ? audit.site.respell(url, twin.name, audit.style) : nearestUnlisted(name, audit);
  const loc = locOf(file, entry);
  if (!loc || href === undefined || file.facts.has(href)) return [];
  return [
    twin
      ? change(loc, href, 'preferred', 'Match the file’s letter case')
      : change(loc, href, 'unsafe', 'Use the nearest page'),
  ];
}

/** The page that a wrong URL was meant for is itself unlisted: under a like name, or in another folder. */
function nearestUnlisted(name: string, { unlisted, site }: PageAudit): string | undefined {
  if (unlisted.length > MAX_COMPARED) return undefined;
  const hrefs = new Map(unlisted.map(({ file, url }) => [withoutPageEnding(file ?? site.nameOf(url) ?? ''), url.href]));
  const stem = withoutPageEnding(name);
  const moved = [...hrefs.keys()].filter((other) => other.split('/').at(-1) === stem.split('/').at(-1));
  const best = moved.length === 1 ? moved[0] : nearest(stem, hrefs.keys());
  return best === undefined ? undefined : hrefs.get(best);
}
