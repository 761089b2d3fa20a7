import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, folderWith } from '../support/files';
import { numbered } from '../support/sitemaps';

// V8 refuses bytecode in silence, and the command then only starts later.
test.each(['check', 'split'])('%s starts from the bytecode that the build saved', (command) => {
  const input = `process.on('exit', () => console.log(script.cachedDataRejected));
    const { script } = require(${JSON.stringify(CLI)});`;
  const output = execFileSync(process.execPath, ['-', command, '--help'], { input, encoding: 'utf8' });
  expect(output.trimEnd().split('\n').at(-1)).toBe('false');
});

// One import in the wrong place is enough to make every command wait for a library.
test('a check of a lone sitemap loads none of the libraries that are bundled apart', () => {
  const input = `process.on('exit', () => console.log(JSON.stringify(Object.keys(require.cache))));
    require(${JSON.stringify(CLI)});`;
  const cwd = folderWith({ 'sitemap.xml': numbered(5) });
  const output = execFileSync(process.execPath, ['-', 'check', 'sitemap.xml'], { input, cwd, encoding: 'utf8' });
  expect(output).toContain('5 entries');
  expect(JSON.parse(output.trimEnd().split('\n').at(-1))).toEqual([CLI]);
});
