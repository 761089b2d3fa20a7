import { count, printable } from '../../../../base/words';
import type { DiffFormat } from '../../../../protocol/formats';
import { diffAsCsv } from '../csv';
import type { Change, Diff } from '../diff';
import { asCode, displayUrl } from '../../describe';
import { joined, type Pieces } from '../../../reports/reporter';
import { groupsOf, headline } from './outline';

/** Gives the report in pieces, as a diff may hold millions of URLs. */
type DiffReporter = (diff: Diff) => Pieces;

export const DIFF_REPORTERS: Readonly<Record<DiffFormat, DiffReporter>> = { text, json, markdown, csv: diffAsCsv };

/** For each of the four lists. GitHub refuses a comment of over 65,536 characters. */
const MAX_MARKDOWN_LIST = 15_000;

const show = (url: string): string => printable(displayUrl(url));

function* text(diff: Diff): Generator<string> {
  for (const { title, lines } of groupsOf(diff, show)) yield `${[title, ...lines].join('\n  ')}\n\n`;
  yield `${headline(diff)}\n`;
}

/** What is lost is in plain sight, and the other lists are folded. */
function* markdown(diff: Diff): Generator<string> {
  yield `### Sitemap changes\n\n${headline(diff)}\n`;
  for (const { kind, title, lines } of groupsOf(diff, (url) => asCode(show(url)))) {
    let room = MAX_MARKDOWN_LIST;
    const items = lines.map((line) => `- ${line}\n`).filter((item) => (room -= item.length) >= 0);
    if (items.length < lines.length) items.push(`- ${count(lines.length - items.length, 'more line')}\n`);
    const list = items.join('');
    yield kind === 'lost'
      ? `\n**${title}**\n\n${list}`
      : `\n<details><summary>${title}</summary>\n\n${list}\n</details>\n`;
  }
}

/** One record a line. A missing date is `null`. */
function* json({ changes: { added, redated }, removed }: Diff): Generator<string> {
  let opening = '{';
  for (const [name, records] of Object.entries({ added, removed, redated })) {
    yield `${opening}"${name}": [`;
    yield* joined<Change>(records, (record) => `\n  ${jsonOf(record)}`, ',');
    opening = '],\n ';
  }
  yield ']}\n';
}

function jsonOf(record: object): string {
  return JSON.stringify(record, (_, value: unknown) => (value === '' ? null : value));
}
