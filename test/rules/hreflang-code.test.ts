import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { link } from '../support/extensions';
import { entryWith, SITE } from '../support/sitemaps';
import { expectSilent, offers } from '../support/values';

const withCode = (code: string) => entryWith(link(code, `${SITE}/a`));

test.each([
  ['en_US', ['safe: en-US']],
  ['en-UK', ['safe: en-GB']],
  ['en_uk', ['safe: en-GB']],
  ['x_default', ['safe: x-default']],
  ['ru-UK', ['preferred: ru']],
  ['jp', ['preferred: ja']],
  ['dk-DK', ['preferred: da-DK']],
  ['gb-en', ['preferred: en-GB']],
  ['eng', ['preferred: en']],
  ['German', ['preferred: de']],
  ['es-419', ['preferred: es']],
  ['en-EU', ['preferred: en']],
  ['en-US.UTF-8', ['preferred: en-US']],
  ['zh-Hanz-CN', ['preferred: zh-CN']],
  ['default', ['preferred: x-default']],
  ['en,de', []],
])('%s', (code, fixes) => expect(offers('hreflang-code', withCode, `⟦${code}⟧`).fixes).toEqual(fixes));

test.each(['en', 'EN-gb', 'uk', 'zh-hans', 'zh-Hans-US', 'sr-Latn-RS', 'X-Default'])('%s is valid', (code) =>
  expectSilent(withCode(code)),
);

test('Kosovo’s unassigned code is only a warning', () => {
  expect(expectProblems('hreflang-code', withCode('⟦sq-XK⟧')).severity).toBe('warning');
});
