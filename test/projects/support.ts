/** Reads a project from files in memory, and words its answers. */

import { expect } from 'vitest';
import { fileUri, join } from '../../server/src/base/uri';
import { findProject } from '../../server/src/core/site/projects';
import type { DeployedFolder, Resolution } from '../../server/src/core/site/resolution';
import { nameOf } from '../../server/src/core/site/paths';
import { SiteCache } from '../../server/src/core/site/site-cache';
import { parseUrl, type Url } from '../../server/src/core/sitemap/url';
import { memoryWorkspace } from '../../server/src/core/workspace/memory';
import { page, SITE } from '../support/sitemaps';

export type Files = Record<string, string>;

export const ROOT = fileUri('/shop');
export const COMPONENT = 'export default function Page() { return <main>Hello</main>; }\n';
export const SHELL = page('<script type="module" src="/src/main.tsx"></script>', '<div id="root"></div>');

/** A version follows the name: `react-router-dom@5`. */
export const manifest = (...packages: string[]) =>
  JSON.stringify({
    dependencies: Object.fromEntries(packages.map((each) => [...each.split(/(?<=.)@/), '*'].slice(0, 2))),
  });

export const each = (text: string, ...names: string[]) => Object.fromEntries(names.map((name) => [name, text]));

export const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

export const NEXT = {
  'package.json': manifest('next', 'react'),
  ...each(COMPONENT, 'app/page.tsx', 'app/about/page.tsx'),
};

export const reactApp = (app: string, files: Files = {}) => ({
  'package.json': manifest('vite', 'react', 'react-router-dom'),
  'index.html': SHELL,
  'src/main.tsx': "import App from './App';",
  'src/App.tsx': app,
  ...files,
});

/** A React app with these elements inside its `<Routes>`, after one for the home page. */
export const reactRoutes = (routes: string, before = '', files: Files = {}) =>
  reactApp(`${before}\nexport default () => <Routes><Route index element={<Home />} />${routes}</Routes>;`, files);

export function projectIn(files: Files, folder = 'public') {
  const workspace = memoryWorkspace();
  for (const [name, text] of Object.entries(files)) workspace.set(join(ROOT, name), text);
  return findProject(new SiteCache(workspace), join(ROOT, folder));
}

/** Each path's answer is `page`, `private`, `noindex`, `missing`, `unknown`, or `to PATH` with a status if it has one. */
export async function expectAnswers(files: Files, expected: Record<string, string>) {
  const ask = await askerOf(files);
  expect(Object.fromEntries(Object.keys(expected).map((path) => [path, worded(ask(path))]))).toEqual(expected);
}

export async function reasonFor(files: Files, path: string) {
  const found = (await askerOf(files))(path);
  return found?.kind === 'page' ? found.page.route?.whyPrivate : found && 'evidence' in found && found.evidence.reason;
}

async function askerOf(files: Files) {
  const project = await projectIn(files);
  if (!project) throw new Error('No project was found.');
  const base = parseUrl(SITE + (project.basePath ?? '/')) as Url;
  const folder = {
    base,
    folders: new Set(['images', 'assets']),
    nameOf: ({ path }) => nameOf(path, base.path),
  } as DeployedFolder;
  return (path: string) => project.routes(parseUrl(SITE + path) as Url, folder);
}

function worded(found: Resolution | undefined) {
  if (found?.kind === 'redirect') return `to ${found.target.href.replace(SITE, '')} ${found.status}`;
  if (found?.kind !== 'page') return found?.kind ?? 'missing';
  const { signals, route } = found.page;
  if (signals.redirect) return `to ${signals.redirect.href.replace(SITE, '')}`;
  return signals.noindex ? 'noindex' : route?.whyPrivate ? 'private' : 'page';
}
