import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

/** A folder of the core may import only those before it; see docs/architecture.md. */
const LAYERS =
  'text workspace xml sitemap settings pages site http sources rules check reports features operations editor'.split(
    ' ',
  );

const HOST_GLOBALS = ['Buffer', 'process', '__dirname', '__filename', 'setImmediate'];

/** Matches an import that climbs out of its own folder into one of these. */
const upTo = (folders, message) => ({ regex: `^(\\.\\./)+(${folders.join('|')})(/|$)`, message });

const NODE = { regex: '^node:', message: 'This runs in a browser too. Use the Workspace.' };
const LSP = { regex: '^vscode(-language.*|-jsonrpc.*)?$', message: 'Only lsp/ and the client know LSP.' };
const CLIENT = upTo(['client/src', 'client/webview'], 'The server knows the client only through protocol/.');
const PAST_THE_INDEX = { regex: '/core/', message: 'Import core/index.ts alone of the core.' };
const CORE = [
  NODE,
  LSP,
  CLIENT,
  upTo(['hosts', 'lsp', 'cli', 'protocol/messages'], 'The core knows no host and no frontend.'),
];
const SERVER = [CLIENT, PAST_THE_INDEX, upTo(['cli'], 'The server knows no other frontend.')];

/** For a file that several of these match, the last one counts. */
function forbid(files, ...patterns) {
  // The rule for imports sees no `import()`, in code or in a type.
  const calls = patterns.map(({ regex, message }) => ({
    selector: `:matches(ImportExpression, TSImportType)[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }));
  return {
    files: [files],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', ...calls],
      'no-restricted-globals': patterns.includes(NODE) ? ['error', ...HOST_GLOBALS] : 'off',
    },
  };
}

const boundaries = [
  forbid('server/src/base/**', NODE, LSP, { regex: '^\\.\\./', message: 'base/ imports nothing else of ours.' }),
  forbid('server/src/protocol/**', NODE, LSP, {
    regex: '^\\.\\./(?!base/)|^\\./messages$',
    message: 'The core imports this file, so it may import only base/.',
  }),
  forbid(
    'server/src/protocol/messages.ts',
    NODE,
    LSP,
    { regex: '^\\.\\./(?!base/|core$)', message: 'The messages take their types from base/ and core/index.ts.' },
    { regex: '^\\.\\./core$', allowTypeImports: true, message: 'The client must load none of the core’s code.' },
  ),
  forbid('server/src/core/**', ...CORE),
  ...LAYERS.map((layer, index) =>
    forbid(
      `server/src/core/${layer}/**`,
      ...CORE,
      upTo([...LAYERS.slice(index + 1), 'index'], `${layer}/ may import only the layers before it.`),
    ),
  ),
  forbid('server/src/hosts/**', LSP, CLIENT, upTo(['lsp', 'cli'], 'A host knows no frontend.')),
  forbid('server/src/cli/**', LSP, CLIENT, PAST_THE_INDEX, upTo(['lsp'], 'The command line knows no other frontend.')),
  forbid('server/src/lsp/**', ...SERVER, NODE, upTo(['hosts/node'], 'Only main.ts runs in Node alone.')),
  forbid('server/src/lsp/main.ts', ...SERVER),
  forbid('client/**', {
    regex: '/server/(?!src/(base|protocol)/)',
    message: 'Import only protocol/ and base/ of the server.',
  }),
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
