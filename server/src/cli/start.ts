#!/usr/bin/env node
/**
 * Runs the command line from saved bytecode, as compiling it takes nearly as long as all the rest of a small check.
 * Node keeps bytecode between runs from version 22.8 on. For an older one the build saves it, under the name of that
 * exact Node: V8 would take the bytecode of another system, and crash.
 */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'commands.js');
// Bytecode is loaded whole, so `check` has its own.
const group = process.argv[2] === 'check' ? 'check' : 'others';
// This is `node:module`, which takes a millisecond to load by that name.
const { enableCompileCache } = module.constructor as { enableCompileCache?: () => unknown };

/** The build reads these two, to save what V8 has compiled by the end of a run. */
export const bytecodeFile = `${filename}.${group}.${process.platform}-${process.arch}-${process.version}.cache`;
export let script: Script | undefined;

if (enableCompileCache) {
  enableCompileCache();
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would load it before the cache is on
  require(filename);
} else {
  const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined;
  script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  // A script is no module, and has neither of these.
  Object.assign(globalThis, { require, __filename });
  script.runInThisContext();
}
