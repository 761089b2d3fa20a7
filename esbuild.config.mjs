import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const common = { bundle: true, outdir: 'dist', minify: true, metafile: true, logLevel: 'warning' };

const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  // The UMD build of jsonc-parser hides its imports from a bundler.
  mainFields: ['module', 'main'],
  // For libraries that pass it to `createRequire`, which takes a path too. CommonJS has no `import.meta`.
  define: { 'import.meta.url': '__filename' },
  sourcemap: true,
};

const results = await Promise.all([
  build({ ...forNode, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] }),
  build({ ...forNode, entryPoints: { server: 'server/src/lsp/main.ts' } }),
  build({ ...forNode, entryPoints: { cli: 'server/src/cli/main.ts' }, external: ['./server.js'] }),
  build({ ...common, entryPoints: { overview: 'client/webview/main.ts' }, target: 'chrome130' }),
]);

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
