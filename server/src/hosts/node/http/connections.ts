/** The way to a host: direct or through a proxy, and never into a private network unless the user named the host. */

import type { LookupFunction } from 'node:net';
import { Agent, EnvHttpProxyAgent, Pool, type Dispatcher } from 'undici';
import { standardUrl } from '../../../base/address';
import { UserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { HttpFailure, type ProxySettings } from '../../../core/workspace/http';
import { addressIn, isLoopback, isPublicAddress, privateAddress, publicOnly } from './addresses';

/** A server that is silent for this long has failed, however long the whole exchange may take. */
export const MAX_SILENCE = 15_000;

/** Browsers take headers of this size. Node's own limit is less than some sites' Content-Security-Policy. */
export const MAX_HEADER_BYTES = 256 * 1024;

export class Connections {
  private readonly proxies: { readonly httpProxy: string; readonly httpsProxy: string; readonly noProxy?: string };

  /** Apart, so that a guarded request never gets a socket that was opened without the guard. */
  private readonly dispatchers: Partial<Record<'loopback' | 'open' | 'guarded', Dispatcher>> = {};

  private readonly areLoopback = new Map<string, boolean>();

  constructor(
    private readonly lookup: LookupFunction,
    proxy: ProxySettings = {},
  ) {
    const { env } = process;
    this.proxies = {
      httpProxy: proxy.url ?? env.http_proxy ?? env.HTTP_PROXY ?? '',
      httpsProxy: proxy.url ?? env.https_proxy ?? env.HTTPS_PROXY ?? '',
      noProxy: proxy.exceptions?.join(),
    };
  }

  async dispatcherFor(url: URL, mayBePrivate: boolean): Promise<Dispatcher> {
    if (!mayBePrivate) {
      await this.refusePrivate(url);
      return (this.dispatchers.guarded ??= this.throughProxy(publicOnly(this.lookup)));
    }
    // To a proxy, `localhost` is the proxy's own machine.
    if (remember(this.areLoopback, url.hostname, () => isLoopback(url)))
      return (this.dispatchers.loopback ??= new Agent(agentOptions(this.lookup)));
    return (this.dispatchers.open ??= this.throughProxy(this.lookup));
  }

  /** What the guard on the socket's lookup does not see: an IP address, and a name that a proxy will look up. */
  private async refusePrivate(url: URL): Promise<void> {
    const address = addressIn(url);
    if (isLoopback(url) || (address && !isPublicAddress(address))) throw privateAddress();
    const { httpProxy, httpsProxy } = this.proxies;
    if (address || !(httpProxy || (httpsProxy && url.protocol === 'https:'))) return;
    const error = await new Promise((resolve) => publicOnly(this.lookup)(url.hostname, { all: true }, resolve));
    if (error instanceof HttpFailure) throw error;
    if (error)
      throw new HttpFailure('its name cannot be looked up here, so the proxy was not asked for it', 'withheld');
  }

  private throughProxy(lookup: LookupFunction): Dispatcher {
    const { httpProxy, httpsProxy, noProxy } = this.proxies;
    const proxies = { httpProxy: proxyUrl(httpProxy), httpsProxy: proxyUrl(httpsProxy), noProxy };
    // Many proxies open a tunnel only to the port of HTTPS.
    return new EnvHttpProxyAgent({ ...agentOptions(lookup), ...proxies, proxyTunnel: false });
  }
}

function agentOptions(lookup: LookupFunction): Pick<Agent.Options, 'connect' | 'factory'> {
  return {
    connect: { lookup, timeout: MAX_SILENCE },
    // Only what the factory sets reaches the pool for plain HTTP through a proxy.
    factory: (origin, options: Pool.Options) => new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES }),
  };
}

/** `proxy.example:8080` is taken as curl takes it. The message leaves the value out, as it may hold a password. */
function proxyUrl(setting: string): string {
  const url = setting === '' || setting.includes('://') ? setting : `http://${setting}`;
  if (url === '' || (/^(?:https?|socks5?):/i.test(url) && standardUrl(url))) return url;
  throw new UserError('The proxy’s address is not valid. Write it like http://proxy.example:8080.');
}
