import { basename, join, relativePath } from '../../../base/uri';
import { quote } from '../../../base/words';
import { rootSpan } from '../root-span';
import type { Rule } from '../rule';
import { pageAuditOf } from './page-checks';

export const sitemapNotPublished: Rule = {
  id: 'sitemap-not-published',
  severity: 'warning',
  about: {
    finds:
      'A sitemap in a project’s source that the build will not copy: it is outside the public folder, and no script or config copies it.',
    why: 'The deployed site does not have it, so no search engine ever reads it.',
    fixes: 'Move the file into the public folder.',
    source: 'https://vite.dev/guide/assets#the-public-directory',
  },
  examples: {
    bad: '<!-- In sitemap.xml, beside package.json -->\n<url><loc>https://shop.test/ferns</loc></url>',
    good: '<!-- In public/sitemap.xml -->\n<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    const site = pageAuditOf(file)?.site;
    const project = site?.facts.project;
    if (!project || project.mayPublish(file.uri)) return;
    const name = basename(file.uri);
    const target = join(project.publicFolder, name);
    const shown = quote(relativePath(project.folder, target));
    const canMove = project.copies(target) && !site.has(name);
    const wayOut = canMove
      ? `Move it to ${shown}.`
      : project.copies(target)
        ? `It publishes ${shown} in its place.`
        : 'Name it among the "assets" in angular.json.';
    report({
      at: rootSpan(file),
      message: `The build of this ${project.name} project will not publish this file. ${wayOut}`,
      fixes: canMove ? [{ title: `Move to ${shown}`, safe: false, edits: [], command: 'moveToPublic' }] : [],
    });
  },
};
