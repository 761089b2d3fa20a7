// Preloaded into the CLI: sends it the signal DIE_WITH just before it opens or renames its DIE_AT-th file.
import { once } from 'node:events';
import files from 'node:fs/promises';
import process from 'node:process';
import { clearTimeout, setTimeout } from 'node:timers';

async function signalSelf(signal) {
  const keepAlive = setTimeout(() => undefined, 30_000);
  process.kill(process.pid, signal);
  await once(process, signal);
  clearTimeout(keepAlive);
}

let steps = 0;
for (const name of ['open', 'rename']) {
  const original = files[name];
  files[name] = async (...args) => {
    if (++steps === Number(process.env.DIE_AT)) await signalSelf(process.env.DIE_WITH);
    return original(...args);
  };
}
