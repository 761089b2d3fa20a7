import { expect, test } from 'vitest';
import { expectSilent, offers, withValue } from '../support/values';

const priority = (value: string) => withValue('priority', value);
const REMOVE = 'unsafe: Remove <priority>';

test.each([
  ['0,7', ['safe: 0.7']],
  ['5e-1', ['safe: 0.5']],
  ['1E-7', ['safe: 0.0000001']],
  ['０.８\u00A0', ['safe: 0.8']],
  ['80%', ['preferred: 0.8', REMOVE]],
  ['1.5', ['preferred: 1.0', REMOVE]],
  ['1.00000000000000001', ['preferred: 1.0', REMOVE]],
  ['1e999', ['preferred: 1.0', REMOVE]],
  ['-0.1', ['preferred: 0.0', REMOVE]],
  ['high', [REMOVE]],
  ['0x1', [REMOVE]],
  ['.', [REMOVE]],
])('%s', (text, fixes) => expect(offers('priority-value', priority, `⟦${text}⟧`).fixes).toEqual(fixes));

test.each(['0', '1', '1.', '1.000', '.5', '+0.5', '-0', '00.125', ' 0.5\n'])('%j is valid', (text) =>
  expectSilent(priority(text)),
);
