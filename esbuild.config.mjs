import { build } from 'esbuild';

const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  // The UMD build of jsonc-parser hides its imports from a bundler.
  mainFields: ['module', 'main'],
  // For libraries that pass it to `createRequire`, which takes a path too. CommonJS has no `import.meta`.
  define: { 'import.meta.url': '__filename' },
  minify: true,
  sourcemap: true,
  logLevel: 'warning',
};

await Promise.all([
  build({ ...forNode, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] }),
  build({ ...forNode, entryPoints: { server: 'server/src/lsp/main.ts' } }),
  build({ ...forNode, entryPoints: { cli: 'server/src/cli/main.ts' }, external: ['./server.js'] }),
  build({
    entryPoints: { overview: 'client/webview/main.ts' },
    bundle: true,
    target: 'chrome130',
    outdir: 'dist',
    minify: true,
    logLevel: 'warning',
  }),
]);
