import { Uri, window, workspace, type OutputChannel } from 'vscode';
import { count, formatNumber } from '../../../server/src/base/words';
import type { Answers, GenerateResult } from '../../../server/src/protocol/messages';
import { shortUrl } from '../messages';
import { rememberAnswers } from '../remember';
import type { Server } from '../server';
import { announce, type Offer } from '../writing/announce';
import { addRobotsLine } from '../writing/robots';

let channel: OutputChannel | undefined;

/** Tells what Generate did, and offers what may follow. `answers` are those that may be remembered. */
export function announceSitemap(
  server: Server,
  { summary, report, explanation, root, undoId }: GenerateResult,
  answers?: Answers,
): void {
  const { leftOut, doubtful, warnings, notes, robots, baseUrl } = report;
  const sentences = [summary];
  const more = leftOut.length > 1 ? ` and ${formatNumber(leftOut.length - 1)} more` : '';
  if (leftOut[0]) sentences.push(`Left out ${shortUrl(leftOut[0].subject, baseUrl)}${more}.`);
  if (doubtful.length > 0) sentences.push(`Kept ${count(doubtful.length, 'URL')} that may be stale.`);

  const details = [...explanation, ...warnings, ...notes];
  const offers: Offer[] = [];
  if (details.length > 0) offers.push({ title: 'Show Why', take: () => showDetails([summary, ...details]) });
  if (robots && workspace.getWorkspaceFolder(Uri.parse(robots.uri))) {
    const take = (): unknown => addRobotsLine(server, Uri.parse(robots.uri), robots.address, undoId);
    offers.push({ title: 'Add to robots.txt', take });
  }
  if (answers && workspace.getWorkspaceFolder(Uri.parse(root))) {
    offers.push({ title: 'Remember Answers', take: () => rememberAnswers(server, Uri.parse(root), answers, undoId) });
  }
  void announce({ summary: sentences.join(' '), warnings, undoId }, offers);
}

function showDetails(lines: readonly string[]): void {
  channel ??= window.createOutputChannel('Sitemap Generation');
  channel.replace(`${lines.join('\n')}\n`);
  channel.show(true);
}
