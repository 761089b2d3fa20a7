#!/usr/bin/env node
/**
 * Runs the command line from saved bytecode, as compiling it takes nearly as long as all the rest of a small check.
 * The build saves it under the name of its exact Node: V8 would take the bytecode of another system, and crash.
 * Any other Node from version 22.8 on keeps some of its own between runs.
 */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, process.argv[2] === 'check' ? 'check.js' : 'commands.js');

/** The build reads these two, to save what V8 has compiled by the end of a run. */
export const bytecodeFile = `${filename}.${process.platform}-${process.arch}-${process.version}.cache`;
export let script: Script | undefined;

/* eslint-disable @typescript-eslint/no-require-imports -- an import would load each whether or not it is needed */
const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined;
const { enableCompileCache } = (cachedData ? {} : require('node:module')) as { enableCompileCache?: () => unknown };
if (enableCompileCache) {
  enableCompileCache();
  require(filename);
} else {
  script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  // A script is no module, and has neither of these.
  Object.assign(globalThis, { require, __filename });
  script.runInThisContext();
}
