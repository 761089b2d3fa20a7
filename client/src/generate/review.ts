/** What Generate and Update show before they write: the diff, and the pages to tick. */

import { QuickPickItemKind, Uri, window, type QuickPickItem } from 'vscode';
import { count, formatNumber, list, someOf } from '../../../server/src/base/words';
import type { Change, GenerateOptions, GenerateResult, GenerateSummary } from '../../../server/src/protocol/messages';
import { plain, shortUrl } from '../messages';
import { answerTo } from '../prompts';
import { rememberAnswers } from '../remember';
import type { Server } from '../server';
import type { Alternative, WritingCommand } from '../writing/command';

type Choices = Required<Pick<GenerateOptions, 'skip' | 'keep' | 'drop'>>;
type Proposal = Pick<GenerateSummary, 'added' | 'dropped' | 'doubtful' | 'leftOut'>;
type Item = QuickPickItem & { readonly change?: Change };

const NO_CHOICES: Choices = { skip: [], keep: [], drop: [] };
const MAX_LEFT_OUT = 1000;

/**
 * An addition that the user declines is remembered in `exclude`, and an entry that they keep in `routes`. With
 * `furtherChoices` the review is shown in any case, and otherwise only if there is something to apply or to decide.
 */
export async function runReviewed(
  server: Server,
  command: WritingCommand<GenerateResult>,
  options: GenerateOptions,
  furtherChoices?: (result: GenerateResult) => Alternative[],
): Promise<GenerateResult> {
  /** The plan as it was before the user ticked anything. */
  let proposal: Proposal | undefined;
  let choices = NO_CHOICES;
  const result = await command.runReviewed(options, (planned) => {
    const { report, preview = [] } = planned;
    const first = (proposal = proposal && choices !== NO_CHOICES ? proposal : report);
    if (!furtherChoices && preview.length + report.doubtful.length === 0) return undefined;

    const pages: Alternative = {
      label: '$(checklist) Choose what to add and drop…',
      description: describePages(report),
      choose: async () => (choices = await askWhichChanges(first, choices)),
    };
    const inDoubt = report.doubtful.map(({ subject }) => subject);
    const settle = (choice: 'keep' | 'drop', label: string): Alternative => ({
      label,
      description: plain(someOf(inDoubt.map((url) => shortUrl(url, report.baseUrl)))),
      choose: () => Promise.resolve((choices = { ...choices, [choice]: [...choices[choice], ...inDoubt] })),
    });
    const urls = `the ${inDoubt.length === 1 ? 'URL' : count(inDoubt.length, 'URL')} in doubt`;
    const doubts = [settle('drop', `$(trash) Drop ${urls}`), settle('keep', `$(pin) Keep ${urls} for good`)];
    // Another address or file has other URLs, so the ticks start afresh.
    const others = (furtherChoices?.(planned) ?? []).map((other) => ({
      ...other,
      choose: async () => ({ ...(await other.choose()), ...(choices = NO_CHOICES) }),
    }));
    const hasPages = [first.added, first.dropped, first.doubtful, first.leftOut].some(({ length }) => length > 0);
    return [...(hasPages ? [pages] : []), ...(inDoubt.length > 0 ? doubts : []), ...others];
  });

  const { added = [], dropped = [], doubtful = [] } = proposal ?? {};
  const [exclude, routes] = [globsOf(added, choices.skip), globsOf([...dropped, ...doubtful], choices.keep)];
  if (exclude.length + routes.length === 0) return result;
  const { root, report } = result;
  const answers = { root, baseUrl: report.baseUrl, exclude, routes };
  const { undoId = result.undoId } = await rememberAnswers(server, Uri.parse(root), answers, result.undoId);
  const settings = [exclude.length > 0 ? '"exclude"' : [], routes.length > 0 ? '"routes"' : []].flat();
  return { ...result, undoId, summary: `${result.summary} Your choice is remembered in ${list(settings, 'and')}.` };
}

function globsOf(changes: readonly Change[], chosen: readonly string[]): string[] {
  const urls = new Set(chosen);
  return changes.filter(({ subject }) => urls.has(subject)).map(({ glob }) => glob);
}

/** "12 to add, 1 in doubt, 3 left out". */
function describePages({ addedCount, dropped, doubtful, leftOut }: GenerateSummary): string {
  const amounts = {
    'to add': addedCount,
    'to drop': dropped.length,
    'in doubt': doubtful.length,
    'left out': leftOut.length,
  };
  return Object.entries(amounts)
    .flatMap(([words, amount]) => (amount > 0 ? `${formatNumber(amount)} ${words}` : []))
    .join(', ');
}

async function askWhichChanges({ added, dropped, doubtful, leftOut }: Proposal, earlier: Choices): Promise<Choices> {
  const section = (
    heading: string,
    icon: string,
    changes: readonly Change[],
    flipped: readonly string[],
    isTicked: boolean,
  ): Item[] => {
    const urls = new Set(flipped);
    const items = changes.map((change) => ({
      label: `$(${icon}) ${plain(change.subject)}`,
      description: icon === 'add' ? undefined : plain(change.reason),
      picked: isTicked !== urls.has(change.subject),
      change,
    }));
    return [{ label: heading, kind: QuickPickItemKind.Separator }, ...items];
  };
  const ticked = await answerTo(
    tick([
      ...section('in doubt: tick to drop', 'question', doubtful, earlier.drop, false),
      ...section('drop', 'remove', dropped, earlier.keep, true),
      ...section('add', 'add', added, earlier.skip, true),
      { label: 'left out', kind: QuickPickItemKind.Separator },
      ...leftOut
        .slice(0, MAX_LEFT_OUT)
        .map(({ subject, reason }) => ({ label: `$(circle-slash) ${plain(subject)}`, description: plain(reason) })),
    ]),
  );
  const urlsOf = (changes: readonly Change[], isTicked: boolean): string[] =>
    changes.filter((change) => ticked.has(change) === isTicked).map(({ subject }) => subject);
  const keptInDoubt = urlsOf(doubtful, false).filter((url) => earlier.keep.includes(url));
  return {
    skip: urlsOf(added, false),
    keep: [...urlsOf(dropped, false), ...keptInDoubt],
    drop: urlsOf(doubtful, true),
  };
}

/** An item that is no change is only there to be read, and does not stay ticked. `undefined` if dismissed. */
function tick(items: readonly Item[]): Promise<Set<Change | undefined> | undefined> {
  const pick = Object.assign(window.createQuickPick<Item>(), {
    title: 'Choose What to Add and Drop',
    placeholder: 'A change that you untick is not made, now or later',
    canSelectMany: true,
    ignoreFocusOut: true,
    matchOnDescription: true,
    items,
    selectedItems: items.filter(({ picked }) => picked),
  });
  pick.onDidChangeSelection((selected) => {
    if (selected.some(({ change }) => !change)) pick.selectedItems = selected.filter(({ change }) => change);
  });
  return new Promise<Set<Change | undefined> | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(new Set(pick.selectedItems.map(({ change }) => change))));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}
