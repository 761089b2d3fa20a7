import { remember } from '../../base/memo';
import { headerUrl } from '../pages/directives';
import { resolveUrl } from '../pages/page';
import type { Url } from '../sitemap/url';
import { HttpFailure, type Http, type HttpRequest, type HttpResponse } from '../workspace/http';
import { hostOf } from './address';
import { HostState, type Outage } from './host-state';
import type { ServedAt } from './served-at';
import { followRedirects, isRedirect, type Answer, type Visit } from './visit';

export type RequestOptions = Pick<HttpRequest, 'json' | 'maxBytes' | 'bodyType' | 'timeout'>;

export interface Reply extends Answer {
  /** The server's reply, whatever its status. Absent if there was none. */
  readonly response?: HttpResponse | undefined;
}

/** Headers that may hold secrets, and the one origin that gets them. */
export interface Credentials {
  readonly origin: string;
  readonly headers: Readonly<Record<string, string>>;
}

export interface HttpClientOptions {
  /** The origins that the user chose. Only their hosts, each with its port, may be private. */
  readonly namedOrigins: Iterable<string>;
  readonly servedAt?: ServedAt | undefined;
  readonly credentials?: readonly Credentials[];
  readonly userAgent?: string | undefined;
  readonly concurrency?: number;
}

/**
 * The requests of one command. It waits when asked to, gives up on a host that is down, and keeps out of private
 * networks. URLs go in and come out in the site's public address, wherever the site is served.
 */
export class HttpClient {
  readonly concurrency: number;

  private readonly namedHosts: ReadonlySet<string>;
  private servedAt: ServedAt | undefined;
  private unfinished = 0;
  private readonly hosts = new Map<string, HostState>();

  constructor(
    private readonly http: Http,
    private readonly signal: AbortSignal,
    private readonly options: HttpClientOptions,
  ) {
    this.concurrency = options.concurrency ?? 1;
    this.servedAt = options.servedAt;
    this.namedHosts = new Set(Array.from(options.namedOrigins, hostOf));
  }

  /** By origin, the hosts that get no more requests. */
  get outages(): Map<string, Outage> {
    const outages = [...this.hosts.values()].flatMap(({ outage }) => outage ?? []);
    return new Map(outages.map((outage) => [outage.url.origin, outage]));
  }

  /** Whether any request is waiting for another to end. */
  get hasQueue(): boolean {
    return this.unfinished >= this.concurrency;
  }

  visit(url: Url, options: RequestOptions): Promise<Visit<Reply>> {
    return followRedirects(url, (each) => this.send(each, options));
  }

  /** Follows no redirect. */
  async send(url: Url, options: RequestOptions): Promise<Reply> {
    const { signal } = this;
    const served = this.toServed(url);
    const host = remember(this.hosts, served.origin, () => new HostState(this.concurrency));
    const request = { ...options, ...this.accessTo(served.origin), url: served.href, signal };
    let response: HttpResponse | undefined;
    const attempt = async (tries: number): Promise<Reply | undefined> => {
      const sentAt = Date.now();
      try {
        response = await this.http.send(request);
        return host.noteResponse(url, response, tries, sentAt) ? undefined : this.replyOf(response, served);
      } catch (error) {
        if (!(error instanceof HttpFailure)) throw error;
        host.noteFailure(url, error, sentAt);
        return host.outage ? undefined : { failure: `cannot be fetched: ${error.message}` };
      }
    };
    for (let tries = 1; !host.outage; tries++) {
      this.unfinished++;
      const reply = await host.inTurn(signal, () => attempt(tries)).finally(() => this.unfinished--);
      if (reply) return reply;
    }
    return { failure: `cannot be fetched: ${host.outage.cause}`, response };
  }

  /** Does the work for a few items at a time. The first that throws ends it. */
  async forEach<Item>(items: Iterable<Item>, work: (item: Item) => Promise<void>): Promise<void> {
    // Leaving a loop over a generator closes it for the other loops too.
    const pending = (function* () {
      yield* items;
    })();
    const worker = async (): Promise<void> => {
      for (const item of pending) {
        this.signal.throwIfAborted();
        await work(item);
      }
    };
    await Promise.all(Array.from({ length: this.concurrency }, worker));
  }

  /** For a server whose first reply shows that it stands in for a public site. */
  serveAt(servedAt: ServedAt): void {
    this.servedAt = servedAt;
  }

  toServed(url: Url): Url {
    return this.servedAt?.toServed(url) ?? url;
  }

  toPublic(url: Url): Url {
    return this.servedAt?.toPublic(url) ?? url;
  }

  private replyOf(response: HttpResponse, served: Url): Reply {
    const { status, statusLine, headers } = response;
    if (status < 300) return { status, response };
    if (!isRedirect(status)) return { status, response, failure: `answers ${statusLine}` };
    const [written] = headers.location ?? [];
    const target = written ? resolveUrl(headerUrl(written), served) : undefined;
    if (target) return { status, response, location: this.toPublic(target) };
    return { status, response, failure: `answers ${status} with no http(s) address to go to` };
  }

  private accessTo(origin: string): Pick<HttpRequest, 'mayBePrivate' | 'headers'> {
    const { credentials = [], userAgent } = this.options;
    const headers: Record<string, string> = userAgent ? { 'user-agent': userAgent } : {};
    for (const each of credentials) {
      // Secrets follow a redirect from `http:` to `https:`, but not one the other way.
      if (origin === each.origin || origin === each.origin.replace('http:', 'https:'))
        Object.assign(headers, each.headers);
    }
    return { mayBePrivate: this.namedHosts.has(hostOf(origin)), headers };
  }
}
