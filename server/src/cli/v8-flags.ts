/** V8's defaults suit a server that runs for days. docs/performance.md has what these gain. */

/** Smaller functions are optimised sooner, and a small heap spares the system from finding fresh memory. */
const FOR_SHORT_JOB =
  '--max-inlined-bytecode-size-cumulative=150 --semi-space-growth-factor=1 --heap-growing-percent=100';
/** A long job keeps so much that it cannot afford as much garbage again. */
const FOR_LONG_JOB = '--semi-space-growth-factor=2 --heap-growing-percent=40';

/** Gives a function to call at a request. A job that waits for servers is never short, and loses by those flags. */
export function tuneV8(): () => void {
  const short = setAfter(10, FOR_SHORT_JOB);
  setAfter(500, FOR_LONG_JOB);
  return () => clearTimeout(short);
}

function setAfter(milliseconds: number, flags: string): NodeJS.Timeout {
  return setTimeout(() => void import('node:v8').then((v8) => v8.setFlagsFromString(flags)), milliseconds).unref();
}
