import path from 'node:path';
import { createRegistry } from 'vscode-tmgrammar-test/dist/common/index.js';

const SYNTAXES = path.join(__dirname, '../../syntaxes');

const registry = createRegistry([
  { scopeName: 'text.xml', path: path.join(__dirname, 'xml.tmLanguage.json') },
  { scopeName: 'sitemap.injection', path: path.join(SYNTAXES, 'sitemap.injection.json'), injectTo: ['text.xml'] },
  { scopeName: 'text.sitemap', path: path.join(SYNTAXES, 'sitemap-text.tmLanguage.json') },
  { scopeName: 'text.robots-txt', path: path.join(SYNTAXES, 'robots-txt.tmLanguage.json') },
]);

/** The pieces of a text whose innermost colouring scope matches, each as `text → scope` less the scope's language suffix. */
export async function tokens(language: string, text: string, wanted: RegExp): Promise<string[]> {
  const grammar = await registry.loadGrammar(language);
  if (!grammar) throw new Error(`No grammar for ${language}`);
  const found: string[] = [];
  let state = null;
  for (const line of text.split('\n')) {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      const scope = scopes.findLast((each) => !each.startsWith('url.meta.embedded')) ?? '';
      if (wanted.test(scope)) found.push(`${line.slice(startIndex, endIndex)} → ${scope.replace(/\.[^.]+$/, '')}`);
    }
  }
  return found;
}
