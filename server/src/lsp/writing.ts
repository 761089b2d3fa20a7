import type { CommandPlan, RowChoice } from '../core';
import type { CommandCall } from './commands';
import type { LanguageServer, Module } from './server';

/** The commands that write. Each gives a plan. */
const COMMANDS: Record<string, (call: CommandCall, server: LanguageServer) => Promise<CommandPlan | undefined>> = {
  generate: ({ uri, file, context }, { service }) => service.generate(uri ? file() : undefined, context),
  update: ({ uri, file, context }, { service }) => service.generate(uri ? file() : undefined, context),
  updateForPage: ({ file, context }, { service }) => service.updateForPage(file(), context),
  split: ({ file, context }, { service }) => service.split(file(), context),
  merge: ({ file, context }, { service }) => service.merge(file(), context),
  convert: ({ file, context }, { service }) => service.convert(file(), context),
  edit: async ({ uri = '', file, context }, { service, features }) => {
    const rows = context.options.rows as RowChoice | undefined;
    return service.edit(
      file(),
      { ...context, liveResults: features.liveResults },
      rows && (await features.pickRows(uri, rows)),
    );
  },
  addRedirects: async ({ uri = '', file, context }, { service, features }) =>
    service.addRedirects(file(), context, await features.comparedChanges(uri, context)),
  fixAll: ({ uri, context }, { features }) => features.fixAll(uri, context),
  moveToPublic: ({ file, context }, { service }) => service.moveToPublic(file(), context),
  addRobotsLine: ({ file, context }, { service }) => service.addRobotsLine(file(), context),
  // Only our own client can change the editor's settings.
  remember: ({ file, context }, { service, hasCommands }) => service.remember(file(), context, hasCommands),
  exportReport: ({ uri, context }, { features }) => features.exportReport(uri, context),
  exportRows: ({ uri = '', context }, { features }) =>
    features.exportRows(uri, context.options.rows as RowChoice, context),
};

/** These change a file's text in the editor, if that is where they read it. The others always write to the disk. */
const EDITING_COMMANDS = ['edit', 'addRobotsLine', 'remember'];

export const registerWriting: Module = (server) => {
  const { commands, service, features } = server;
  for (const [name, planFor] of Object.entries(COMMANDS)) {
    const editsDocument = EDITING_COMMANDS.includes(name);
    commands.add(name, (call) =>
      features.carryOut((context) => planFor({ ...call, context }, server), call.context, editsDocument),
    );
  }
  commands.add('endPreview', ({ context }) => features.endPreview(context));
  commands.add('undo', ({ context }) => features.undo(context));

  commands.add('entryProblems', ({ file, context }) =>
    service.entryProblems(file(), { ...context, liveResults: features.liveResults }),
  );
  commands.add('findInputs', ({ file }) => features.findInputs(file()));
  commands.add('findRedirectFiles', ({ file, context }) => service.findRedirectFiles(file(), context));
  commands.add('findSites', ({ context }) => service.findSites(context));
  commands.add('describeSite', ({ uri, file, context }) => service.describeSite(uri ? file() : undefined, context));
  return {};
};
