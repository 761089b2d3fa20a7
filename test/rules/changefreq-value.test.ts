import { expect, test } from 'vitest';
import { fixed } from '../support/check';
import { expectSilent, offers, withValue } from '../support/values';

const changefreq = (value: string) => withValue('changefreq', value);
const REMOVE = 'unsafe: Remove <changefreq>';

test.each([
  ['⟦Daily⟧', ['safe: daily']],
  ['⟦daily\u00A0⟧', ['safe: daily']],
  ['⟦\n  daily\n⟧', ['safe: daily']],
  ['⟦ <!-- a --> <![CDATA[ daily]]>⟧', ['safe: <!-- a --><![CDATA[daily]]>']],
  ['⟦montly⟧', ['preferred: monthly', REMOVE]],
  ['⟦Annually⟧', ['preferred: yearly', REMOVE]],
  ['⟦day⟧', ['preferred: daily', REMOVE]],
  ['⟦0.5⟧', [REMOVE]],
])('%j', (text, fixes) => expect(offers('changefreq-value', changefreq, text).fixes).toEqual(fixes));

test('Fix All mends letter case and white space together', () => {
  expect(fixed(changefreq(' WEEKLY '))).toBe(changefreq('weekly'));
});

test.each(['always', 'never', '<![CDATA[daily]]>', 'daily<!-- a -->'])('%s is valid', (text) =>
  expectSilent(changefreq(text)),
);
