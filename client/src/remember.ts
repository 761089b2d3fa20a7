import { ConfigurationTarget, workspace, type Uri } from 'vscode';
import { UserError } from '../../server/src/base/errors';
import { CONFIG_NAME } from '../../server/src/protocol/file-kinds';
import type { Answers, RememberResult, WriteResult } from '../../server/src/protocol/messages';
import { fileNameOf, isStored } from './commands';
import type { Server } from './server';
import { showEdited } from './writing/announce';
import { unsavedTexts } from './writing/unsaved';

/** Keeps settings for a file or a folder. The server puts them in a config file, and hands back any that are for the editor's. */
export async function rememberAnswers(
  server: Server,
  uri: Uri,
  answers: Answers,
  undoWith?: string,
): Promise<WriteResult> {
  if (!isStored(uri)) {
    if (answers.rules) return keepInEditor(uri, answers);
    throw new UserError('Settings for a site are kept beside its files. Save the document first.', 'save');
  }
  const options = { ...answers, undoWith, unsavedTexts: unsavedTexts((file) => fileNameOf(file) === CONFIG_NAME) };
  const result = await server.run<RememberResult>('remember', uri, options);
  const inEditor = result.forEditor && (await keepInEditor(uri, result.forEditor));
  return inEditor && result.written.length === 0 ? inEditor : showEdited(result);
}

async function keepInEditor(uri: Uri, answers: Answers): Promise<WriteResult> {
  const folder = workspace.getWorkspaceFolder(uri);
  const target = folder ? ConfigurationTarget.WorkspaceFolder : ConfigurationTarget.Global;
  const configuration = workspace.getConfiguration('sitemap', uri);
  for (const [key, value] of Object.entries(answers)) {
    const stored = configuration.inspect<object>(key);
    const earlier = folder ? stored?.workspaceFolderValue : stored?.globalValue;
    const isByRule = key === 'rules' || key === 'ignoreUrls';
    await configuration.update(key, isByRule ? { ...earlier, ...(value as object) } : value, target);
  }
  return { written: [], summary: `Saved in ${folder ? '.vscode/settings.json' : 'your user settings'}.`, warnings: [] };
}
