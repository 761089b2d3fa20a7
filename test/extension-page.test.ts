import { ReadmeProcessor } from '@vscode/vsce/out/package';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extensionPage } from '../client/extension-page.mjs';

/** The page as vsce packs it. It refuses a picture that is not on the web. */
async function packedPage(manifest) {
  const contents = extensionPage(readFileSync('README.md', 'utf8'), manifest);
  const file = await new ReadmeProcessor(manifest, manifest.vsce).onFile({ path: 'extension/readme.md', contents });
  return String(file.contents);
}

test.each([
  [{ repository: 'https://github.com/example/example' }, 'https://github.com/example/example/raw/HEAD'],
  [{ vsce: { baseContentUrl: 'https://tools.example' } }, 'https://tools.example'],
])('with the address in %j, the extension’s page has its picture', async (manifest, base) => {
  expect(await packedPage(manifest)).toContain(`](${base}/docs/images/route.png)`);
});

test('with no address, it has nothing that would show as broken, and leads to the walkthrough', async () => {
  const page = await packedPage({});
  expect(page).not.toContain('](');
  expect(page).toContain('Open Walkthrough');
});
