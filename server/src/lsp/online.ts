import { UserError } from '../base/errors';
import { service } from '../core';
import { FETCHED_TEXT, type CheckOnlineResult, type OpenUrlResult, type SubmitResult } from '../protocol/messages';
import type { CommandCall } from './commands';
import type { LanguageServer, Module } from './module';

export const registerOnline: Module = (server) => {
  const { connection, commands, features } = server;
  connection.onRequest(FETCHED_TEXT, ({ uri }: { uri: string }) => features.copies.textOf(uri) ?? null);
  commands.add('openUrl', async ({ uri, context }): Promise<OpenUrlResult> => {
    const address = context.options.url ?? uri;
    if (typeof address !== 'string') throw new UserError('This command needs the address of a sitemap or a site.');
    return { written: [], ...(await features.copies.fetch(address, context)) };
  });
  commands.add('checkOnline', async ({ uri, context }): Promise<CheckOnlineResult> => ({
    written: [],
    ...(await features.commands.checkOnline(uri, context)),
  }));
  commands.add('submit', (call) => submit(server, call));
  commands.add('locateSite', ({ file, context }) => service.locateSite(file(), context));
  return {};
};

/**
 * Sends a sitemap's URLs to IndexNow. Without the option `yes` it only tells what it would send. With `compared` it
 * takes the changes that the overview shows.
 */
async function submit(server: LanguageServer, { uri = '', file, context }: CommandCall): Promise<SubmitResult> {
  // A cloned workspace must not choose where URLs are sent, so only the user's own setting counts.
  // Our own extension passes that as an option.
  const global = server.isOurExtension ? undefined : await server.window.settings(undefined);
  const endpoint = (global as { indexNow?: { endpoint?: unknown } } | null | undefined)?.indexNow?.endpoint;
  const changes = context.options.compared ? await server.features.overviews.changes(uri, context) : undefined;
  const plan = await service.submit(file(), { ...context, options: { endpoint, ...context.options } }, changes);
  const { description: summary, urls, leftOut } = plan;
  const preview = { written: [], summary, urls, leftOut, replies: [] };
  if (context.options.dryRun || urls.length === 0) return preview;
  const { written } = await server.features.writes.write(plan, context);
  await plan.confirmKey();
  const replies: string[] = [];
  if (context.options.yes === true) for await (const reply of plan.send()) replies.push(reply);
  return { ...preview, written, replies };
}
