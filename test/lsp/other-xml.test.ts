/** XML that is no sitemap. */

import { expect, test } from 'vitest';
import { openInNewServer, POM, SPACES } from './support';

test('every feature is silent in other XML', async () => {
  const { ask, document } = await openInNewServer(POM, { name: 'pom.xml' });
  const more = { options: SPACES, range: document.rangeOf('<url>'), context: { diagnostics: [] }, query: '' };
  const methods = 'completion hover formatting rangeFormatting documentSymbol foldingRange documentLink codeAction';
  for (const method of [...methods.split(' '), 'linkedEditingRange', 'workspace/symbol']) {
    expect((await ask(method, more)) ?? [], method).toEqual([]);
  }
  expect(await ask('sitemap/afterTyping')).toEqual({ hasSuggestions: false });
});
