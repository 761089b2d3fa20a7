/** Requesting one page, and what is kept of the reply. */
import { detached } from '../../base/strings';
import { hasPasswordField } from '../pages/content';
import { indexabilityOf, type Indexability } from '../pages/indexability';
import { resolveLink, resolveUrl, type LinkSignal, type Page, type PageSignals, type ReadOptions } from '../pages/page';
import { HTML_TYPE, htmlOf, pageFromResponse } from '../pages/response';
import type { Url } from '../sitemap/url';
import { sleep } from '../workspace/turns';
import type { HttpClient, RequestOptions } from './client';
import type { Answer } from './visit';

/** What a page's URL gave, without the body. */
export interface PageAnswer extends Answer {
  /** Its links are absolute, in the public address. Absent after a redirect or a failure. */
  readonly page?: Page;
  /** With no `status`, that of a URL which robots.txt kept us from requesting. */
  readonly indexability?: Indexability;
  /** The length of its text, if it is HTML. */
  readonly length?: number | undefined;
  readonly asksForPassword?: boolean;
  /** Its `Last-Modified` header. */
  readonly lastModified?: string | undefined;
}

export interface Download<Kept extends PageAnswer = PageAnswer> {
  readonly answer: Kept;
  readonly body?: PageBody | undefined;
}

export interface PageBody {
  readonly html: string;
  /** It goes on past `MAX_PAGE_BYTES`. */
  readonly isCut: boolean;
  /** What its links are relative to, where it is served. */
  readonly base: Url;
}

export const MAX_PAGE_BYTES = 15 * 2 ** 20;

const PAGE: RequestOptions = { maxBytes: MAX_PAGE_BYTES, bodyType: HTML_TYPE, timeout: 30_000 };

/** The page of `url`, which is asked for at `alias`. Follows no redirect. */
export async function downloadPage(client: HttpClient, url: Url, alias: Url, options: ReadOptions): Promise<Download> {
  const { response, ...answer } = await client.send(alias, PAGE);
  if (!response || answer.location || answer.failure) return { answer };
  // Lets the next request go out first, so that the server works while this page is parsed.
  if (client.hasQueue) await sleep(1);
  const html = htmlOf(response);
  const served = pageFromResponse(client.toServed(url), response, html, options);
  const page = { url, signals: inPublicAddress(served, client) };
  const lastModified = response.headers['last-modified']?.[0];
  const base = (served.signals.base && resolveLink(served, '')) || served.url;
  return {
    answer: {
      status: answer.status,
      page,
      indexability: indexabilityOf(page),
      length: html?.length,
      asksForPassword: hasPasswordField(html ?? ''),
      lastModified,
    },
    body: html === undefined ? undefined : { html, isCut: response.isCut, base },
  };
}

function inPublicAddress(page: Page, client: HttpClient): PageSignals {
  const { canonical, redirect, next, alternates, images } = page.signals;
  const absolute = (href: string, from: LinkSignal['from'] = 'tag'): string => {
    const url = from === 'tag' ? resolveLink(page, href) : resolveUrl(href, page.url);
    return url ? detached(client.toPublic(url).href) : href;
  };
  return {
    ...page.signals,
    base: undefined,
    canonical: canonical && { ...canonical, href: absolute(canonical.href, canonical.from) },
    redirect: redirect && { ...redirect, href: absolute(redirect.href, redirect.from) },
    next: next && absolute(next),
    alternates: alternates?.map(({ hreflang, href }) => ({ hreflang, href: absolute(href) })),
    images: images?.map((href) => absolute(href)),
  };
}
