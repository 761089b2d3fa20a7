// Usage: tsx test/side-by-side.ts COMMAND COMMAND
// Runs two commands at once, as tests in an editor spend much of their time waiting for it.
// The report of the second comes last, so that the two do not mix.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

async function main([firstCommand, secondCommand]: string[]): Promise<void> {
  const first = spawn(firstCommand, { shell: true, stdio: 'inherit' });
  const second = spawn(`(${secondCommand}) 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  const [report, firstPassed, secondPassed] = await Promise.all([text(second.stdout), passes(first), passes(second)]);
  // A long list of passed tests would push the first command's failure out of the end of a log.
  process.stdout.write(secondPassed && !firstPassed ? `Passed: ${secondCommand}\n` : report);
  if (!firstPassed) console.log(`Failed: ${firstCommand}`);
  if (!secondPassed) console.log(`Failed: ${secondCommand}`);
  process.exitCode = firstPassed && secondPassed ? 0 : 1;
}

async function passes(child: ChildProcess): Promise<boolean> {
  const [status] = await once(child, 'exit');
  return status === 0;
}

void main(process.argv.slice(2));
