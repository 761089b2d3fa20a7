/** HTTP for Node. Import this on demand: its library is slow to load. */

import { lookup as systemLookup } from 'node:dns';
import { STATUS_CODES } from 'node:http';
import type { LookupFunction } from 'node:net';
import { standardUrl } from '../../../base/address';
import { remember } from '../../../base/memo';
import { HttpFailure, type Http, type HttpRequest, type HttpResponse } from '../../../core/workspace/http';
import { Connections } from './connections';
import { decodeBody } from './content-encoding';
import { exchange } from './exchange';

export function createHttp(lookup: LookupFunction = systemLookup): Http {
  const byProxy = new Map<string | undefined, Connections>();
  return {
    async send(request: HttpRequest): Promise<HttpResponse> {
      const url = standardUrl(request.url);
      if (!url) throw new HttpFailure('its name is not valid', 'connection');
      const connections = remember(
        byProxy,
        JSON.stringify(request.proxy),
        () => new Connections(lookup, request.proxy),
      );
      const dispatcher = await connections.dispatcherFor(url, request.mayBePrivate);
      const { status, headers, ...sent } = await exchange(dispatcher, url, request);
      const body = await decodeBody(sent, headers['content-encoding'], request.maxBytes);
      return { status, statusLine: `${status} ${STATUS_CODES[status] ?? ''}`.trim(), headers, ...body };
    },
  };
}

export const nodeHttp = createHttp();
