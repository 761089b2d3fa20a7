import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { UNWATCHED } from '../../server/src/base/task';
import { fileUri, pathOf } from '../../server/src/base/uri';
import { applyPlan } from '../../server/src/core/operations/plan';
import { convert } from '../../server/src/core/operations/restructure/convert';
import { merge } from '../../server/src/core/operations/restructure/merge';
import { split } from '../../server/src/core/operations/restructure/split';
import { DEFAULT_SETTINGS } from '../../server/src/core/settings/settings';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { locsIn, SITE, url, urlset } from '../support/sitemaps';

/** Runs an operation on real files. `options` holds its flags and settings together. */
const runner =
  (operation) =>
  async (root: string, name: string, options = {}, workspace = nodeWorkspace, task = UNWATCHED) => {
    const { out, overwrite, gzip, by, ...given } = options;
    const job = { uri: fileUri(join(root, name)), out: out && fileUri(join(root, out)), overwrite, gzip, by };
    const settings = { ...DEFAULT_SETTINGS, ...given, root: given.root && fileUri(given.root) };
    const plan = await operation({ ...job, settings }, workspace, task, { workspace, options: {} });
    const written = await applyPlan(plan, workspace, task);
    return { ...plan.summarise(false), written: written.map(pathOf) };
  };

export const splitIn = runner(split);
export const mergeIn = runner(merge);
export const convertIn = runner(convert);

export const listing = (...pages: string[]) => urlset(pages.map((page) => url(`${SITE}/${page}`)).join(''));

export function textOf(root: string, name: string) {
  const bytes = readFileSync(join(root, name));
  return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
}

/** Every file of a folder, hidden ones too. */
export const contentsOf = (root: string) =>
  Object.fromEntries(readdirSync(root).map((name) => [name, textOf(root, name)]));

export const partsOf = (root: string, index = 'sitemap.xml') =>
  locsIn(textOf(root, index)).map((loc) => decodeURIComponent(loc.split('/').at(-1)));

/** The URLs that a crawler reaches from a sitemap or an index. */
export function reachable(root: string, name = 'sitemap.xml'): string[] {
  const text = textOf(root, name);
  return text.includes('<sitemapindex') ? partsOf(root, name).flatMap((part) => reachable(root, part)) : locsIn(text);
}
