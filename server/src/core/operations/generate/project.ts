/** Generate in the source of a project: where its sitemap goes, and when none is to be written. */
import { UserError } from '../../../base/errors';
import { pathOf, relativePath } from '../../../base/uri';
import type { LineInFile, Project } from '../../site/resolution';
import type { SiteCache } from '../../site/site-cache';
import type { GenerateRequest } from './request';

/** Where people keep a sitemap that is not in the public folder. */
const OTHER_PLACES = ['', 'src/', 'src/assets/', 'app/', 'src/app/'].map((folder) => `${folder}sitemap.xml`);

/** A request for a project's folder is one for its public folder, or for the sitemap that it keeps elsewhere. */
export async function requestInProject(
  request: GenerateRequest,
  { folder, publicFolder }: Project,
  { sourceFiles }: SiteCache,
): Promise<GenerateRequest> {
  const { root, sources, out, format } = request;
  const isElsewhere = !out && !format && !(await sourceFiles.first(publicFolder, ['sitemap.xml']));
  return {
    ...request,
    root: publicFolder,
    sources: sources.map((each) => ('uri' in each && each.uri === root ? { ...each, uri: publicFolder } : each)),
    out: isElsewhere ? await sourceFiles.first(folder, OTHER_PLACES) : out,
  };
}

export function refuseUnreadProject({ isUnread, name, folder }: Project): void {
  if (!isUnread) return;
  throw new UserError(
    `${pathOf(folder)} is the source of a ${name} project, whose pages are not known until it is built. ` +
      'Build it and name the folder of the build, or crawl the running site.',
    'generate',
  );
}

/** Refuses a first sitemap where the project makes its own. Two at one address would overwrite each other, or break the build. */
export function refuseRivalSitemap(project: Project | undefined): void {
  if (!project?.sitemapMaker) return;
  throw new UserError(
    `${makerOf(project, project.sitemapMaker)}, so no other was written. Check that one in the build, or name a file to write.`,
  );
}

export function rivalSitemapWarning(project: Project | undefined): string[] {
  return project?.sitemapMaker ? [`${makerOf(project, project.sitemapMaker)}, which may replace this one.`] : [];
}

function makerOf({ folder }: Project, { uri, line }: LineInFile): string {
  return `This project makes a sitemap of its own, in ${relativePath(folder, uri)}:${line + 1}`;
}
