import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { check, expectProblems } from '../support/check';
import { SITE } from '../support/sitemaps';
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

test('bytes that are not UTF-8 are shown where they stand, and no edit mends them', () => {
  const marked = `${declaring('windows-1252')}<!-- caf⟦\uFFFD⟧ -->`;
  const { message, fixes } = expectProblems('wrong-encoding', marked, { isUtf8: false });
  expect(message).toContain('in place of windows-1252');
  expect(fixes).toEqual([]);
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${declaring('UTF-16')}`, 'utf16le')],
  ['UTF-16', Buffer.from(declaring('UTF-16'), 'utf16le').swap16()],
  ['gzip data', gzipSync(declaring('UTF-8'))],
  ['gzip twice', gzipSync(declaring('UTF-8')), 'sitemap.xml.gz'],
  ['ZIP', Buffer.from('PK\x03\x04\x14\0\0\0')],
])('%s is named, and nothing else is reported', (cause, bytes, path = 'sitemap.xml') => {
  expect(check(bytes.toString(), { isUtf8: false, path }).problems).toMatchObject([
    { rule: { id: 'wrong-encoding' }, message: expect.stringContaining(cause) },
  ]);
});
