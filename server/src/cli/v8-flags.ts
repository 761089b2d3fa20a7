/** V8's defaults suit a server that runs for days. docs/performance.md has what these gain. */

/** The flags for a job that has lasted so many milliseconds. */
const STAGES = [
  // Smaller functions are optimised sooner, and a small heap spares the system from finding fresh memory.
  [10, '--max-inlined-bytecode-size-cumulative=150 --semi-space-growth-factor=1 --heap-growing-percent=100'],
  // A long job keeps so much that it cannot afford as much garbage again.
  [500, '--semi-space-growth-factor=2 --heap-growing-percent=40'],
] as const;

export function tuneV8(): void {
  for (const [delay, flags] of STAGES) {
    setTimeout(() => void import('node:v8').then((v8) => v8.setFlagsFromString(flags)), delay).unref();
  }
}
