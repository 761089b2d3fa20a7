import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

import { applyEdits } from '../../server/src/base/edits';
import { decodeText } from '../../server/src/core/workspace/text-file';
import { check, expectProblems, fixed, unmarked } from '../support/check';
import { checkJson, folderWith } from '../support/files';
import { SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, withLoc } from '../support/values';

const declaring = (encoding: string, path = 'a') => withLoc(`${SITE}/${path}`).replace('UTF-8', encoding);

test.each([
  ['ISO-8859-1', 'error'],
  ['UTF-16', 'error'],
  ['utf8', 'warning'],
])('declaring %s is of the level %s', (encoding, level) => {
  const { severity, fixes } = expectProblems('wrong-encoding', declaring(`⟦${encoding}⟧`));
  expect(severity).toBe(level);
  expect(fixes).toMatchObject([{ safe: false, preferred: true, result: declaring('UTF-8') }]);
});

test.each(['utf-8', 'US-ASCII', 'us-ascii'])('%s is fine, with a byte order mark too', (encoding) => {
  expectSilent(declaring(encoding));
  expectSilent(`\uFEFF${declaring(encoding)}`);
});

test('US-ASCII must be true', () => {
  expect(expectProblems('wrong-encoding', `${declaring('⟦US-ASCII⟧')}<!-- é -->`).message).toContain(
    'other characters',
  );
});

/** The text that a check gets from these bytes, and its options. */
async function saved(bytes: Buffer) {
  const { pieces, encodingFault } = await decodeText(bytes);
  return [pieces.join(''), { encodingFault }] as const;
}

const onLine = (text: string) => text.replace(/^.*\uFFFD.*$/m, '⟦$&⟧');
const latin1 = (text: string) => Buffer.from(text, 'latin1');

test.each([
  ['ISO-8859-1', 'caf\xE9', 'café', true],
  ['windows-1251', '\xEC\xE8\xF0', 'мир', true],
  ['Shift_JIS', '\x93\xFA\x96\x7B', '日本', true],
  ['UTF-8', '\x80-caf\xE9', '€-café', false],
])('bytes in a file that declares %s are converted, with no letter lost', async (declared, bytes, word, preferred) => {
  const [text, options] = await saved(latin1(declaring(declared, bytes)));
  const result = check(text, options);
  const [problem, ...others] = result.problems;
  expect(others).toEqual([]);
  expect(problem.message).toContain('Saving the file as it is shown would destroy them');
  const fixes = result.fixesOf(problem).map((fix) => ({ ...fix, result: applyEdits(text, fix.edits) }));
  expect(fixes).toMatchObject([{ safe: false, preferred, result: declaring('UTF-8', word) }]);
});

test('until the file is converted, no other fix is applied', async () => {
  const dated = (encoding: string, path: string, date: string) =>
    urlset(url(`${SITE}/${path}`, `<lastmod>${date}</lastmod>`)).replace('UTF-8', encoding);
  const [text, options] = await saved(latin1(dated('ISO-8859-1', 'café', '2024/03/25')));
  expect(fixed(text, options)).toBe(text);
  expect(fixed(text, { ...options, unsafe: true })).toBe(dated('UTF-8', 'caf%C3%A9', '2024-03-25'));
});

test('a line that was edited since it was read is not converted from the old bytes', async () => {
  const [text, options] = await saved(latin1(`${withLoc(`${SITE}/a`)}<!-- café -->`));
  expect(expectProblems('wrong-encoding', onLine(text.replace('caf', 'a caf')), options).fixes).toEqual([]);
});

test('an editor that shows the letters can save them', async () => {
  const text = `${declaring('ISO-8859-1')}⟦<!-- café -->⟧`;
  const [, options] = await saved(latin1(unmarked(text)));
  expect(expectProblems('wrong-encoding', text, options).message).toContain('Save the file with the encoding UTF-8');
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${declaring('UTF-16')}`, 'utf16le')],
  ['UTF-16', Buffer.from(declaring('UTF-16'), 'utf16le').swap16()],
  ['gzip data', gzipSync(declaring('UTF-8'))],
  ['ZIP', Buffer.from('PK\x03\x04\x14\0\0\0')],
])('%s is named, and nothing else is reported', async (cause, bytes) => {
  expect(check(...(await saved(bytes))).problems).toMatchObject([
    { rule: { id: 'wrong-encoding' }, message: expect.stringContaining(cause) },
  ]);
});

test('so is a file that is packed twice', async () => {
  const root = folderWith({ 'sitemap.xml.gz': gzipSync(gzipSync(declaring('UTF-8'))) });
  expect(await checkJson(root, '.')).toMatchObject([
    { problems: [{ message: expect.stringContaining('gzip twice') }] },
  ]);
});
