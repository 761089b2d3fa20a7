/** A crawler keeps no cookies, so a server may put a session into each link, under a name of its own choosing. */

import { remember } from '../../../base/memo';
import type { LiveSite } from '../../http/live-site';
import { outlineOf, wordsAndNumbersOf } from '../../pages/content';
import { trackingParametersIn, withoutTrackingParameters } from '../../sitemap/tracking-parameters';
import { parseUrl, type Url } from '../../sitemap/url';
import { parametersOf, withParameters } from './url-shapes';

/** A parameter whose value holds a long run of letters and digits, or a UUID. An item's id may look the same. */
const HAS_TOKEN = /=.*?(?:(?=[a-z]{0,64}\d)(?=\d{0,64}[a-z])[a-z\d]{16}|[\da-f]{8}(?:-[\da-f]{4}){4})/i;

/** A token is a session if the page is the same without it. */
export class Sessions {
  /** The names that hold a session on any page. */
  private readonly names = new Set<string>();
  /** For each `name=token` that made no difference to a page, that page. */
  private readonly idleOn = new Map<string, string>();
  /** By the path and the name, whether the first token there made no difference. */
  private readonly firstTests = new Map<string, Promise<boolean>>();

  constructor(private readonly site: LiveSite) {}

  /** Without tracking parameters, the sessions that are known so far, or a `?` that has nothing after it. */
  bare(url: Url): Url {
    const plain = withoutKnown(url);
    return this.names.size > 0 ? without(plain, (each) => this.names.has(nameOf(each)) && HAS_TOKEN.test(each)) : plain;
  }

  /** As `bare`, after a test of each token that is not known yet. */
  async withoutSession(found: Url): Promise<Url> {
    let url = this.bare(found);
    for (const token of parametersOf(url).filter((each) => HAS_TOKEN.test(each))) {
      const [tested, shorter] = [url, without(url, (each) => each === token)];
      let ownTest: Promise<boolean> | undefined;
      const place = `${url.path} ${nameOf(token)}`;
      if (!(await remember(this.firstTests, place, () => (ownTest = this.areSame(tested, shorter))))) continue;
      if (!this.names.has(nameOf(token)) && !(await (ownTest ?? this.areSame(tested, shorter)))) continue;
      // The id of a deleted item makes no difference to one page. A session makes none to several.
      if (remember(this.idleOn, token, () => shorter.href) !== shorter.href) this.names.add(nameOf(token));
      url = shorter;
    }
    return url;
  }

  /** A listed URL without its session, if it holds one. Tracking parameters are the user's own choice. */
  async ofEntry(url: Url): Promise<Url | undefined> {
    const bare = await this.withoutSession(url);
    const hasSession = trackingParametersIn(url.href).some(({ purpose }) => purpose === 'session');
    return hasSession || parametersOf(withoutKnown(url)).length > parametersOf(bare).length ? bare : undefined;
  }

  /** Whether a redirect only puts a session into the URL. */
  isAddedBy(url: Url, location: Url): boolean {
    const own = parametersOf(url);
    const rest = without(this.bare(location), (each) => HAS_TOKEN.test(each) && !own.includes(each));
    return location.href !== url.href && rest.href === url.href;
  }

  private async areSame(url: Url, shorter: Url): Promise<boolean> {
    const [{ answer, body }, other] = await Promise.all([this.site.peek(url), this.site.peek(shorter)]);
    const { location, page } = other.answer;
    if (location) return this.isAddedBy(shorter, location);
    if (!body || !other.body || page?.signals.isShell || page?.signals.title !== answer.page?.signals.title)
      return false;
    return wordsAndNumbersOf(outlineOf(body.html)) === wordsAndNumbersOf(outlineOf(other.body.html));
  }
}

/** Without the parameters that are known by their names to track a visitor. */
function withoutKnown(url: Url): Url {
  const href = withoutTrackingParameters(url.href).replace(/^([^?]*)\?$/, '$1');
  return href === url.href ? url : (parseUrl(href) ?? url);
}

function nameOf(parameter: string): string {
  return parameter.slice(0, parameter.indexOf('='));
}

function without(url: Url, isUnwanted: (parameter: string) => boolean): Url {
  const all = parametersOf(url);
  return all.some(isUnwanted)
    ? withParameters(
        url,
        all.filter((each) => !isUnwanted(each)),
      )
    : url;
}
