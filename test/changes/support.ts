import { cli, folderWith } from '../support/files';
import { SITE } from '../support/sitemaps';

export const full = (path: string) => (path.startsWith('/') ? SITE + path : path);
export const under = (folder: string, count: number) => Array.from({ length: count }, (_, i) => `${folder}page-${i}`);

/** The JSON of `diff`, with the site's origin left off. */
export async function diffIn(root: string, ...args: string[]) {
  const { stdout, stderr } = await cli(root, 'diff', ...args, '--format', 'json');
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout.replaceAll(`"${SITE}/`, '"/'));
}

/** Runs `diff` on two texts. */
export const diffOf = (before: string, after: string, ...args: string[]) =>
  cli(folderWith({ 'old.xml': before, 'new.xml': after }), 'diff', 'old.xml', 'new.xml', ...args);
