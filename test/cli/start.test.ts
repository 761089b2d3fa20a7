import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI } from '../support/files';

// V8 refuses bytecode in silence, and the command then only starts later.
test.each(['check', 'split'])('%s starts from the bytecode that the build saved', (command) => {
  const input = `process.on('exit', () => console.log(script.cachedDataRejected));
    const { script } = require(${JSON.stringify(CLI)});`;
  const output = execFileSync(process.execPath, ['-', command, '--help'], { input, encoding: 'utf8' });
  expect(output.trimEnd().split('\n').at(-1)).toBe('false');
});
