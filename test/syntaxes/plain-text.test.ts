import { expect, test } from 'vitest';
import { tokens } from './tokens';

test('a text sitemap colours lines that are URLs, and no others', async () => {
  const text = ' HTTPS://a.example/caf%C3\n/relative\nsee https://b.example/';
  expect(await tokens('text.sitemap', text, /^(?!text)/)).toEqual([
    'HTTPS://a.example → markup.underline.link.origin',
    '/caf → string.other.link',
    '%C3 → constant.character.escape',
  ]);
});

test.each([
  ['User-agent: Googlebot', ['User-agent → keyword.control.user-agent', 'Googlebot → entity.name.type.crawler']],
  ['disallow:', ['disallow → keyword.other.rule']],
  [' ALLOW : /a # why', ['ALLOW → keyword.other.rule', '/a → string.unquoted.path', ' why → comment.line.number-sign']],
  [
    'Disallow: *.pdf$',
    [
      'Disallow → keyword.other.rule',
      '* → constant.character.escape.wildcard',
      '.pdf → string.unquoted.path',
      '$ → constant.character.escape.wildcard',
    ],
  ],
  ['Sitemap:https://a.example/s', ['Sitemap → keyword.other.sitemap', 'https://a.example/s → string.other.link']],
  ['Crawl-delay: 10', ['Crawl-delay → keyword.other.crawl-delay', '10 → constant.numeric']],
  ['Host: a.example', ['Host → variable.other.field']],
  ['#Disallow: /', ['Disallow: / → comment.line.number-sign']],
])('robots.txt colours %j', async (line, expected) => {
  expect(await tokens('text.robots-txt', line, /^(?!text|punctuation)/)).toEqual(expected);
});
