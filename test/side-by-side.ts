// Usage: tsx test/side-by-side.ts COMMAND COMMAND
// Runs two commands at once, as tests in an editor spend much of their time waiting for it.
// The report of the second comes last, so that the two do not mix.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

async function main([firstCommand, secondCommand]: string[]): Promise<void> {
  const first = spawn(firstCommand, { shell: true, stdio: 'inherit' });
  const second = spawn(`(${secondCommand}) 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  const [report, ...endings] = await Promise.all([text(second.stdout), once(first, 'exit'), once(second, 'exit')]);
  process.stdout.write(report);
  process.exitCode = endings.every(([status]) => status === 0) ? 0 : 1;
}

void main(process.argv.slice(2));
