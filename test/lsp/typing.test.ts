/** Help at the cursor: completion, hover and tags. */

import { describe, expect, test } from 'vitest';
import { startServer } from '../support/lsp';
import { entryWith, NS, SITE, url, urlset } from '../support/sitemaps';
import { openInNewServer, sharedServer } from './support';

const open = sharedServer();

describe('completion', () => {
  const marked = urlset(`  <url>\n    <loc>${SITE}/a</loc>\n    <¦\n  </url>\n`);
  const named = (items, wanted: string) => items.find(({ label }) => label === wanted);

  test('gives snippets to a client that has them', async () => {
    const { ask } = await open(marked);
    expect(named(await ask('completion'), 'image:image')).toMatchObject({
      insertTextFormat: 2,
      filterText: '<image:image',
      textEdit: { newText: '<image:image>\n\t<image:loc>${1:}</image:loc>\n</image:image>' },
    });
  });

  test('gives indented plain text, and no command, to a client that has nothing', async () => {
    const { ask, document } = await openInNewServer(marked, { capabilities: {} });
    const items = await ask('completion');
    const { textEdit, additionalTextEdits } = named(items, 'image:image');
    const result = document.textAfter([textEdit, ...additionalTextEdits]);
    expect(result).toContain('\n    <image:image>\n      <image:loc></image:loc>\n    </image:image>\n  </url>');
    expect(result).toContain(`${NS}" xmlns:image=`);
    expect(named(items, 'changefreq').command).toBeUndefined();
  });

  test('opens after <changefreq> with each value explained, and not after an end tag', async () => {
    const { ask, server, document } = await open(urlset(url(SITE, '<changefreq>¦')));
    const context = { triggerKind: 2, triggerCharacter: '>' };
    expect(server.capabilities.completionProvider.triggerCharacters).toContain('>');
    const items = await ask('completion', { context });
    expect(items.map(({ documentation }) => documentation)).toEqual(Array(7).fill(expect.stringMatching(/^The page/)));
    expect(await ask('completion', { context, position: document.rangeOf('</loc>').end })).toEqual([]);
  });

  test('follows edits, from an empty file on', async () => {
    const { ask, document } = await open('¦');
    await document.change('', named(await ask('completion'), 'urlset').textEdit.newText);
    await document.change('</loc>', '</loc><priority>');
    expect(await ask('completion', { position: document.rangeOf('<priority>').end })).toHaveLength(11);
  });
});

test('hover explains an element, on its name', async () => {
  const { ask, document } = await open(urlset(url(SITE, '<change¦freq>daily</changefreq>')));
  const { contents, range } = await ask('hover');
  expect(contents.value).toContain('Google ignores it');
  expect(range).toEqual(document.rangeOf('changefreq'));
});

describe('tags', () => {
  test('a start tag is closed only if it is open and empty, and a list opens only where a value starts', async () => {
    const server = await startServer();
    const cases: [marked: string, endTag: string | undefined, hasSuggestions: boolean][] = [
      [urlset(url(SITE, '<changefreq>¦')), '</changefreq>', true],
      [urlset(`<url>¦\n${url(SITE)}`), '</url>', false],
      [urlset(url(SITE, '<x:a b="1">¦\n<x:a></x:a>')), '</x:a>', false],
      [`<urlset xmlns="${NS}">¦`, '</urlset>', false],
      ['<urlset>¦\n</urlset>', undefined, false],
      [urlset(url(SITE, '<priority>¦</priority>')), undefined, true],
      [urlset(url(SITE, '<a>¦0.5')), undefined, false],
      [urlset(url(SITE, '<a/>¦')), undefined, false],
      [urlset(url(SITE, '¦')), undefined, false],
      [urlset('<!-- <url>¦ -->'), undefined, false],
      [entryWith('<xhtml:link hreflang="de-¦"/>'), undefined, true],
      [entryWith('<lastmod>2024-¦</lastmod>'), undefined, false],
    ];
    for (const [index, [marked, endTag, hasSuggestions]] of cases.entries()) {
      const { textDocument, position } = await server.open(`sitemap-${index}.xml`, marked);
      const answer = await server.request('sitemap/afterTyping', { textDocument, position });
      expect(answer, marked).toEqual({ endTag, hasSuggestions });
    }
  });

  test('an editor that does not close tags is offered the end tag', async () => {
    const marked = urlset(`<url>¦\n`);
    const context = { triggerKind: 2, triggerCharacter: '>' };
    const plain = await open(marked);
    expect(await plain.ask('completion', { context })).toMatchObject([{ textEdit: { newText: '${1:}</url>' } }]);
    const ours = await openInNewServer(marked, { initializationOptions: { hasCommands: true } });
    expect(await ours.ask('completion', { context })).toEqual([]);
  });

  test('the names of a pair are linked', async () => {
    const { ask, document } = await open('<urlset>\n<url>\n<loc>a</l¦oc></url>\n</urlset>');
    const name = (line: number, from: number, length: number) => ({
      start: { line, character: from },
      end: { line, character: from + length },
    });
    expect((await ask('linkedEditingRange')).ranges).toEqual([name(2, 1, 3), name(2, 8, 3)]);
    const at = (part: string) => ask('linkedEditingRange', { position: document.rangeOf(part).end });
    expect((await at('<urlset')).ranges).toEqual([name(0, 1, 6), name(3, 2, 6)]);
    expect(await at('<loc>a')).toBeNull();
  });
});
