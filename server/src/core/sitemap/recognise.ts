/** Whether a file is read as XML, as a list of URLs or as a robots.txt. */

import { fileName, isRobotsName } from '../../protocol/file-kinds';

export type Format = 'xml' | 'text' | 'robots';

/** A line that starts with a URL or is a path, or that has a template's tag. */
const LIST_LINE = /^\s*(?:\S{0,20}:\/\/|\/\w|www\.|[\w.-]+\/\S*\s*$)|\{[{%]|<[%?]/;

/** How much of a file's beginning settles its format. */
export const FORMAT_SAMPLE_LENGTH = 4096;

/** A `.txt` file that holds XML is read as XML, as search engines do. So is prose, which then has no root. */
export function formatOf(path: string, beginning: string, languageId?: string): Format {
  if (isRobotsName(path) || languageId === 'robots-txt') return 'robots';
  const isText = languageId === 'sitemap-text' || /\.txt(\.gz)?$/i.test(path);
  const sample = beginning.slice(0, FORMAT_SAMPLE_LENGTH);
  return isText && !/^\s*<(?![%<]|\?(?!xml))/.test(sample) && !isProse(sample, path) ? 'text' : 'xml';
}

/** Notes may give a link for each sentence. A file named `sitemap.txt` is a list as soon as it has one. */
function isProse(text: string, path: string): boolean {
  const lines = text.split(/[\r\n]+/).filter((line) => !line.startsWith('#'));
  const sentences = lines.filter((line) => !LIST_LINE.test(line) && isSentence(line)).length;
  const listed = lines.filter((line) => LIST_LINE.test(line)).length;
  return sentences > 0 && listed <= (/^sitemap\.txt/i.test(fileName(path)) ? 0 : sentences);
}

function isSentence(line: string): boolean {
  return /\p{L}\s\p{L}+\s\p{L}|。/u.test(line);
}

/** What a server or a pipe gives need not have a telling name. */
export function languageOfUnnamed(beginning = ''): string | undefined {
  return /^\s*https?:\/\//i.test(beginning) ? 'sitemap-text' : undefined;
}
