import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { AS_SCRIPT, onlyCheck, saveBytecode, withoutSubprocesses } from './quick-start.mjs';
import { extensionPage } from './client/extension-page.mjs';

// We only build markup with xmldom. Without its parser and its table of HTML entities, it loads 10 ms sooner.
const alias = { '@xmldom/xmldom': './node_modules/@xmldom/xmldom/lib/dom.js' };
const common = { bundle: true, outdir: 'dist', minify: true, metafile: true, logLevel: 'warning', alias };

/** Bundled apart, so that a run which does not need one does not spend its start on parsing it. */
const HEAVY = [
  '@babel/parser',
  '@exodus/bytes/encoding.js',
  'encoding-sniffer/sniffer',
  'entities/decode',
  'ipaddr.js',
  'jsonc-parser',
  'path-to-regexp',
  'smol-toml',
  'tinyglobby',
  'undici',
  'vscode-languageclient',
];
const bundleName = (library) => library.replace(/\W+/g, '-').replace(/^-/, '');
/** `folder` is the way to those bundles from the one that is being built. */
const heavyIn = (folder) => ({
  name: 'heavy-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
      // In Node, these are two names of one module.
      const library = path === 'vscode-languageclient/node' ? 'vscode-languageclient' : path;
      const isApart = HEAVY.includes(library) && kind !== 'entry-point';
      return isApart ? { path: `${folder}/${bundleName(library)}.js`, external: true } : undefined;
    }),
});

const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  // The UMD build of jsonc-parser hides its imports from a bundler.
  mainFields: ['module', 'main'],
  // For libraries that pass it to `createRequire`, which takes a path too. CommonJS has no `import.meta`.
  define: { 'import.meta.url': '__filename' },
  sourcemap: true,
  external: ['vscode', './server.js'],
  supported: { 'dynamic-import': false },
};

const forCli = { ...forNode, ...AS_SCRIPT, plugins: [heavyIn('./lib'), withoutSubprocesses] };

// A web extension cannot load a second file of its own, so nothing is bundled apart.
const forBrowser = { ...common, platform: 'browser', target: 'es2023', mainFields: ['browser', 'module', 'main'] };

const results = await Promise.all([
  build({
    ...forNode,
    entryPoints: {
      extension: 'client/src/hosts/node.ts',
      server: 'server/src/lsp/main.ts',
      cli: 'server/src/cli/start.ts',
    },
    plugins: [heavyIn('./lib')],
  }),
  build({ ...forCli, entryPoints: { commands: 'server/src/cli/main.ts' } }),
  build({ ...forCli, entryPoints: { check: 'server/src/cli/main-check.ts' }, plugins: [...forCli.plugins, onlyCheck] }),
  build({
    ...forNode,
    entryPoints: Object.fromEntries(HEAVY.map((library) => [`lib/${bundleName(library)}`, library])),
    plugins: [heavyIn('.')],
  }),
  build({
    ...forBrowser,
    entryPoints: { 'browser/extension': 'client/src/hosts/browser.ts' },
    format: 'cjs',
    external: ['vscode'],
  }),
  build({ ...forBrowser, entryPoints: { 'browser/server': 'server/src/lsp/browser.ts' } }),
  build({ ...common, entryPoints: { overview: 'client/webview/main.ts' }, target: 'chrome130' }),
]);

saveBytecode();

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
for (const page of ['README.md', 'CHANGELOG.md'])
  writeFileSync(`dist/${page.toLowerCase()}`, extensionPage(readFileSync(page, 'utf8'), manifest));

// The bundles are copies of these libraries, whose licences ask for their notices to go along.
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const libraries = new Set(inputs.flatMap((input) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
writeFileSync(
  'dist/third-party-notices.txt',
  [...libraries]
    .sort()
    .map(noticeOf)
    .join(`\n${'-'.repeat(80)}\n\n`),
);

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return `${name} ${version} (${license})\n\n${texts.map(read).join('\n')}`;
}
