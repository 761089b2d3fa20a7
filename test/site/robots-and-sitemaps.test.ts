/** A robots.txt and the sitemaps that it names, through the command line. */
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, refusal } from '../generate/support';
import { cli, folderWith, read, write } from '../support/files';
import { PAGES, pagesAnd, problemsIn, SOUND_SITE } from '../support/site';
import { listing, page, SITE, sitemapIndex } from '../support/sitemaps';

const NAMED = `Sitemap: ${SITE}/sitemap.xml\n`;

test.each([
  ['one that it blocks', `User-agent: *\nDisallow: /*.xml$\n${NAMED}`, ['blocked-by-robots']],
  ['one with no file', `${NAMED}Sitemap: ${SITE}/posts.xml`, ['missing-sitemap']],
  ['one in another program’s folder', `${NAMED}Sitemap: ${SITE}/blog/sitemap.xml`, []],
  ['one on another host', `User-agent: *\nDisallow: /all.xml\n${NAMED}Sitemap: https://cdn.test/all.xml`, []],
])('%s', async (_, robots, expected) => {
  expect(await problemsIn({ ...SOUND_SITE, 'robots.txt': robots })).toEqual(expected);
});

test('while its rules cannot be read, Generate writes nothing', async () => {
  const root = folderWith({ ...PAGES, 'robots.txt': Buffer.from('\uFEFFUser-agent: *\nDisallow: /b/', 'utf16le') });
  expect(await refusal(root, '--base-url', SITE)).toContain('robots.txt is not UTF-8');
  truncateSync(join(root, 'robots.txt'), 2 ** 29);
  expect(await attempt(root)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('robots.txt holds over 500 MB'),
  });
});

test.each([
  ['sitemap', SOUND_SITE],
  ['index', { 'sitemap.xml': sitemapIndex(`${SITE}/one.xml`), 'one.xml': listing('/a') }],
])('while its rules cannot be read, the check of a %s says so', async (_, files) => {
  const root = folderWith({ ...files, 'robots.txt': Buffer.from('\uFEFFUser-agent: *\nDisallow: /', 'utf16le') });
  const warning = /warning\[blocked-by-robots\] It is not known which URLs are blocked\. robots\.txt (.*)/;
  const cause = async () => warning.exec((await cli(root, 'check', 'sitemap.xml')).stdout)?.[1];
  expect(await cause()).toContain('is not UTF-8');
  truncateSync(join(root, 'robots.txt'), 2 ** 29);
  expect(await cause()).toContain('holds over 500 MB');
});

test('one in UTF-16 gets that problem, and none about its lines', async () => {
  const robots = Buffer.from(`\uFEFF${NAMED}`, 'utf16le');
  const { stdout } = await cli(folderWith({ ...SOUND_SITE, 'robots.txt': robots }), 'check', 'robots.txt');
  expect(stdout.match(/\w+\[[\w-]+\]/g)).toEqual(['error[wrong-encoding]']);
});

test('an app may serve a sitemap that has no file', async () => {
  expect(await problemsIn({ 'index.html': page(), 'robots.txt': NAMED })).toEqual([]);
});

test('a part that it blocks is reported in the index', async () => {
  const files = { 'sitemap.xml': sitemapIndex(`${SITE}/maps/one.xml`), 'maps/one.xml': listing('/a') };
  expect(await problemsIn({ ...files, 'robots.txt': `User-agent: *\nDisallow: /maps\n${NAMED}` })).toEqual([
    'blocked-by-robots /maps/one.xml',
  ]);
});

test('below the top of its host it counts for nothing, which the message says', async () => {
  const root = folderWith({
    ...PAGES,
    'robots.txt': '',
    'sitemap.xml': pagesAnd().replaceAll(SITE, `${SITE}/handbook`),
  });
  expect((await cli(root, 'check')).stdout).toContain(
    `Add "Sitemap: ${SITE}/handbook/sitemap.xml" to ${SITE}/robots.txt`,
  );
});

test.each([
  ['page-redirects', { 'sitemap.xml': pagesAnd().replaceAll(SITE, 'https://fern.pages.dev') }, { hosting: 'other' }],
  [
    'missing-sitemap',
    { 'robots.txt': `${NAMED}Sitemap: ${SITE}/sitemap-posts.xml` },
    { routes: ['sitemap-posts.xml'] },
  ],
])('the changelog’s step from 0.1.0 settles %s', async (rule, files, settings) => {
  const step = read('CHANGELOG.md')
    .split('\n')
    .find((line) => line.startsWith(`| \`--max-warnings\` fails on \`${rule}\``));
  for (const word of Object.entries(settings).flat(2)) expect(step).toContain(`\`${word}\``);
  const root = folderWith({ ...SOUND_SITE, ...files });
  expect(await cli(root, 'check', '--max-warnings', '0')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(rule),
  });
  write(root, { 'sitemap.config.json': JSON.stringify(settings) });
  expect((await cli(root, 'check', '--max-warnings', '0')).status).toBe(0);
});
