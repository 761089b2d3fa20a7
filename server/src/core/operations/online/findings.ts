import { remember } from '../../../base/memo';
import type { HttpClient } from '../../http/client';
import type { Outage } from '../../http/host-state';
import { failureOf, type Visit } from '../../http/visit';
import type { LiveResult, LiveResults } from '../../site/live';
import type { Evidence } from '../../site/resolution';
import type { Url } from '../../sitemap/url';

/** Gathers what is amiss with URLs, and tells a host that is down from a page that fails. */
export class LiveFindings {
  private readonly pages: LiveResult[] = [];
  /** The URLs that got no answer of their own. Whether that is their host's fault shows only at the end. */
  private readonly unanswered: LiveResult[] = [];
  private readonly checked = new Map<string, true | Evidence>();

  constructor(private readonly client: HttpClient) {}

  get results(): LiveResults {
    const { outages } = this.client;
    const pages = [...this.pages];
    const checked = new Map(this.checked);
    const unreachable = new Map<string, Outage & { skipped: Set<string> }>();
    for (const result of this.unanswered) {
      const { origin, href, key } = result.url;
      const outage = outages.get(origin);
      if (!outage) {
        pages.push(result);
        continue;
      }
      remember(unreachable, origin, () => ({ ...outage, skipped: new Set<string>() })).skipped.add(href);
      if (checked.has(key)) checked.set(key, { reason: `cannot be requested, as ${outage.cause}` });
    }
    return { pages, checked, unreachable };
  }

  add(result: LiveResult): void {
    this.pages.push(result);
  }

  setChecked({ key }: Url): void {
    this.checked.set(key, true);
  }

  setUnchecked({ key }: Url, evidence: Evidence): void {
    this.checked.set(key, evidence);
  }

  /** Returns whether the visit ended in a failure, which is then recorded. */
  addFailure(url: Url, visit: Visit): boolean {
    const reason = failureOf(visit);
    if (reason === undefined) return false;
    const { status } = visit;
    const isAnswered = visit.url.origin !== url.origin || (status !== undefined && status !== 429 && status !== 503);
    (isAnswered ? this.pages : this.unanswered).push({ url, failure: { reason, status } });
    return true;
  }
}
