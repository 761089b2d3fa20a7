import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const files = ['server', 'client'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(folder, name)),
);

function importsOf(file: string) {
  const paths = readFileSync(file, 'utf8').match(/(?<=from '|import\(')\.[^']*/g) ?? [];
  const candidates = paths.flatMap((path) => [`${path}.ts`, `${path}/index.ts`]);
  return candidates.map((path) => join(dirname(file), path)).filter((path) => files.includes(path));
}

test('no file imports itself through others, even for a type or on demand', () => {
  const cycles: string[] = [];
  const seen = new Set<string>();
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of importsOf(file)) visit(next, [...trail, file]);
  }
  for (const file of files) visit(file, []);
  expect(cycles).toEqual([]);
});
