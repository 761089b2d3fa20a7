/**
 * The one judgement of whether a page that could be indexed is only a *view*: a filter, a search, a later page of a list
 * or a date archive. Its URL says that it may be one, and what it shows decides: a view has nothing of its own to say.
 */

import { remember } from '../../../base/memo';
import { compacted, hashOf } from '../../../base/strings';
import type { LiveSite } from '../../http/live-site';
import { wordsAndNumbersOf, wordsOf, type Content } from '../../pages/content';
import { requestKeyOf, type Url } from '../../sitemap/url';
import { haveSameTitle, lookAlike, titleOf, type Link } from './link';
import * as shapes from './url-shapes';

/** What is kept of a page that may be a view, or that links to one. */
interface Shown {
  readonly heading: string | undefined;
  readonly targets: readonly Link[];
  /** A text field repeats a parameter of its query. */
  readonly showsQuery: boolean;
}

/** Past this many, a further passage counts as its page's own. */
const MAX_PASSAGES = 1_000_000;
const MAX_WORDS_OF_CAPTION = 6;
const LATER_PAGE = 'is a later page of a list';
const FILTER = 'only sorts or filters a list';
const SEARCH = 'is a search';
const ARCHIVE = 'is a date archive';

export class Views {
  private readonly shown = new Map<Link, Shown>();
  /** By its hash, the page that a passage belongs to, or `null` if several have it. */
  private readonly owners = new Map<number, Link | null>();
  private readonly withOwnContent = new Set<Link>();
  private readonly byPath = new Map<string, Link[]>();
  private readonly listed = new Map<Link, Set<Link>>();
  /** The folders that have a page whose name is a number, and no year. */
  private readonly numberedFolders = new Set<string>();
  private echoTest: Promise<boolean> | undefined;

  constructor(
    private readonly site: LiveSite,
    private readonly links: ReadonlyMap<string, Link>,
  ) {}

  /** Called for each page as it is read. Most need no closer look, so `read` is then not called. */
  note(link: Link, targets: readonly Link[], read: () => Content): void {
    if (!mayBeView(link) && !targets.some(mayBeView)) return;
    const { heading, passages, images, fields } = read();
    const query = new URL(link.url.href).searchParams;
    const showsQuery = [...query].some(([name, value]) => fields.includes(`${name}=${value}`));
    this.shown.set(link, { heading: heading && compacted(heading), targets: [...new Set(targets)], showsQuery });
    remember(this.byPath, link.url.path, () => []).push(link);
    const values = [...query.values(), shapes.yearAtEnd(link.url) ?? ''].map(wordsAndNumbersOf).filter(Boolean);
    const texts = passages.flatMap((passage) => (isCaption(passage, values) ? [] : wordsOf(passage) || []));
    for (const hash of [...texts, ...images].map(hashOf)) {
      const owner = this.owners.get(hash);
      if (owner === undefined && this.owners.size >= MAX_PASSAGES) this.withOwnContent.add(link);
      else if (owner === undefined || (owner && shapes.isNarrower(owner.url, link.url))) this.owners.set(hash, link);
      else if (owner && !shapes.isNarrower(link.url, owner.url)) this.owners.set(hash, null);
    }
  }

  /** Called when all pages are read, before the first is judged. */
  finish(): void {
    for (const owner of this.owners.values()) if (owner) this.withOwnContent.add(owner);
    this.owners.clear();
    for (const { url, answer } of this.links.values()) {
      const [, folder] = /^(.*\/)(?!(?:19|20)\d\d\b)\d+\/?$/.exec(url.path) ?? [];
      if (folder && answer?.page) this.numberedFolders.add(folder);
    }
  }

  /** For a page that can be indexed. The reason is worded to follow its URL. */
  async whyNotListed(link: Link): Promise<string | undefined> {
    // WordPress makes these beside a post, each its own canonical URL, and leaves them out of its own sitemap.
    if (link.isAttachment && !link.isInLiveSitemap) return 'only shows a file that is attached to a post';
    // Some of its themes name a post's last page of comments as the post's canonical URL.
    if (shapes.isPageOfComments(link.url) && !link.isCanonicalOfAnother) return 'only has further comments on a post';
    const hasCanonicalLink = link.answer?.page?.signals.canonical !== undefined;
    const reason = this.kindOfView(link);
    if (reason === undefined) return hasCanonicalLink ? undefined : this.asOtherSpelling(link);
    return !hasCanonicalLink || (await (this.echoTest ??= this.echoesAnyUrl(link.url))) ? reason : undefined;
  }

  private kindOfView(link: Link): string | undefined {
    const shown = this.shown.get(link);
    if (!shown || !mayBeView(link)) return undefined;
    // The site's own sitemap vouches for a page as its own text does.
    const hasOwn = this.withOwnContent.has(link) || link.isInLiveSitemap === true;
    const { url } = link;
    const role = shapes.hasQuery(url) ? shapes.roleOfQuery(url) : undefined;
    if (shown.showsQuery || (!hasOwn && shapes.isSearch(url))) return SEARCH;
    if (!hasOwn && this.isArchive(link)) return ARCHIVE;
    // Chapters and posts are numbered too, but have a text of their own, and only the links of the one before.
    if (role === 'paging' || shapes.isPageNumber(url))
      return !hasOwn || this.listsMore(link, shown) ? LATER_PAGE : undefined;
    if (!role) return link.isNext && !hasOwn && this.listsMore(link, shown) ? LATER_PAGE : undefined;
    return this.isFilter(link, shown, hasOwn) ? FILTER : undefined;
  }

  /** Whether it links to a page outside its own series that the page before it does not. */
  private listsMore({ url, from }: Link, { targets }: Shown): boolean {
    const before = new Set(from && this.shown.get(from)?.targets);
    const isOfSeries = (other: Url): boolean =>
      shapes.hasQuery(url)
        ? shapes.namedPageOf(other).href === shapes.namedPageOf(url).href
        : shapes.seriesOfPath(other) === shapes.seriesOfPath(url);
    return targets.some((to) => to !== from && !before.has(to) && !isOfSeries(to.url));
  }

  /** An archive's title names its date, unless the site gives all pages one title. `/p/2024` beside `/p/7` is no date. */
  private isArchive(link: Link): boolean {
    const { url, from } = link;
    const year = shapes.yearAtEnd(url);
    const [, folder = ''] = /^(.*\/)\d{4}\/?$/.exec(url.path) ?? [];
    if (year === undefined || this.numberedFolders.has(folder)) return false;
    const name = `${titleOf(link) ?? ''} ${this.shown.get(link)?.heading ?? ''}`;
    return name.includes(year) || (from !== undefined && haveSameTitle(link, from));
  }

  /** A filter shows a part of its list: the same URL with fewer parameters. */
  private isFilter(link: Link, { heading, targets }: Shown, hasOwn: boolean): boolean {
    const { url } = link;
    const role = shapes.roleOfQuery(url);
    if (role === 'arranging' && !hasOwn) return true;
    const wider = shapes.widerUrlsOf(url).flatMap((each) => this.links.get(requestKeyOf(each)) ?? []);
    const list = wider.find((each) => this.shown.has(each));
    if (!list) return false;
    const listHeading = this.shown.get(list)?.heading;
    const hasListTitle = haveSameTitle(link, list) && heading === listHeading;
    const items = this.itemsOf(list);
    const elsewhere = targets.filter((to) => to.url.path !== url.path);
    const listsNothingNew = elsewhere.every((to) => items.has(to));

    // A text of its own makes it a page, unless that is a remark above some items. The start links to any menu's pages.
    const showsItems = listsNothingNew && elsewhere.some(({ from }) => from?.from !== undefined);
    if (hasOwn)
      return showsItems && !link.isInLiveSitemap && (role === 'arranging' || (hasListTitle && role !== 'naming'));
    // Where one script serves a whole site, its categories list only what its home page does too.
    if (shapes.isFrontController(list.url)) return lookAlike(link, list);
    // A post may be shown in full on the list that leads to it, but does not name that list in its heading.
    const namesList = wordsOf(heading ?? titleOf(link) ?? '').includes(wordsOf(listHeading ?? titleOf(list) ?? ''));
    if (role === 'naming' && !namesList) return false;
    return listsNothingNew || (hasListTitle && role !== 'naming' && !shapes.isScript(url));
  }

  /** All that a list links to, on its later pages too. */
  private itemsOf(list: Link): Set<Link> {
    return remember(this.listed, list, () => {
      const later = (this.byPath.get(list.url.path) ?? []).filter(({ url }) => shapes.rolesOf(url).includes('paging'));
      const pages = [
        list,
        ...later,
        ...(this.shown.get(list)?.targets.filter(({ url }) => shapes.isPageNumber(url)) ?? []),
      ];
      return new Set(pages.flatMap((page) => this.shown.get(page)?.targets ?? []));
    });
  }

  /** Many servers give one page for `/a`, `/a/` and `/a/index.html`. */
  private asOtherSpelling(link: Link): string | undefined {
    if (shapes.hasQuery(link.url)) return undefined;
    const stem = requestKeyOf(link.url).replace(INDEX_FILE, '').replace(/\/$/, '');
    const twins = ['/', '', '/index.html', '/index.htm', '/index.php']
      .flatMap((ending) => this.links.get(stem + ending) ?? [])
      .filter((twin) => twin.answer?.indexability?.kind === 'indexable' && lookAlike(twin, link));
    const isIndexFile = ({ url }: Link): number => Number(INDEX_FILE.test(url.path));
    const [best = link] = twins.sort((a, b) => isIndexFile(a) - isIndexFile(b) || b.timesLinked - a.timesLinked);
    return best === link ? undefined : `is the same page as ${best.url.href}`;
  }

  /** A canonical link that repeats whatever was requested, even a made-up parameter, proves nothing. */
  private async echoesAnyUrl(url: Url): Promise<boolean> {
    const { answer } = await this.site.peek(shapes.withParameters(url, [...shapes.parametersOf(url), MADE_UP]));
    return answer.page?.signals.canonical?.href.includes(MADE_UP) === true;
  }
}

const INDEX_FILE = /\/index\.(?:html?|php)$/;
const MADE_UP = 'sitemaptools=1';

/** A few words that repeat a part of the URL, such as "3 results for fern", only say what a view shows. */
function isCaption(passage: string, values: readonly string[]): boolean {
  const repeats = values.some((value) => ` ${passage} `.includes(` ${value} `));
  return repeats && passage.split(' ').length <= MAX_WORDS_OF_CAPTION;
}

function mayBeView({ url, isNext }: Link): boolean {
  return shapes.mayBeView(url) || (isNext === true && /\d/.test(url.path));
}
