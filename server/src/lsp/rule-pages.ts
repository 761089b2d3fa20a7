/** The way from a rule's id to its explanation. */

import type { Command, Diagnostic } from 'vscode-languageserver';
import { SERVER_COMMAND_PREFIX } from '../protocol/messages';
import type { LanguageServer } from './module';

type Client = Pick<LanguageServer, 'capabilities' | 'isOurExtension' | 'rulesPage'>;

/** Our own client shows docs/rules.md as a Markdown preview. Other clients are sent to the installed file. */
const PREVIEW_COMMAND = 'sitemap.explainRule';

/** Adds the command with which another editor opens the page of rules at a rule's heading. */
export function addExplainCommand({ connection, commands, rulesPage }: LanguageServer): void {
  if (!rulesPage) return;
  commands.add('explain', async ({ context: { workspace, options } }) => {
    const decoder = new TextDecoder();
    let page = '';
    for await (const bytes of workspace.read(rulesPage)) page += decoder.decode(bytes, { stream: true });
    const lines = page.split(/\r?\n/);
    const heading = lines.findIndex((line) => /^#+ (.*)/.exec(line)?.[1] === options.rule);
    const start = { line: Math.max(heading, 0), character: 0 };
    await connection.window.showDocument({ uri: rulesPage, selection: { start, end: start }, takeFocus: true });
    return { written: [] };
  });
}

export function withRuleLink({ isOurExtension, rulesPage }: Client, diagnostic: Diagnostic): Diagnostic {
  const id = String(diagnostic.code);
  const preview = `command:${PREVIEW_COMMAND}?${encodeURIComponent(JSON.stringify([id]))}`;
  return { ...diagnostic, codeDescription: { href: isOurExtension || !rulesPage ? preview : `${rulesPage}#${id}` } };
}

/** The command that shows a rule's explanation, if the client can be asked to show a file. */
export function explainCommand(
  { isOurExtension, rulesPage, capabilities }: Client,
  id: string,
): Omit<Command, 'title'> | undefined {
  if (isOurExtension) return { command: PREVIEW_COMMAND, arguments: [id] };
  if (!rulesPage || !capabilities.window?.showDocument?.support) return undefined;
  return { command: `${SERVER_COMMAND_PREFIX}explain`, arguments: [rulesPage, { rule: id }] };
}
