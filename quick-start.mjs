/** What the build does so that the command line starts soon. cli/start.ts is the other half, and docs/performance.md has the gains. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import process from 'node:process';

/** In a function of its own, the bundle can run as it is, and need not be copied into one. */
export const AS_SCRIPT = { banner: { js: '(() => {' }, footer: { js: '})();' } };

/** Leaves out what the core loads on demand for other commands. `--fix` has a plan to preview or apply. */
export const onlyCheck = {
  name: 'only-check',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/(?:operations|features|editor)/ }, ({ path, kind, importer }) => {
      const isCommand = kind === 'dynamic-import' && /core.index\.ts$/.test(importer);
      return isCommand && !/^\.\/operations\/(?:check\/|plan$|preview$)/.test(path) ? { external: true } : undefined;
    }),
};

/** commander loads this for commands that are programs of their own, and we have none. */
export const withoutSubprocesses = {
  name: 'without-subprocesses',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: 'empty' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

/** V8 compiles a function when it is first called, so the bytecode is taken after these. Each adds to that of the last. */
const RUNS = [
  'check sitemap.xml',
  'convert sitemap.xml --out pages.csv',
  'generate pages.csv',
  'diff pages.csv sitemap.xml',
  'edit sitemap.xml --sort',
  'split sitemap.xml --max-urls 15',
];

export function saveBytecode() {
  // ASCII is read several times faster than UTF-8, and esbuild leaves patterns as they are written.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  for (const bundle of ['dist/check.js', 'dist/commands.js'])
    writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[\u0080-\uFFFF]/g, escaped));
  // V8 tells stale bytecode only by the length of its source.
  for (const name of readdirSync('dist')) if (name.endsWith('.cache')) rmSync(join('dist', name));

  const cwd = mkdtempSync(join(tmpdir(), 'sitemap-tools-'));
  const entry = (_, page) => `<url><loc>https://shop.test/${page}</loc><lastmod>2025-01-01</lastmod></url>`;
  const entries = Array.from({ length: 20 }, entry).join('\n');
  writeFileSync(
    join(cwd, 'sitemap.xml'),
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</urlset>`,
  );
  // V8 refuses bytecode that was saved under other flags, and Node's own cache would take the place of this one.
  const input = `
    require('node:v8').setFlagsFromString = () => {};
    delete require('node:module').enableCompileCache;
    const { script, bytecodeFile } = require(${JSON.stringify(resolve('dist/cli.js'))});
    process.on('exit', () => require('node:fs').writeFileSync(bytecodeFile, script.createCachedData()));`;
  const site = ['check', resolve('test/example-site')];
  for (const args of [site, ...RUNS.map((run) => run.split(' '))]) {
    spawnSync(process.execPath, ['-', ...args], { input, cwd });
  }
  rmSync(cwd, { recursive: true });
}
