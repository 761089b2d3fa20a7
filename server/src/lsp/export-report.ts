import * as service from '../core/service';
import type { CommandPlan } from '../core/operations/plan';
import { UserError } from '../core/workspace/errors';
import { isWithin } from '../core/workspace/uri';
import type { CommandCall } from './commands';
import type { LanguageServer } from './server';

/** Of a sitemap with its parts, a folder or the workspace, with what the last online check found. */
export async function exportReport({ uri, file, context }: CommandCall, server: LanguageServer): Promise<CommandPlan> {
  const { pipeline, checking, editor } = server;
  const open = uri === undefined ? undefined : server.ours(uri);
  if (open && !open.file) {
    await pipeline.advance(open.document, context.task);
    const result = await checking.resultOf(open);
    return service.exportReport(result ? [result] : [], result?.file.live !== undefined, context);
  }
  const targets = uri === undefined ? editor.folders : await service.withParts(file(), pipeline);
  if (targets.length === 0) throw new UserError('Open a sitemap or a folder first.');
  const isOnline = [...pipeline.liveResults.keys()].some((each) => targets.some((target) => isWithin(target, each)));
  return service.exportReport(service.checkAll(targets, pipeline, context.task), isOnline, context);
}
