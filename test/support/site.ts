/** Checks a sitemap or a robots.txt among real files. */

import { join } from 'node:path';
import { fileUri, pathOf } from '../../server/src/base/uri';
import { DEFAULT_SETTINGS, type Settings } from '../../server/src/core/settings/settings';
import { SiteLoader } from '../../server/src/core/site/loader';
import { siteInFolder } from '../../server/src/core/site/locate';
import { SiteCache } from '../../server/src/core/site/site-cache';
import { memoryWorkspace } from '../../server/src/core/workspace/memory';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { check, documentOf, expectProblems, unmarked } from './check';
import { checkJson, folderWith, write } from './files';
import { listing, page, SITE } from './sitemaps';

export const NOINDEX = page('<meta name="robots" content="noindex">');

/** Just enough pages for an audit. */
export const PAGES = { 'index.html': page(), 'a.html': page(), 'b/index.html': page() };

/** A sitemap of `PAGES` and these further paths. */
export const pagesAnd = (...paths: string[]) => listing('/', '/a.html', '/b/', ...paths);

export const SOUND_SITE = { ...PAGES, 'sitemap.xml': pagesAnd() };
export const markRoot = (xml: string) => xml.replace('<urlset', '<⟦urlset⟧');

export interface Place {
  /** Or a folder that is already there. */
  files?: Record<string, string | Uint8Array> | string;
  name?: string;
  /** `root` is relative to the folder. */
  settings?: Partial<Settings>;
}

export async function amid(marked: string, { files = PAGES, name = 'sitemap.xml', settings: given }: Place = {}) {
  const folder = typeof files === 'string' ? files : folderWith(files);
  write(folder, { [name]: unmarked(marked) });
  const path = join(folder, name);
  const settings = { ...DEFAULT_SETTINGS, ...given, root: given?.root && fileUri(join(folder, given.root)) };
  const site = await new SiteLoader(nodeWorkspace).load(documentOf(unmarked(marked), path), settings);
  return { folder, path, settings, site };
}

/** The site of these files, which are held in memory. `root` names it, and it is served at `SITE`. */
export async function siteOf(files: Record<string, string>, given: object = {}) {
  const root = fileUri('/site');
  const workspace = memoryWorkspace();
  for (const [name, text] of Object.entries(files)) workspace.set(fileUri(`/site/${name}`), text);
  return (
    await siteInFolder(new SiteCache(workspace), root, { ...DEFAULT_SETTINGS, root, baseUrl: SITE, ...given })
  ).read();
}

/** `expectProblems` in a site. It also gives the first problem's related place, as `name:line`. */
export async function expectAudit(ruleId: string, marked: string, place?: Place) {
  const { folder, ...options } = await amid(marked, place);
  const related = check(marked, options).problems.find(({ rule }) => rule.id === ruleId)?.related;
  const isElsewhere = related && 'uri' in related;
  return {
    ...expectProblems(ruleId, marked, options),
    related: isElsewhere ? `${pathOf(related.uri).slice(folder.length + 1)}:${related.line + 1}` : undefined,
  };
}

/** Each problem above a hint that the command line finds, as "rule path". */
export async function problemsIn(files: Record<string, string>, ...flags: string[]) {
  const problems = (await checkJson(folderWith(files), '.', ...flags)).flatMap((file) => file.problems);
  return problems
    .filter(({ severity }) => severity !== 'hint')
    .map(({ rule, url: href, severity }) =>
      [rule, href && new URL(href).pathname, severity === 'info' && '(note)'].filter(Boolean).join(' '),
    );
}
