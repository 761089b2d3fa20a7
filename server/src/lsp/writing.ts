import { service, type CommandPlan, type RowChoice } from '../core';
import type { CommandCall } from './commands';
import type { LanguageServer, Module } from './module';

/** The commands that write. Each gives a plan. */
const COMMANDS: Record<string, (call: CommandCall, server: LanguageServer) => Promise<CommandPlan | undefined>> = {
  generate,
  update: generate,
  updateForPage: ({ file, context }) => service.updateForPage(file(), context),
  split: ({ file, context }) => service.split(file(), context),
  merge: ({ file, context }) => service.merge(file(), context),
  convert: ({ file, context }) => service.convert(file(), context),
  edit: async ({ uri = '', file, context }, { features }) => {
    const rows = context.options.rows as RowChoice | undefined;
    return service.edit(file(), context, rows && (await features.overviews.pickRows(uri, rows)));
  },
  addRedirects: async ({ uri = '', file, context }, { features }) =>
    service.addRedirects(file(), context, await features.overviews.changes(uri, context)),
  fixAll: ({ uri, context }, { features }) => features.commands.fixAll(uri, context),
  moveToPublic: ({ file, context }) => service.moveToPublic(file(), context),
  addRobotsLine: ({ file, context }) => service.addRobotsLine(file(), context),
  // Only our own client can change the editor's settings.
  remember: ({ file, context }, { isOurExtension }) => service.remember(file(), context, isOurExtension),
  exportReport: ({ uri, context }, { features }) => features.commands.exportReport(uri, context),
  exportRows: ({ uri = '', context }, { features }) =>
    features.overviews.exportRows(uri, context.options.rows as RowChoice, context),
};

/** These change a file's text in the editor, if that is where they read it. The others always write to the disk. */
const EDITING_COMMANDS = ['edit', 'addRobotsLine', 'remember'];

export const registerWriting: Module = (server) => {
  const { commands, features } = server;
  for (const [name, planFor] of Object.entries(COMMANDS)) {
    const editsDocument = EDITING_COMMANDS.includes(name);
    commands.add(name, (call) =>
      features.writes.carryOut((context) => planFor({ ...call, context }, server), call.context, editsDocument),
    );
  }
  commands.add('endPreview', ({ context }) => features.writes.endPreview(context));
  commands.add('undo', ({ context }) => features.writes.undo(context));

  commands.add('entryProblems', ({ file, context }) => service.entryProblems(file(), context));
  commands.add('findInputs', ({ file }) => features.commands.findInputs(file()));
  commands.add('findRedirectFiles', ({ file, context }) => service.findRedirectFiles(file(), context));
  commands.add('findSites', ({ context }) => service.findSites(context));
  commands.add('describeSite', ({ uri, file, context }) => service.describeSite(uri ? file() : undefined, context));
  return {};
};

/** For our own client the result has an `explanation` too, which it shows under Show Why. */
async function generate({ uri, file, context }: CommandCall, { isOurExtension }: LanguageServer): Promise<CommandPlan> {
  const plan = await service.generate(uri ? file() : undefined, context);
  if (!isOurExtension) return plan;
  return { ...plan, summarise: (isDryRun) => ({ ...plan.summarise(isDryRun), explanation: plan.explain() }) };
}
