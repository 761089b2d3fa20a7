import type { SitemapDocument } from '../check/document';
import type { Settings } from '../site/settings';
import type { SiteSnapshot } from '../site/snapshot';

export const siteFor: (document: SitemapDocument, settings: Settings) => Promise<SiteSnapshot | undefined> = () =>
  Promise.resolve(undefined);
