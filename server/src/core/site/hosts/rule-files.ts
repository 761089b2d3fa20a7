/** The lines of `_redirects` and `_headers`. What they mean is up to each host. */

import { splitLines } from '../../../base/lines';
import { robotsHeaderForGoogle, saysNoindex } from '../../pages/directives';
import type { LineInFile } from '../resolution';
import type { HostFile } from './host-files';
import type { RobotsHeaderRule } from './rules';
import { splatPattern } from './splat-pattern';

export interface RedirectLine {
  readonly from: string;
  readonly to: string;
  readonly status: number | undefined;
  /** The status ends in `!`. */
  readonly isForced: boolean;
  /** It asks for query parameters. */
  readonly needsQuery: boolean;
  /** What else it asks of a request, in lower case: `country`, `language`, `role`, `cookie`. */
  readonly conditions: readonly string[];
  readonly at: LineInFile;
}

export interface HeaderBlock {
  readonly from: string;
  /** Its values of `X-Robots-Tag`. There are none where it removes the header. */
  readonly values: string[];
  readonly at: LineInFile;
}

/** `from [name=value…] to [status[!]] [Condition=value…]`. A line of any other form is passed over, as hosts do. */
export function parseRedirects(file: HostFile | undefined): RedirectLine[] {
  return linesOf(file).flatMap(({ text, at }) => {
    const [from = '', ...words] = text.replace(/\s#.*/s, '').trimEnd().split(/\s+/);
    const toIndex = words.findIndex((word) => /^(?:\/|https?:\/\/)/i.test(word));
    const [to, ...options] = toIndex < 0 ? [] : words.slice(toIndex);
    const [, status, force] = /^(\d{3})(!)?$/.exec(options[0] ?? '') ?? [];
    const conditions = options.slice(status ? 1 : 0);
    if (to === undefined || ![...words.slice(0, toIndex), ...conditions].every((word) => word.includes('='))) return [];
    return {
      from,
      to,
      status: status ? Number(status) : undefined,
      isForced: force !== undefined,
      needsQuery: toIndex > 0,
      conditions: conditions.map((word) => word.slice(0, word.indexOf('=')).toLowerCase()),
      at,
    };
  });
}

/** The blocks that set or remove `X-Robots-Tag`, each at the line that first does. */
export function parseHeaders(file: HostFile | undefined): HeaderBlock[] {
  const blocks: HeaderBlock[] = [];
  let from = '';
  let block: HeaderBlock | undefined;
  for (const { text, at } of linesOf(file)) {
    if (/^(?:\/|https?:\/\/)/i.test(text)) [from, block] = [text, undefined];
    const [header, value] = /^(?:!\s*x-robots-tag$|x-robots-tag\s*:(.*))/is.exec(text) ?? [];
    if (header === undefined) continue;
    if (!block) blocks.push((block = { from, values: [], at }));
    if (value !== undefined) block.values.push(value);
  }
  return blocks;
}

export function robotsHeaderRules(blocks: readonly HeaderBlock[]): RobotsHeaderRule[] {
  return blocks.flatMap(({ from, values, at }) => {
    const pattern = splatPattern(from);
    return pattern ? { pattern, saysNoindex: saysNoindex(robotsHeaderForGoogle(values)), at } : [];
  });
}

/** Trimmed, without the blank ones and the comments. */
function linesOf(file: HostFile | undefined): { text: string; at: LineInFile }[] {
  if (!file) return [];
  return splitLines(file.text).flatMap((written, line) => {
    const text = written.trim();
    return text && !text.startsWith('#') ? { text, at: { uri: file.uri, line } } : [];
  });
}
