import { expect, test } from 'vitest';
import { manifest, NEXT, reactRoutes, SHELL, type Files } from '../projects/support';
import { expectAudit, markRoot } from '../support/site';
import { listing } from '../support/sitemaps';

const RULE = 'sitemap-not-published';
const HOME = listing('/');
const angular = (...assets: string[]) => ({
  'angular.json': JSON.stringify({ projects: { shop: { architect: { build: { options: { assets } } } } } }),
  'src/index.html': SHELL,
  'src/main.ts': "provideRouter([{ path: '', component: Home }]);",
});

test.each<[Files, string, string]>([
  [NEXT, 'sitemap.xml', 'Move it to "public/sitemap.xml"'],
  [{ ...NEXT, 'public/sitemap.xml': HOME }, 'sitemap.xml', 'in its place'],
  [reactRoutes(''), 'src/sitemap.xml', 'Move it'],
  [angular('src/assets'), 'src/sitemap.xml', 'angular.json'],
])('a sitemap that the build leaves behind (%#)', async (files, name, wayOut) => {
  const { message } = await expectAudit(RULE, markRoot(HOME), { files, name });
  expect(message).toContain(wayOut);
});

test.each<[string, Files, string]>([
  ['in the public folder', NEXT, 'public/sitemap.xml'],
  ['that Next.js serves from app/', NEXT, 'app/sitemap.xml'],
  ['among Angular’s assets', angular('src/sitemap.xml'), 'src/sitemap.xml'],
  ['that a script copies', reactRoutes('', '', { 'deploy.sh': 'cp sitemap.xml dist/' }), 'sitemap.xml'],
  [
    'under a bundler whose config is not read',
    reactRoutes('', '', { 'package.json': manifest('webpack', 'react-router') }),
    'sitemap.xml',
  ],
  ['in the source of a generator', { 'hugo.toml': '' }, 'sitemap.xml'],
])('not one %s', async (_, files, name) => {
  await expectAudit(RULE, HOME, { files, name });
});
