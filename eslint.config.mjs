import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

/** A folder may import only those before it; see docs/architecture.md. */
const LAYERS = ['text', 'ports', 'xml', 'sitemap', 'site', 'rules', 'check', 'features', 'operations', 'host'];
const DOORS = ['lsp', 'cli'];

const IO = {
  regex: '^(node:)?(fs|child_process|https?|net|dns|os|zlib|worker_threads)(/|$)|^tinyglobby$',
  message: 'Only host/, lsp/ and cli/ do I/O; use a port.',
};
const LSP = { regex: '^vscode(-language.*|-jsonrpc.*)?$', message: 'Only lsp/ and the client know LSP.' };

function boundaries(folder) {
  const allowed = DOORS.includes(folder) ? [...LAYERS, folder] : LAYERS.slice(0, LAYERS.indexOf(folder) + 1);
  const later = [...LAYERS, ...DOORS].filter((other) => !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${later.join('|')})/`, message: `${folder}/ may import only the layers above it.` },
    ...(['host', ...DOORS].includes(folder) ? [] : [IO]),
    ...(folder === 'lsp' ? [] : [LSP]),
  ];
  return { files: [`server/src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', '.editor', '.vscode-test']),
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['client/**/*.ts', 'server/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  [...LAYERS, ...DOORS].map(boundaries),
);
