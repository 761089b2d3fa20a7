/** What the live site says of a sitemap's images, videos and stylesheet. */
import type { Task } from '../../../base/task';
import { count, formatNumber } from '../../../base/words';
import type { Reply } from '../../http/client';
import type { LiveSite } from '../../http/live-site';
import { failureOf, followRedirects } from '../../http/visit';
import type { LiveFile } from '../../site/live';
import { CRAWLERS, type LinkedFile } from '../../sitemap/linked-files';

export interface FileFindings {
  /** By `href`, those with something amiss. */
  readonly faulty: Map<string, LiveFile>;
  /** How many got no answer of their own, as from a host that is down. */
  unanswered: number;
}

/** No body is read, and no redirect to another host is followed. */
export async function checkFiles(files: readonly LinkedFile[], site: LiveSite, task: Task): Promise<FileFindings> {
  const { client } = site;
  const findings: FileFindings = { faulty: new Map(), unanswered: 0 };
  let done = 0;
  await client.forEach(files, async ({ kind, url }) => {
    task.report(`${formatNumber(++done)} of ${count(files.length, 'file')}`, done / files.length);
    const first = client.toPublic(url);
    const rules = site.options.ignoreRobots ? undefined : (await site.robotsAt(first)).rules;
    const blockingLine = rules?.blockingLine(first, CRAWLERS[kind]);
    if (blockingLine !== undefined) {
      findings.faulty.set(url.href, { blockingLine });
      return;
    }
    const visit = await followRedirects(first, async (each): Promise<Reply> =>
      each.origin === first.origin ? client.send(each, { maxBytes: 0, timeout: 30_000 }) : {},
    );
    const { status, response } = visit;
    const isPage = /^text\/html/i.test(response?.headers['content-type']?.[0] ?? '');
    const reason = failureOf(visit) ?? (isPage ? 'gets a web page, and no such file' : undefined);
    if (reason && (status === undefined || status === 429 || status === 503)) findings.unanswered++;
    else if (reason) findings.faulty.set(url.href, { failure: { reason, status } });
  });
  return findings;
}
