/** Takes out of a site's folder the files that are the source of a project, so that no template passes for a page. */
import { join, nameUnder, type Uri } from '../../base/uri';
import type { Skipped } from '../workspace/walk';
import type { SiteFiles } from './page-store';
import { isSourceOf, projectsAmong } from './projects';
import type { Project } from './resolution';
import type { SiteCache } from './site-cache';

/** `project` is the site's own, whose public folder is `root`. A site without one may still have some lying in it. */
export async function publishedFiles(cache: SiteCache, root: Uri, project: Project | undefined): Promise<SiteFiles> {
  const files = await cache.pagesIn(root).files();
  return cache.keep(`published ${root}`, [files, project], async () =>
    project ? copiedBy(project, root, files) : withoutSources(cache, root, files),
  );
}

function copiedBy(project: Project, root: Uri, files: SiteFiles): SiteFiles {
  const isCopied = (name: string): boolean => project.copies(join(root, name));
  return {
    pages: new Map([...files.pages].filter(([, { name }]) => isCopied(name))),
    others: new Set([...files.others].filter(isCopied)),
    skipped: files.skipped.filter(({ name }) => isCopied(name)),
  };
}

async function withoutSources(cache: SiteCache, root: Uri, files: SiteFiles): Promise<SiteFiles> {
  const projects = (await projectsAmong(cache, root, files.others)).filter((folder) => folder !== root);
  if (projects.length === 0) return files;
  const pages = new Map(files.pages);
  for (const folder of projects)
    for (const [key, { name }] of pages) if (await isSourceOf(cache, folder, join(root, name))) pages.delete(key);
  const skipped = projects.map((folder): Skipped => ({ name: nameUnder(root, folder) ?? '', cause: 'source' }));
  return { ...files, pages, skipped: [...files.skipped, ...skipped] };
}
