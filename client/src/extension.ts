import type { ExtensionContext } from 'vscode';
import { registerDetection } from './detection';
import { registerEditEntries } from './edit-entries';
import { registerEditing } from './editing';
import { registerExportReport } from './export';
import { registerFormatting } from './formatting';
import { registerGenerate } from './generate';
import { registerGzip } from './gzip';
import type { Host } from './hosts/host';
import { registerCheckOnline } from './online/check';
import { registerOpenUrl } from './online/open-url';
import { registerSubmit } from './online/submit';
import { registerOverview } from './overview';
import { registerPaste } from './paste';
import { registerProblemCommands } from './problems';
import { registerRestructure } from './restructure';
import { Server } from './server';
import { registerSites } from './sites';
import { registerStatus } from './status';
import { registerWriteGuard } from './writing/guard';
import { registerPreview } from './writing/preview';
import { registerUndo } from './writing/undo';

const MODULES = [
  registerStatus,
  registerProblemCommands,
  registerEditing,
  registerFormatting,
  registerPaste,
  registerSites,
  registerGzip,
  registerPreview,
  registerGenerate,
  registerRestructure,
  registerWriteGuard,
  registerUndo,
  registerEditEntries,
  registerExportReport,
  registerCheckOnline,
  registerOpenUrl,
  registerSubmit,
  registerOverview,
  registerDetection,
];

interface Extension {
  readonly activate: (context: ExtensionContext) => void;
  readonly deactivate: () => Promise<void> | undefined;
}

export function extensionIn(host: Host): Extension {
  let server: Server | undefined;
  return {
    activate(context) {
      server = new Server(context, host);
      for (const register of MODULES) context.subscriptions.push(...register(server, context));
    },
    deactivate: () => server?.stop(),
  };
}
