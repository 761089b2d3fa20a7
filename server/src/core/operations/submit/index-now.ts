import { PartlyDone, UserError } from '../../../base/errors';
import type { Task } from '../../../base/task';
import { pathOf, type Uri } from '../../../base/uri';
import { count, formatNumber } from '../../../base/words';
import { hostOf } from '../../http/address';
import { HttpClient } from '../../http/client';
import { failureOf } from '../../http/visit';
import type { Url } from '../../sitemap/url';
import type { Http } from '../../workspace/http';

export interface Submission {
  readonly endpoint: Url;
  readonly key: string;
  /** Where the site has to serve the key. */
  readonly keyLocation: Url;
  readonly keyUri: Uri;
  readonly urls: readonly string[];
}

/** The most that IndexNow takes in one request. */
const BATCH_SIZE = 10_000;

const REPLIES: Readonly<Partial<Record<number, string>>> = {
  200: 'The URLs were received.',
  202: 'The URLs were received, and the key has yet to be checked.',
  400: 'The endpoint found the request malformed.',
  403: 'The key was refused. Check that the key file is public and holds only the key.',
  422: 'The URLs do not belong to the host, or the key does not fit them.',
  429: 'There were too many requests. Try later, and send only the URLs that changed.',
};

/** "12,000 URLs of shop.test to https://…, in 2 batches". */
export function describeSubmission({ urls, keyLocation, endpoint }: Submission): string {
  const batches = count(Math.ceil(urls.length / BATCH_SIZE), 'batch', 'batches');
  return `${count(urls.length, 'URL')} of ${hostOf(keyLocation.origin)} to ${endpoint.href}, in ${batches}`;
}

/** An engine drops a submission whose key it cannot fetch, often after answering 202, so we look first. */
export async function confirmKeyIsServed(
  { key, keyLocation, keyUri }: Submission,
  http: Http,
  task: Task,
): Promise<void> {
  task.report('Looking for the key on the site');
  const client = new HttpClient(http, task.signal, { namedOrigins: [keyLocation.origin] });
  const visit = await client.visit(keyLocation, { maxBytes: 1024, timeout: 15_000 });
  if (new TextDecoder().decode(visit.response?.body).trim() === key) return;
  const failure = failureOf(visit) ?? 'holds something other than the key';
  throw new UserError(
    `Nothing was sent, as the site has to serve its key first. Deploy ${pathOf(keyUri)}, and then submit again. ` +
      `For now, ${keyLocation.href} ${failure}.`,
  );
}

/** Yields a line on each accepted batch. The first that fails ends it, with an error that tells how far it got. */
export async function* sendBatches(submission: Submission, http: Http, task: Task): AsyncGenerator<string, void> {
  const { endpoint, key, keyLocation, urls } = submission;
  const client = new HttpClient(http, task.signal, { namedOrigins: [endpoint.origin] });
  const total = Math.ceil(urls.length / BATCH_SIZE);
  for (let sent = 0; sent < urls.length; sent += BATCH_SIZE) {
    const batch = `Batch ${sent / BATCH_SIZE + 1} of ${total}`;
    task.report(batch, sent / urls.length);
    const urlList = urls.slice(sent, sent + BATCH_SIZE);
    const json = { host: hostOf(keyLocation.origin), key, keyLocation: keyLocation.href, urlList };
    const accepted = `Accepted: ${formatNumber(sent)} of ${count(urls.length, 'URL')}.`;
    const { response, failure = '' } = await client
      .send(endpoint, { json, maxBytes: 0, timeout: 60_000 })
      .catch((error: unknown) => {
        throw task.signal.aborted
          ? new PartlyDone(`Cancelled before the reply to ${batch.toLowerCase()}. ${accepted}`)
          : error;
      });
    const reply = response
      ? `${response.statusLine}. ${REPLIES[response.status] ?? unusualReply(response.status)}`
      : `no reply from ${endpoint.href}, as ${failure.replace(/^.*?: /, '')}.`;
    const line = `${batch} (${count(urlList.length, 'URL')}): ${reply}`;
    if (response?.status === 200 || response?.status === 202) yield line;
    else throw new UserError(`${line} ${accepted}`);
  }
}

function unusualReply(status: number): string {
  return status >= 500 ? 'The endpoint failed. Try later.' : 'That is no IndexNow reply. Check the endpoint’s address.';
}
