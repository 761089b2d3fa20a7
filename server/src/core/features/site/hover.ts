import { relativePath } from '../../../base/uri';
import { indexabilityOf, reasonOf } from '../../pages/indexability';
import type { SiteSnapshot } from '../../site/snapshot';
import type { Url } from '../../sitemap/url';
import { asCode, decodedUrl } from '../describe';

const MAX_TITLE_LENGTH = 200;

/** What a URL gets, in Markdown: for a page its title, its file, and whether it can be indexed. */
export function describePage(url: Url, snapshot: SiteSnapshot | undefined): string | undefined {
  const { site, isCompared } = snapshot?.audit ?? {};
  if (!site || site.nameOf(url) === undefined) return undefined;
  const found = site.resolve(url);
  const page = site.pageAt(url, found);
  if (!page) {
    const file = site.fileAt(url);
    const subject = file && found.kind === 'unknown' ? asCode(file.name) : 'This URL';
    return isCompared && 'evidence' in found ? `${subject} ${asText(found.evidence.reason)}.` : undefined;
  }

  const { file, route, signals } = page;
  const source = file ?? (route && relativePath(site.facts.project?.folder ?? site.facts.root, route.uri));
  const indexability = indexabilityOf(page, snapshot?.robots?.rules);
  const cause =
    indexability.kind === 'indexable' ? undefined : reasonOf(indexability, ({ href }) => asCode(decodedUrl(href)));
  const state = `${source ? asCode(source) : 'This URL'} is ${cause ? `not indexable: it ${cause}` : 'indexable'}.`;
  const title = signals.title?.slice(0, MAX_TITLE_LENGTH).trim();
  return title ? `**${asText(title)}**\n\n${state}` : state;
}

/** Markdown lets any ASCII punctuation be escaped. */
function asText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s+/g, ' ');
}
