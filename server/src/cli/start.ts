#!/usr/bin/env node
/**
 * Runs the command line's bundles from the bytecode that the build saved, as compiling them takes longer than a small
 * job does. Any other Node compiles the source: V8 would take the bytecode of another system, and crash.
 */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

type Bundle = (module: object, exports: object, load: (name: string) => unknown, filename: string) => void;

/** By the file for their bytecode. */
export const scripts = new Map<string, Script>();
const modules = new Map<string, { exports: unknown }>();

function run(name: string): unknown {
  const filename = join(__dirname, name);
  const cache = `${filename}.${process.platform}-${process.arch}-${process.version}.cache`;
  const script = new Script(`(function (module, exports, require, __filename) {${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  const module = { exports: {} };
  scripts.set(cache, script);
  modules.set(name, module);
  (script.runInThisContext() as Bundle)(module, module.exports, load, filename);
  return module.exports;
}

function load(name: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the bundles are CommonJS
  return name.startsWith('./lib/') ? (modules.get(name)?.exports ?? run(name)) : require(name);
}

run(process.argv[2] === 'check' ? 'check.js' : 'commands.js');
