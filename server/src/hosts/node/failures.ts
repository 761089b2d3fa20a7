import { UserError } from '../../base/errors';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would pass the limit on file size',
  ELOOP: 'its symbolic links form a loop',
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** A system error as a `UserError` that names the file; any other error as it is. */
export function explainFailure(error: unknown, action: 'read' | 'write' | 'remove', path: string): unknown {
  if (!(error instanceof Error) || !('errno' in error)) return error;
  return new UserError(`Cannot ${action} ${path}: ${CAUSES[errorCode(error) ?? ''] ?? error.message}.`);
}
