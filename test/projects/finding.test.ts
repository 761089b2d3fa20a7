import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { nameUnder } from '../../server/src/base/uri';
import { CLI, folderWith } from '../support/files';
import { listing, page } from '../support/sitemaps';
import { each, expectAnswers, manifest, NEXT, projectIn, reactRoutes, ROOT, SHELL, under, type Files } from './support';

const angular = (assets: unknown[]) => ({
  'angular.json': JSON.stringify({ projects: { shop: { architect: { build: { options: { assets } } } } } }),
  'src/index.html': SHELL,
});

test.each<[string, Files, string, string]>([
  [
    'an app in a monorepo',
    { 'package.json': manifest('turbo'), ...under('apps/web', NEXT) },
    'apps/web/public',
    'Next.js apps/web/public',
  ],
  [
    'an app known by its config',
    { 'package.json': manifest('astro'), 'site/astro.config.mjs': '' },
    'site/public',
    'Astro site/public',
  ],
  [
    'Vite with another root',
    reactRoutes('', '', {
      'vite.config.ts': "export default { root: path.resolve(__dirname, 'client') };",
      'client/index.html': SHELL,
    }),
    'client/public',
    'React Router client/public',
  ],
  ['Angular’s public folder', angular([{ glob: '**/*', input: 'public' }]), '', 'Angular public'],
  ['Angular with no such folder', angular(['src/assets']), 'src', 'Angular src'],
  [
    'an app with no router',
    { 'package.json': manifest('vite', 'react'), 'index.html': SHELL },
    '',
    'JavaScript public',
  ],
  ['a generator', { 'hugo.toml': '' }, 'static', 'Hugo static'],
  [
    'a server’s framework, whatever router it bundles',
    { artisan: '', 'package.json': manifest('vue-router') },
    'public',
    'Laravel public',
  ],
])('finds %s', async (_, files, folder, expected) => {
  const project = await projectIn(files, folder);
  expect(project && `${project.name} ${nameUnder(ROOT, project.publicFolder)}`).toBe(expected);
});

test.each<[string, Files, string]>([
  ['a build', { ...NEXT, 'out/sitemap.xml': '' }, 'out'],
  ['a generator’s build', { 'hugo.toml': '', 'public/index.html': page() }, 'public'],
  ['a site of its own inside a project', { ...NEXT, 'landing/index.html': page() }, 'landing'],
  ['another package inside a project', { ...NEXT, 'tools/package.json': manifest('sass') }, 'tools'],
  [
    'a site that has a manifest for its tools',
    { 'package.json': manifest('vite', 'tailwindcss'), 'index.html': page() },
    '',
  ],
  [
    'pages that share a bundle',
    { 'package.json': manifest('vite', 'vue'), 'index.html': page(), 'about.html': page() },
    '',
  ],
])('%s is a folder of files', async (_, files, folder) => expect(await projectIn(files, folder)).toBeUndefined());

test('nothing in node_modules is looked at', async () => {
  const files = reactRoutes(
    '',
    "import 'router';",
    each('<Routes><Route pa', 'node_modules/router/index.js', 'src/node_modules/a.js'),
  );
  await expectAnswers(files, { '/team': 'missing' });
});

test.each([
  ['a site of HTML files', { 'package.json': manifest('vite'), 'public/index.html': page() }, false],
  ['an app', reactRoutes(''), true],
])('the check of %s loads the parser only if it needs it', (_, files, loadsParser) => {
  const root = folderWith({ ...files, 'public/sitemap.xml': listing('/') });
  const env = { ...process.env, NODE_DEBUG: 'module' };
  const { stderr } = spawnSync(process.execPath, [CLI, 'check', '.'], { cwd: root, env, encoding: 'utf8' });
  expect(stderr.includes('babel-parser')).toBe(loadsParser);
});
