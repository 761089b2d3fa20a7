import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

/** A folder of the core may import only those before it; see docs/architecture.md. */
const LAYERS =
  'text workspace xml sitemap settings pages site http sources rules check reports features operations editor'.split(
    ' ',
  );

const NODE = { regex: '^node:', message: 'The core has no host. Use the Workspace.' };
const LSP = { regex: '^vscode(-language.*|-jsonrpc.*)?$', message: 'Only lsp/ and the client know LSP.' };
const HOST_GLOBALS = ['Buffer', 'process', '__dirname', '__filename', 'setImmediate'];

const upTo = (folders, message) => ({ regex: `^(\\.\\./)+(${folders.join('|')})(/|$)`, message });
const forbid = (files, ...patterns) => ({
  files: [`server/src/${files}`],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const CORE = [NODE, LSP, upTo(['hosts', 'lsp', 'cli'], 'The core knows no host and no frontend.')];
const PAST_THE_INDEX = {
  regex: '/core/',
  message: 'A frontend imports core/index.ts alone, and decides nothing itself.',
};
const PAST_THE_PROTOCOL = {
  regex: '/server/(?!src/(base|protocol)/)',
  message: 'The client imports only protocol/ and base/ of the server.',
};
const boundaries = [
  {
    files: ['server/src/core/**'],
    rules: {
      'no-restricted-globals': ['error', ...HOST_GLOBALS],
    },
  },
  forbid('core/**', ...CORE),
  ...LAYERS.map((layer, index) =>
    forbid(
      `core/${layer}/**`,
      ...CORE,
      upTo([...LAYERS.slice(index + 1), 'index'], `${layer}/ may import only the layers before it.`),
    ),
  ),
  {
    // The rule for imports does not see `import()`.
    files: ['server/src/{cli,lsp}/**', 'client/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'ImportExpression[source.value=/\\u002Fcore\\u002F/]', message: PAST_THE_INDEX.message },
      ],
    },
  },
  forbid('hosts/**', LSP, upTo(['lsp', 'cli'], 'A host knows no frontend.')),
  forbid('cli/**', LSP, PAST_THE_INDEX),
  forbid('lsp/main.ts', PAST_THE_INDEX),
  { files: ['client/**'], rules: { 'no-restricted-imports': ['error', { patterns: [PAST_THE_PROTOCOL] }] } },
  {
    files: ['server/src/lsp/**'],
    ignores: ['server/src/lsp/main.ts'],
    rules: {
      ...forbid('lsp/**', NODE, PAST_THE_INDEX, upTo(['hosts/node'], 'Only main.ts runs in Node alone.')).rules,
      'no-restricted-globals': ['error', ...HOST_GLOBALS],
    },
  },
];

export default defineConfig(
  globalIgnores(['dist', '.editor', '.vscode-test']),
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['client/**/*.ts', 'server/**/*.ts'],
    ignores: ['server/bench/**'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'no-restricted-properties': ['error', { object: 'URL', property: 'canParse', message: 'Use standardUrl.' }],
    },
  },
  boundaries,
);
