/** Opens the tables that a command names. Import it on demand: it loads Papa Parse. */
import { UserError } from '../../base/errors';
import { pathOf, type Uri } from '../../base/uri';
import { SETTINGS, type Settings, type TableAnswers } from '../settings/settings';
import { answersFor } from '../settings/sources';
import type { Url } from '../sitemap/url';
import type { TableOptions } from '../sources/table/row-reader';
import { Table } from '../sources/table/table';
import { readBytes } from '../workspace/text-file';
import type { CommandContext } from './context';
import { readOptions, TEXT } from './settings';

/** `base` is the site's address, for a table of paths. */
export function tableAt(uri: Uri, base: Url | undefined, settings: Settings, context: CommandContext): Table {
  return new Table(pathOf(uri), readBytes(context.workspace, uri), optionsFor(uri, base, settings, context));
}

/** The source `-`: a terminal's standard input, or the text in the option `input`, such as an editor's clipboard. */
export function inputTable(base: Url | undefined, settings: Settings, context: CommandContext): Table {
  const { input } = readOptions<{ input: string }>(context, { input: TEXT });
  const options = optionsFor(undefined, base, settings, context);
  if (input !== undefined) return new Table('the pasted text', [new TextEncoder().encode(input)], options);
  if (context.standardInput) return new Table('standard input', context.standardInput(), options);
  throw new UserError('The source "-" is a table on standard input, and there is none here. Name a file.');
}

/**
 * A flag is for all of a command's tables. An editor asks about one at a time, and gives the replies in the option
 * `tableAnswers`, under the `subject` of each question.
 */
function optionsFor(
  uri: Uri | undefined,
  base: Url | undefined,
  settings: Settings,
  context: CommandContext,
): TableOptions {
  const { tableAnswers, ...flags } = readOptions<TableAnswers & { tableAnswers: Settings['tables'] }>(context, {
    urlColumn: TEXT,
    dateColumn: TEXT,
    dateOrder: SETTINGS.dateOrder.schema,
    tableAnswers: SETTINGS.tables.schema,
  });
  const subject = uri ?? '-';
  return {
    ...answersFor(uri, settings),
    ...flags,
    ...tableAnswers?.[subject],
    subject,
    uri,
    base,
    now: context.workspace.now(),
  };
}
