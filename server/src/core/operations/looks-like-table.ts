import type { Uri } from '../../base/uri';
import { streamBlocks } from '../sitemap/reader';
import { cutOffDate } from '../sources/table/date-cells';
import { isUrlName } from '../sources/table/headers';
import { looksLikeUrl } from '../sources/table/url-cells';
import { readText } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';

/** A text file is a table, and no text sitemap, if it starts with a header or a path, or any line has a second cell. */
export async function looksLikeTable(uri: Uri, source: Workspace): Promise<boolean> {
  let isFirst = true;
  for await (const blocks of streamBlocks(uri, readText(source, uri))) {
    for (const { root, block, entry } of blocks) {
      if (root.kind !== 'text' || root.isTemplate)
        return root.kind === 'unknown' && !/\.xml(\.gz)?$/i.test(uri) && /^\s*[^\s<]/.test(block.text);
      const line = entry?.loc?.text;
      if (!line) continue;
      if (isFirst && !entry.loc.url && (looksLikeUrl(line) || line.split(/[\t;,|]/).some(isUrlName))) return true;
      if (line.includes('\t') || cutOffDate(line, source.now()).length > 1) return true;
      isFirst = false;
    }
  }
  return false;
}
