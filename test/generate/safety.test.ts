import { chmodSync, lstatSync, readdirSync, rmSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../server/src/base/task';
import { fileUri } from '../../server/src/base/uri';
import { planGenerate } from '../../server/src/core/operations/generate/plan';
import { applyPlan } from '../../server/src/core/operations/plan';
import { DEFAULT_SETTINGS, type Settings } from '../../server/src/core/settings/settings';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { folderWith, pathsIn, read, write } from '../support/files';
import { listing, page, SITE, sitemapIndex } from '../support/sitemaps';
import { canonical, expectClean, generate, modified, NOINDEX, pages, reachable, refusal } from './support';

const host = { ...nodeWorkspace, git: undefined };
const planIn = (root: string, settings: Partial<Settings> = {}, overwrite = false, task = UNWATCHED) =>
  planGenerate(
    {
      sources: [{ kind: 'folder', uri: fileUri(root) }],
      root: fileUri(root),
      overwrite,
      settings: { ...DEFAULT_SETTINGS, baseUrl: SITE, ...settings },
      prune: true,
      writable: [fileUri(root)],
    },
    { workspace: host, task, folders: [], options: {}, nameOption: String, inform() {}, log() {} },
  );
const run = async (...args: Parameters<typeof planIn>) => applyPlan(await planIn(...args), host, UNWATCHED);

describe('nothing is lost', () => {
  test('a stop after any write leaves every page listed, and a second run completes', async () => {
    const names = fc.subarray(
      [...'abcdefgh'].map((letter) => `/${letter}.html`),
      { minLength: 1 },
    );
    const step = fc.record({ names, maxUrls: fc.integer({ min: 1, max: 4 }), overwrite: fc.boolean() });
    const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 4 }), fc.nat(), async (steps, stop) => {
      const root = folderWith();
      let before: string[] = [];
      for (const { names, maxUrls, overwrite } of steps) {
        for (const name of before) rmSync(join(root, name));
        write(root, pages(...names));
        // With no home page, only `root` says that the folder is the whole site.
        const settings = { maxUrls, root: fileUri(root) };
        const { writes } = await planIn(root, settings, overwrite);
        const staying = before.filter((name) => names.includes(name));
        for (const file of writes.slice(0, 1 + (stop % 6))) {
          await applyPlan({ writes: [file], removals: [], seen: new Map() }, host, UNWATCHED);
          if (staying.length > 0) expect(reachable(root)).toEqual(expect.arrayContaining(staying));
        }
        await run(root, settings, overwrite);
        expect(reachable(root).sort()).toEqual(names);
        expect((await planIn(root, settings, overwrite)).writes).toEqual([]);
        before = names;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('the packed copy of an index is written right after it', async () => {
    const before = {
      'sitemap.xml': sitemapIndex(`${SITE}/sitemap-1.xml`),
      'sitemap-1.xml': listing('/a.html', '/b.html'),
    };
    const root = folderWith({
      ...pages('a.html', 'b.html'),
      ...before,
      'sitemap.xml.gz': gzipSync(before['sitemap.xml']),
    });
    const { writes } = await planIn(root, { maxUrls: 1 });
    const names = writes.map(({ uri }) => uri.replace(/.*\//, ''));
    expect(names).toEqual(['sitemap-2.xml', 'sitemap.xml', 'sitemap.xml.gz', 'sitemap-1.xml']);
  });

  test('a sitemap that changes underneath is left alone', async () => {
    const root = folderWith({ ...pages('a.html', 'b.html'), 'sitemap.xml': listing('/a.html') });
    const plan = await planIn(root);
    write(root, { 'sitemap.xml': listing('/a.html', '/mine') });
    await expect(applyPlan(plan, host, UNWATCHED)).rejects.toThrow('changed in the meantime');
    expect(pathsIn(root)).toEqual(['/a.html', '/mine']);
  });

  test('a cancel writes nothing', async () => {
    const root = folderWith(pages('a.html'));
    const cancellation = new AbortController();
    const task = { signal: cancellation.signal, report: () => cancellation.abort() };
    await expect(planIn(root, {}, false, task).then((plan) => applyPlan(plan, host, task))).rejects.toThrow();
    expect(readdirSync(root)).toEqual(['a.html']);
  });

  test('a page that cannot be read keeps its entry', async () => {
    const root = folderWith({ ...pages('a.html', 'b.html'), 'sitemap.xml': listing('/a.html', '/b.html') });
    // Too large to read, which unlike a permission holds for every user.
    truncateSync(join(root, 'b.html'), 2 ** 26);
    expect((await generate(root, '--prune')).stderr).toContain('warning: Cannot read b.html.');
    await expect(run(root, {}, true)).rejects.toThrow('would lose its entry');
    expect(pathsIn(root)).toEqual(['/a.html', '/b.html']);
  });

  test.skipIf(process.platform === 'win32')('a link and a mode survive', async () => {
    const root = folderWith({ ...pages('site/a.html', 'site/b.html'), 'real.xml': listing('/a.html') });
    symlinkSync('../real.xml', join(root, 'site/sitemap.xml'));
    chmodSync(join(root, 'real.xml'), 0o640);
    await generate(root, 'site');
    expect(pathsIn(root, 'real.xml')).toEqual(['/a.html', '/b.html']);
    expect(lstatSync(join(root, 'site/sitemap.xml')).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, 'real.xml')).mode & 0o777).toBe(0o640);
  });
});

describe('nothing is written outside the project', () => {
  test('through the root setting, though the command line may name that folder', async () => {
    const outside = folderWith(pages('a.html'));
    const root = folderWith({ 'sitemap.config.json': JSON.stringify({ root: outside, baseUrl: SITE }) });
    expect(await refusal(root)).toContain('outside the project');
    expect(readdirSync(outside)).toEqual(['a.html']);
    await generate(root, outside);
    expect(pathsIn(outside)).toEqual(['/a.html']);
  });

  test.skipIf(process.platform === 'win32')('through a link to a file that is not there yet', async () => {
    const [outside, root] = [folderWith(), folderWith(pages('a.html'))];
    symlinkSync(join(outside, 'new.xml'), join(root, 'sitemap.xml'));
    expect(await refusal(root, '--base-url', SITE)).toContain('outside the project');
    expect(readdirSync(outside)).toEqual([]);
  });
});

test('whatever is generated passes the check, and is stable', async () => {
  const names = [
    'index.html',
    'a.html',
    'a/index.html',
    'a/index.htm',
    'A.HTML',
    'é ü/#?.html',
    "x&'<.html",
    '404.html',
  ];
  const href = fc.constantFrom('/', '/a', 'a/', '/a.html#x', '../a/index.htm', 'é ü/%23%3F', 'https://b.test/ü 1', '');
  const code = fc.constantFrom('en', 'de', 'EN', 'en_us', 'x-default', 'english');
  const tag = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.tuple(code, href).map(([code, to]) => `<link rel="alternate" hreflang="${code}" href="${to}">`),
    },
    href.map(canonical),
    href.map((source) => `<img src="${source}">`),
    fc.constantFrom(NOINDEX, modified('2024-02-30'), modified('2024-02-03 04:05+0100'), modified('0001-01-01')),
  );
  const html = fc.array(tag, { maxLength: 6 }).map((tags) => page(tags.join('')));
  const sites = fc.sample(fc.dictionary(fc.constantFrom(...names), html, { minKeys: 4 }), { seed: 2, numRuns: 60 });
  // These pages show images that do not exist, which is their fault and not the sitemap's.
  const root = folderWith({ 'sitemap.config.json': '{ "rules": { "missing-file": "off" } }' });
  for (const [index, files] of sites.entries()) {
    const site = join(root, `site-${index}`);
    // With `root`, even the first few pages are the whole site, so a link to any other is known to be dead.
    const settings = { root: site, images: true, maxUrls: index % 2 ? 3 : 100 };
    // Half of the pages first, so that the rest are added by an update.
    for (const share of [Object.entries(files).slice(0, index % 3 ? undefined : 2), Object.entries(files)]) {
      write(site, { ...Object.fromEntries(share), 'plain.html': page() });
      await run(site, settings, index % 3 === 1);
    }
    expect((await planIn(site, settings)).writes).toEqual([]);
    expect(read(site, 'sitemap.xml')).toContain('<loc>');
  }
  await expectClean(root);
});

test('a part that is left empty is not deleted while another index lists it', async () => {
  const index = sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml`);
  const lists = { 'a.xml': listing('/', '/a.html'), 'b.xml': listing('/gone/') };
  const root = folderWith({
    ...pages('index.html', 'a.html'),
    ...lists,
    'sitemap.xml': index,
    'other-index.xml': index,
  });
  await generate(root, '--prune');
  expect([pathsIn(root), read(root, 'b.xml')]).toEqual([['/a.xml'], lists['b.xml']]);
});

test('a sitemap is not written under the name of a table', async () => {
  const root = folderWith(pages('index.html'));
  expect(await refusal(root, '--base-url', SITE, '--out', 'pages.csv')).toContain('a name for a table');
});

test('a project with the source of its home page beside its build is not taken for the site', async () => {
  const root = folderWith({ ...pages('index.html', 'dist/index.html'), 'package.json': '{}' });
  expect(await refusal(root, '--base-url', SITE)).toContain('is built into dist');
});
