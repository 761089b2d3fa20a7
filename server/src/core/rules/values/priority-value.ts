import { quote } from '../../../base/words';
import type { Value } from '../../sitemap/parsed-block';
import { shownSpan } from '../../sitemap/value';
import { change, removeElement } from '../fixes';
import type { Fix, Rule } from '../rule';
import { hiddenCharacterNote } from './character-names';

/** By its digits, as a float would round `1.00000000000000001` into the range. */
const PRIORITY = /^(?:\+?(?:0+(?:\.\d*)?|\.\d+|0*1(?:\.0*)?)|-(?:0+(?:\.0*)?|\.0+))$/;
const NUMBER = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?) ?(%?)$/i;

export const priorityValue: Rule = {
  id: 'priority-value',
  severity: 'error',
  about: {
    finds: 'A `priority` that is not a decimal number from 0 to 1.',
    why: 'The schema takes nothing else: no comma, exponent or percentage.',
    fixes:
      'Safe: rewrite `0,7` or `5e-1`. Unsafe: turn `80%` into `0.8`; use the nearest of 0 and 1; remove the element.',
    source: 'https://www.sitemaps.org/protocol.html#prioritydef',
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><priority>0,7</priority></url>',
    good: '<url><loc>https://shop.test/</loc><priority>0.7</priority></url>',
  },
  value: {
    priority(value, { report }) {
      if (isPriority(value.text)) return;
      const { text } = value;
      const { fault, fix } = explain(value);
      report({
        at: shownSpan(value),
        cause: fix?.kind ?? text,
        message: text
          ? `${quote(text)} ${fault}`
          : 'The priority is empty. Write a number from 0.0 to 1.0, or leave it out.',
        fixes: (file) => (fix?.safe ? [fix] : [...(fix ? [fix] : []), ...removeElement(file, value)]),
      });
    },
  },
};

export function isPriority(text: string): boolean {
  return PRIORITY.test(text);
}

function explain(value: Value): { fault: string; fix?: Fix } {
  const plain = value.text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(',', '.')
    .trim();
  const [, digits, percent] = NUMBER.exec(plain) ?? [];
  if (!digits) return { fault: 'is not a number. Write a priority from 0.0 to 1.0, or leave it out.' };

  const number = Number(digits) / (percent ? 100 : 1);
  const isRespelt = percent !== '' || /e/i.test(digits);
  const decimal = isRespelt ? number.toFixed(12).replace(/(?<=\.\d+?)0+$/, '') : digits;
  if (!isPriority(decimal)) {
    const limit = number < 0.5 ? '0.0' : '1.0';
    return {
      fault: `is ${number < 0.5 ? 'below 0' : 'above 1'}. Write a priority from 0.0 to 1.0.`,
      fix: change(value, limit, 'preferred', 'Use the nearest priority in range'),
    };
  }
  return {
    fault: `is not a plain decimal number.${hiddenCharacterNote(value.text)} Write ${decimal}.`,
    fix: change(
      value,
      decimal,
      percent ? 'preferred' : 'safe',
      percent ? 'Write the percentage as a decimal' : 'Write as a decimal',
    ),
  };
}
