/** The URIs under which an editor shows texts that are not plain files. */

import { UserError } from '../base/errors';
import { fileUri, toUri, type Uri } from '../base/uri';

/** The scheme of the read-only text of a `.gz` file. The file's own scheme is the query, unless it is `file`. */
export const GZIP_SCHEME = 'sitemap-gzip';

/** The scheme of a read-only copy of a file from the web. The rest of the URI is the file's address. */
export const WEB_SCHEME = 'sitemap-web';

/** The scheme of the texts of a plan's preview. They are shown in a diff, and not checked. */
export const PREVIEW_SCHEME = 'sitemap-preview';

/** The scheme of the texts that a sitemap is compared with. They are not checked. */
export const OLD_SCHEME = 'sitemap-old';

export function schemeOf(uri: string): string {
  return uri.slice(0, uri.indexOf(':'));
}

export function isFetched(uri: string): boolean {
  return schemeOf(uri) === WEB_SCHEME;
}

export function unpackedUri(archive: string): string {
  const [, scheme = '', rest = ''] = /^(.*?):(?:\/\/(?=\/))?(.*)/.exec(archive) ?? [];
  return `${GZIP_SCHEME}:${rest}${scheme === 'file' ? '' : `?${scheme}`}`;
}

export function archiveUri(unpacked: string): string {
  const [rest = '', scheme = 'file'] = unpacked.slice(GZIP_SCHEME.length).split('?');
  return decodeURIComponent(scheme) + rest;
}

/** The file behind a document's URI, if there is one: on disk, or in the file system of a workspace folder. */
export function fileOf(uri: string, folders: readonly Uri[]): Uri | undefined {
  const file = schemeOf(uri) === GZIP_SCHEME ? archiveUri(uri) : uri;
  return [...folders.map(schemeOf), 'file'].includes(schemeOf(file)) ? toUri(file) : undefined;
}

/** The file or folder that a command was given, as a URI or an absolute path. */
export function requireFile(target: string | undefined, folders: readonly Uri[]): Uri {
  if (target === undefined) throw new UserError('This command needs the URI of a file.');
  const file = /^([a-z]:)?[\\/]/i.test(target) ? fileUri(target) : fileOf(target, folders);
  if (!file) throw new UserError('This command works on files on disk. Save the document first.', 'save');
  return file;
}
