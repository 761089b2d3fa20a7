import { UserError } from '../../../base/errors';
import { isGzipName, join, pathOf, type Uri } from '../../../base/uri';
import { stemOf } from '../../../protocol/file-kinds';
import type { GenerateFormat } from '../../../protocol/formats';
import { isTableName } from '../../settings/sources';
import type { GenerateRequest } from './request';

/** Where the output goes. */
export interface Target {
  readonly format: GenerateFormat;
  /** The one file, as long as one is enough. */
  readonly uri: Uri;
  /** The index, once it is not. An index is XML, so a text sitemap's has another name. */
  readonly indexUri: Uri;
  /** The user chose the file or its form. */
  readonly isNamed: boolean;
}

export const VISITORS_PAGE = 'sitemap.html';

const ENDINGS: Readonly<Record<GenerateFormat, string>> = { xml: '.xml', text: '.txt', html: '.html' };

/** `main` is the site's own sitemap, if it has one. */
export function outputTarget(request: Pick<GenerateRequest, 'root' | 'out' | 'format' | 'gzip'>, main?: Uri): Target {
  const { root, out, format: asked, gzip } = request;
  const isMain =
    main !== undefined && (asked ?? formatByName(main)) === formatByName(main) && (!gzip || isGzipName(main));
  const named = out ?? (isMain ? main : join(root, `sitemap${ENDINGS[asked ?? 'xml']}`));
  if (isTableName(named)) {
    throw new UserError(`${pathOf(named)} is a name for a table. Write a sitemap, and then convert that.`);
  }
  const format = formatByName(named);
  if (asked !== undefined && asked !== format) {
    throw new UserError(`${pathOf(named)} is not a name for ${asked} output. End it in ${ENDINGS[asked]}.`);
  }
  if (format === 'html' && (gzip || isGzipName(named))) {
    throw new UserError('A site map page for visitors cannot be compressed. Leave out gzip.');
  }
  return {
    format,
    isNamed: out !== undefined || (!isMain && (gzip === true || format !== 'xml')),
    uri: gzip && !isGzipName(named) ? (`${named}.gz` as Uri) : named,
    indexUri: format === 'text' ? (`${stemOf(named)}.xml` as Uri) : named,
  };
}

function formatByName(uri: string): GenerateFormat {
  if (/\.html?(\.gz)?$/i.test(uri)) return 'html';
  return isTextName(uri) ? 'text' : 'xml';
}

export function isTextName(uri: string): boolean {
  return /\.txt(\.gz)?$/i.test(uri);
}

/** How the name of a part like this list ends. */
export function endingOf(list: string): string {
  return ENDINGS[formatByName(list)] + (isGzipName(list) ? '.gz' : '');
}

/** Whether `part` has a name that we give to the parts of `index`. */
export function isNumberedPart(part: Uri, index: Uri): boolean {
  return /-\d+$/.test(stemOf(part)) && stemOf(part).replace(/-\d+$/, '') === stemOf(index);
}
