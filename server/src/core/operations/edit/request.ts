import { UserError } from '../../../base/errors';
import { list, nearest, quote } from '../../../base/words';
import type { EntryChanges } from '../../features/edit/entry-editor';
import { movePrefix } from '../../features/edit/move';
import { ElementMatcher } from '../../features/edit/strip';
import { RULE_GROUPS, RULES } from '../../rules';
import { duplicateUrl } from '../../rules/values/duplicate-url';
import type { CommandContext } from '../context';
import { FLAG, readOptions, TEXT, TEXTS } from '../settings';

export interface EditOptions {
  readonly from: string;
  readonly to: string;
  /** With a move: robots.txt and the `baseUrl` setting follow. */
  readonly wholeSite: boolean;
  readonly drop: readonly string[];
  readonly dropProblem: readonly string[];
  readonly strip: readonly string[];
  readonly sort: boolean;
}

/** Entries that the user has picked to drop: for each file, the URL of each by its place among the entries. */
export type PickedEntries = ReadonlyMap<string, ReadonlyMap<number, string>>;

export interface EditRequest extends EntryChanges {
  /** The old address, in a move. */
  readonly from: string | undefined;
  readonly wholeSite: boolean;
  readonly sort: boolean | undefined;
  readonly globs: readonly string[];
  /** The rules whose problems drop an entry. `duplicate-url` is not among them, but sets `dropDuplicates`. */
  readonly rules: readonly string[];
}

export function readEditRequest(project: CommandContext, picked: PickedEntries | undefined): EditRequest {
  const schemas = { from: TEXT, to: TEXT, wholeSite: FLAG, drop: TEXTS, dropProblem: TEXTS, strip: TEXTS, sort: FLAG };
  const {
    from,
    to,
    wholeSite = false,
    drop = [],
    dropProblem = [],
    strip = [],
    sort,
  } = readOptions<EditOptions>(project, schemas);
  const { nameOption } = project;
  if (!from !== !to) throw new UserError(`${nameOption('from')} and ${nameOption('to')} go together.`);
  if (!from && !sort && !picked && drop.length + dropProblem.length + strip.length === 0) {
    const names = ['from', 'drop', 'dropProblem', 'strip', 'sort'].map(nameOption);
    throw new UserError(`Say what to change: ${list(names, 'or')}.`);
  }
  for (const id of dropProblem) refuseUnusableRule(id, Boolean(project.liveResults?.size));
  const dropDuplicates = dropProblem.includes(duplicateUrl.id);
  return {
    move: from && to ? movePrefix(from, to) : undefined,
    from,
    wholeSite,
    globs: drop,
    rules: dropProblem.filter((id) => id !== duplicateUrl.id),
    dropDuplicates,
    ignoresFinalSlash: dropDuplicates,
    strip: strip.length > 0 ? new ElementMatcher(strip) : undefined,
    sort,
  };
}

function refuseUnusableRule(id: string, wasCheckedOnline: boolean): void {
  if (!wasCheckedOnline && RULE_GROUPS.Online.some((rule) => rule.id === id)) {
    throw new UserError(`Only an online check finds ${id}, and an edit does not use the network.`);
  }
  const ids = RULES.map((rule) => rule.id);
  if (ids.includes(id)) return;
  const meant = nearest(id, ids);
  throw new UserError(`There is no rule ${quote(id)}.${meant ? ` Did you mean ${meant}?` : ''}`);
}
