/** Follows the recipes of docs/cli.md word for word, in empty folders, on each version of npm. */

import { execFile } from 'node:child_process';
import { chmodSync, cpSync, readdirSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { condaProgram } from '../../client/launcher/conda';
import { EDITOR_HOME } from '../../client/launcher/environment';
import { folderWith, forAllTests, read, write } from '../support/files';
import { BAD_DATE, entryWith } from '../support/sitemaps';
import { startSite } from '../support/web';
import { codeBlocks } from './docs';

const [GLOBAL, COMMITTED, FROM_GIT] = codeBlocks('docs/cli.md', 'Install');
const [WORKFLOW] = codeBlocks('docs/cli.md', 'A workflow for a pull request');
const [HOOK] = codeBlocks('docs/cli.md', 'A pre-commit hook');

const NOT_SOURCE = new Set(['node_modules', 'dist', '.git', '.editor', '.vscode-test']);
const GOOD = entryWith('');
const FINDS_THE_DATE = { code: 1, stdout: expect.stringContaining('date-format') };

/** Without what the npm that runs these tests has set, which a user's shell would not have. */
const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name)),
  ),
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@shop.test',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@shop.test',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

const shell = (cwd: string, script: string, env = {}) =>
  promisify(execFile)('sh', ['-ec', script], { cwd, env: { ...ENVIRONMENT, ...env } });

let repository: string;
let nodeFolder: string;

forAllTests(async (atEnd) => {
  const source = folderWith({}, atEnd);
  cpSync('.', source, { recursive: true, filter: (path) => !NOT_SOURCE.has(basename(path)) });
  await shell(source, 'git init && git add . && git commit -qm Copy');
  repository = pathToFileURL(source).href;
  // npm 12 does not run on Node 20.
  nodeFolder = dirname(
    condaProgram({ spec: 'nodejs=22.22.3', prefix: join(EDITOR_HOME, 'node'), program: 'bin/node' }),
  );
});

describe.each(['10.9.11', '11.21.3', '12.2.3'])('npm %s', (version) => {
  let clone: string;
  let run: (cwd: string, script: string) => ReturnType<typeof shell>;

  forAllTests(async (atEnd) => {
    const [npm, prefix, folder] = [folderWith({}, atEnd), folderWith({}, atEnd), folderWith({}, atEnd)];
    await shell(npm, `npm install --prefix . npm@${version}`);
    const PATH = [join(prefix, 'bin'), join(npm, 'node_modules', '.bin'), nodeFolder, '/usr/bin', '/bin'];
    clone = join(folder, 'sitemap-tools');
    run = (cwd, script) =>
      shell(cwd, script.replace(/\bURL\b/, repository).replace(/\bCLONE\b/, clone), {
        PATH: PATH.join(delimiter),
        npm_config_prefix: prefix,
      });
    expect((await run(folder, 'npm --version')).stdout.trim()).toBe(version);
    await run(folder, GLOBAL);
  });

  /** A site's repository, into which the recipe has installed the package. */
  async function siteAfter(recipe: string, files = {}) {
    const manifest = JSON.stringify({ scripts: { build: 'mkdir -p dist && cp source.xml dist/sitemap.xml' } });
    const site = folderWith({ 'package.json': manifest, '.gitignore': 'node_modules\ndist\n*.tgz\n', ...files });
    await run(site, `git init\n${recipe}\ngit add . && git commit -qm Start`);
    expect(readdirSync(join(site, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['sitemap-tools']);
    return site;
  }

  test('a global install runs anywhere', async () => {
    await expect(run(folderWith({ 'sitemap.xml': BAD_DATE }), 'sitemap-tools check')).rejects.toMatchObject(
      FINDS_THE_DATE,
    );
  });

  test('a committed package survives a clone, where the workflow fails on a bad sitemap or a lost URL', async () => {
    const site = await siteAfter(COMMITTED, { 'source.xml': BAD_DATE });
    const checkout = folderWith();
    await run(checkout, `git clone ${site} . && rm -r ${site}/tools`);
    const production = await startSite({ '/sitemap.xml': GOOD });
    const commands = [...WORKFLOW.replace(/>-\n(.*)\n/, '$1').matchAll(/ run: (.*)/g)].map(([, command]) => command);
    const steps = ['GITHUB_STEP_SUMMARY=summary.md', ...commands]
      .join('\n')
      .replace('https://example.com', production.origin);
    await expect(run(checkout, steps)).rejects.toMatchObject({ code: 1, stdout: expect.stringContaining('::error ') });
    write(checkout, { 'source.xml': GOOD });
    await run(checkout, steps);
    production.routes['/sitemap.xml'] = GOOD.replace('/a<', '/lost<');
    await expect(run(checkout, steps)).rejects.toMatchObject({ code: 1 });
    expect(read(checkout, 'summary.md')).toContain('/lost');
  });

  test('a dependency on the repository is built', async () => {
    const site = await siteAfter(FROM_GIT, { 'sitemap.xml': BAD_DATE });
    await expect(run(site, 'node_modules/.bin/sitemap-tools check')).rejects.toMatchObject(FINDS_THE_DATE);
  });

  test('the pre-commit hook judges what is staged, and nothing else', async () => {
    const site = await siteAfter(COMMITTED);
    write(site, { '.git/hooks/pre-commit': HOOK });
    chmodSync(join(site, '.git/hooks/pre-commit'), 0o755);
    const commit = (staged: Record<string, string | Uint8Array>, unstaged = {}) => {
      write(site, staged);
      return run(site, 'git add .').then(() => {
        write(site, unstaged);
        return run(site, 'git commit -qm Change');
      });
    };
    const refusal = { stderr: expect.stringContaining('date-format') };

    await commit({ 'pom.xml': '<project/>' });
    await commit({ 'notes.md': 'A note' }, { 'dist/sitemap.xml': BAD_DATE });
    const name = 'my café/sitemap.xml';
    await expect(commit({ [name]: BAD_DATE }, { [name]: GOOD })).rejects.toMatchObject(refusal);
    await commit({ [name]: GOOD, 'sitemap.txt': 'https://shop.test/b\n' }, { [name]: BAD_DATE });
    await expect(commit({ [name]: GOOD, 'sitemap.xml.gz': gzipSync(BAD_DATE) })).rejects.toMatchObject(refusal);
    await run(site, 'git rm -qf sitemap.xml.gz sitemap.txt && git commit -qm Remove');
  });
});
