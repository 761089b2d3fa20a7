import { commands, Uri, window } from 'vscode';
import type { PlanSummary, WriteResult } from '../../../server/src/protocol/messages';
import { fileNameOf, runAsCommand } from '../commands';
import { plain, withShortPaths } from '../messages';
import { offerFor, type Offer } from '../ways-out';

export type { Offer };

export type Outcome = PlanSummary & Partial<Pick<WriteResult, 'written' | 'undoId' | 'edited'>>;

/** Without a button, a notification shows only about this many characters. */
const LINE_LENGTH = 50;

/** Tells what a command did, with Undo if it changed files. A click closes a notification, so it comes again with the offers left. */
export async function announce(outcome: Outcome, given: readonly Offer[] = []): Promise<void> {
  const { summary, warnings, remedy, written, undoId } = outcome;
  const offers = [offerFor({ remedy }, written?.[0]) ?? [], given].flat();
  const message = plain(withShortPaths([summary, ...warnings].join(' ')));
  const undo = { title: 'Undo', take: () => commands.executeCommand('sitemap.undo', { undoId }) };
  if (undoId) void commands.executeCommand('setContext', 'sitemap.hasWritten', true);
  const buttons = undoId ? [...offers, undo] : offers;
  const show = warnings.length > 0 ? window.showWarningMessage : window.showInformationMessage;
  if (buttons.length === 0) return void show(message, ...(message.length > LINE_LENGTH ? ['OK'] : []));

  const chosen = await show<Offer>(message, ...buttons);
  if (!chosen) return;
  const done = await runAsCommand(async () => await chosen.take());
  if (chosen === undo) return;
  const rest = given.filter((other) => other !== chosen);
  const told = isOutcome(done) ? `${summary} ${done.summary}` : summary;
  if (told !== summary || rest.length > 0 || undoId) await announce({ summary: told, warnings, undoId }, rest);
}

/** A change that went into a document with unsaved text counts only once that is saved, so the user is led there. */
export async function showEdited<Result extends Outcome>(result: Result): Promise<Result> {
  if (result.edited === undefined) return result;
  const uri = Uri.parse(result.edited);
  await window.showTextDocument(uri, { preview: false });
  return { ...result, summary: `Changed ${fileNameOf(uri)} in the editor. Save it for the change to count.` };
}

function isOutcome(value: unknown): value is Outcome {
  return typeof value === 'object' && value !== null && 'summary' in value;
}
