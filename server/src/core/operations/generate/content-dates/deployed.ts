/** Reads the deployed site's sitemap and fingerprints, and none of its pages. */

import { keepUserError, UserError } from '../../../../base/errors';
import { megabytes } from '../../../../base/words';
import { parseAddress } from '../../../http/address';
import { isAbsentFile } from '../../../http/catch-all';
import type { HttpClient } from '../../../http/client';
import { failureOf } from '../../../http/visit';
import type { LocatedSite } from '../../../site/located-site';
import { fileUrl } from '../../../site/paths';
import type { Url } from '../../../sitemap/url';
import type { CommandContext } from '../../context';
import { fetchLists } from '../../diff/fetch-side';
import type { SideFile } from '../../diff/side';
import { openLiveSite } from '../../online/open-site';
import { DATES_NAME, parseDatesFile, type DatesFile } from './file';

/** The deployed sitemap and its fingerprints. Either may be absent, as before the first deploy. */
export interface Deploy {
  readonly datesFile: DatesFile | undefined;
  readonly lists: readonly Pick<SideFile, 'entries'>[];
}

/** The limit leaves room for some two million pages. */
const WHOLE = { maxBytes: 2 ** 28, timeout: 120_000 };

/** `name` is the sitemap's path in the site. All is requested at `address`, which need not be the public one. */
export async function fetchDeploy(
  address: string,
  name: string,
  site: LocatedSite,
  command: CommandContext,
): Promise<Deploy> {
  const [typed, base] = [parseAddress(address), site.requireAddress()];
  command.inform(`Reading the previous dates from ${typed.url.href}.`);
  const settings = { ...site.settings, baseUrl: base.href, servedAt: address };
  const context = { ...command, inform: () => undefined };
  const { client } = openLiveSite(context, settings, { address: base, typed });
  const [sitemapUrl, datesUrl] = [fileUrl(name, base), fileUrl(name.replace(/[^/]*$/, DATES_NAME), base)];

  const lists = await fetchLists(sitemapUrl.href, settings, context).catch(keepUserError);
  const datesFile = await fetchDatesFile(datesUrl, client).catch(keepUserError);
  const mayBeBehindLogin = lists instanceof UserError && datesFile instanceof UserError;
  const unlessAbsent = async <File>(url: Url, result: File | UserError): Promise<File | undefined> => {
    if (!(result instanceof UserError)) return result;
    if (await isAbsentFile(url, client, mayBeBehindLogin ? base : undefined)) return undefined;
    throw new UserError(`The previous dates cannot be read. ${result.message}`);
  };
  return { lists: (await unlessAbsent(sitemapUrl, lists)) ?? [], datesFile: await unlessAbsent(datesUrl, datesFile) };
}

async function fetchDatesFile(url: Url, client: HttpClient): Promise<DatesFile> {
  const visit = await client.visit(url, WHOLE);
  const { href } = client.toServed(url);
  const failure = visit.response?.isCut ? `is over ${megabytes(WHOLE.maxBytes)} MB` : failureOf(visit);
  if (failure) throw new UserError(`${href} ${failure}.`);
  return parseDatesFile(new TextDecoder().decode(visit.response?.body), href);
}
