/** A site's public address, with what it rests on, and the address that the settings give. */
import { standardUrl } from '../../base/address';
import { ignoringUserError } from '../../base/errors';
import { ancestorsOf, isWithin, nameUnder, type Uri } from '../../base/uri';
import type { Settings } from '../settings/settings';
import type { Url } from '../sitemap/url';
import { baseOf } from './paths';
import type { SiteCache } from './site-cache';

export interface Address {
  /** Ends in a slash. */
  readonly url: Url;
  /** Worded to follow "going by". */
  readonly evidence:
    | 'the settings'
    | 'the existing sitemap'
    | 'robots.txt'
    | 'the parts of the index'
    | 'the pages’ canonical links'
    | 'the sitemap’s URLs'
    | 'the table’s URLs'
    | 'the table’s paths'
    | 'the running site'
    | 'the project’s config'
    | 'CNAME'
    | 'package.json';
  /** The folder may be served at quite another address instead. A URL that has no file in it is then unknown, and not missing. */
  readonly hasRival?: boolean;
}

/** The folder that is deployed, which is the site's *root*, and the address at which it is served. */
export interface Placement {
  readonly root: Uri;
  readonly address: Address;
  /** The address is too unsure to write by, so it is only suggested. */
  readonly isInDoubt?: boolean;
  /** No URL but the home page's leads to a file. */
  readonly isByHomePage?: boolean;
}

export function withRival(placement: Placement): Placement {
  return { ...placement, address: { ...placement.address, hasRival: true }, isInDoubt: true };
}

export type SiteSettings = Pick<Settings, 'root' | 'baseUrl'>;

/** The `root` and `baseUrl` settings, as far as they apply to one site. */
export interface ConfiguredSite {
  /** The `root` setting, spelt as the file's own URI is. */
  readonly root?: Uri | undefined;
  readonly address?: Address | undefined;
}

export function addressFrom(baseUrl: string | undefined, evidence: Address['evidence']): Address | undefined {
  const url = baseOf({ baseUrl });
  return url && { url, evidence };
}

/** What the settings say of the site around a file or a folder. `baseUrl` is the address of `root`, and of no other. */
export async function configuredSite(
  { workspace }: SiteCache,
  uri: Uri,
  settings: SiteSettings,
): Promise<ConfiguredSite> {
  const { root, baseUrl } = settings;
  const address = addressFrom(baseUrl, 'the settings');
  if (root === undefined || isWithin(root, uri)) return { root, address };
  // One of the two may be reached through a symbolic link.
  const [realRoot, real] = await Promise.all(
    [root, uri].map((each) => ignoringUserError(() => workspace.realUri(each))),
  );
  const name = realRoot && real && nameUnder(realRoot, real);
  return name === undefined ? {} : { root: ancestorsOf(uri)[name ? name.split('/').length : 0], address };
}

/** The custom domain that a `CNAME` file names. */
export function domainInCname(text: string): string | undefined {
  const written = /^\s*(?:https?:\/\/)?([^\s/#]+\.[^\s/#]+)/i.exec(text)?.[1];
  return written && standardUrl(`https://${written}`)?.hostname.replace(/\.$/, '');
}
