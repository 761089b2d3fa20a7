import { quote } from '../../../base/words';
import type { LiveResults } from '../../site/live';
import type { Site } from '../../site/site';
import type { LinkedFile } from '../../sitemap/linked-files';
import type { Rule } from '../rule';
import { fileSearch, type FaultyFile } from './linked-files';
import { pageAuditOf } from './page-checks';

const failingOnline = fileSearch(({ url }: LinkedFile, live: LiveResults) => live.files?.get(url.href)?.failure);

const missingOnDisk = fileSearch(({ url }: LinkedFile, site: Site) => {
  const found = site.resolve(url);
  if (found.kind !== 'missing') return undefined;
  // A project's build makes files of its own, in folders such as `_astro/` that its source does not have.
  const folder = site.nameOf(url)?.replace(/\/?[^/]*$/, '');
  return site.facts.project && folder && !site.folders.has(folder)
    ? undefined
    : { reason: 'is not in this site', status: found.status };
});

export const missingFile: Rule = {
  id: 'missing-file',
  severity: 'warning',
  about: {
    finds:
      'An image, a video, a thumbnail or a stylesheet of this site that is not on disk, or that Check URLs Online does not get. ' +
      'Files on other hosts are left alone.',
    why: 'Search engines drop an image or a video that they cannot fetch. Without its stylesheet, a browser shows the sitemap as a blank page.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/image-sitemaps',
  },
  examples: {
    bad: '<!-- The site has img/fern.png -->\n<url><loc>https://shop.test/</loc></url>\n<url><loc>https://shop.test/fern.html</loc><image:image><image:loc>https://shop.test/img/fern.jpg</image:loc></image:image></url>',
    good: '<url><loc>https://shop.test/fern.html</loc><image:image><image:loc>https://shop.test/img/fern.png</image:loc></image:image></url>',
  },
  file(file, report) {
    const site = pageAuditOf(file)?.site;
    const online = file.live?.files?.size ? failingOnline(file, file.live) : [];
    // Where both have a fault, the server's word is the one to give.
    const faulty = new Map<number, FaultyFile<{ reason: string; status?: number | undefined }>>();
    for (const each of [...(site ? missingOnDisk(file, site) : []), ...online]) faulty.set(each.start, each);
    for (const { kind, url, start, end, fault } of faulty.values()) {
      report({
        at: { start, end },
        message: `The ${kind} ${quote(url.href)} ${fault.reason}. Correct its address, or publish the file.`,
        status: fault.status,
        target: url.href,
        // The files of one folder are mostly copied, and lost, together.
        cause: url.path.replace(/[^/]*$/, ''),
      });
    }
  },
};
