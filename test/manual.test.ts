import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read } from './support/files';

const docs = readdirSync('docs').filter((name) => name.endsWith('.md'));

// Rows after a blank line are shown as plain text.
test.each(['README.md', 'CHANGELOG.md', ...docs.map((name) => `docs/${name}`)])('each table of %s is whole', (path) => {
  const tables = read(path)
    .split(/\n{2,}/)
    .filter((paragraph) => paragraph.startsWith('|'));
  expect(tables.filter((table) => !/^.*\n\|[-:| ]+\n/.test(table))).toEqual([]);
});
