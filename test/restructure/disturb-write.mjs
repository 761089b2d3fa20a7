// Preloaded into the CLI. Just before it opens or renames its DISTURB_AT-th file,
// it is sent SIGNAL, or the file TOUCH is saved by someone else.
import { once } from 'node:events';
import files from 'node:fs/promises';
import process from 'node:process';
import { clearTimeout, setTimeout } from 'node:timers';

const { DISTURB_AT, SIGNAL, TOUCH } = process.env;

async function signalSelf() {
  const keepAlive = setTimeout(() => undefined, 30_000);
  process.kill(process.pid, SIGNAL);
  await once(process, SIGNAL);
  clearTimeout(keepAlive);
}

let steps = 0;
for (const name of ['open', 'rename']) {
  const original = files[name];
  files[name] = async (...args) => {
    if (++steps === Number(DISTURB_AT)) await (SIGNAL ? signalSelf() : files.utimes(TOUCH, 1, 1));
    return original(...args);
  };
}
