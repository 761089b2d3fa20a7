import { expect, test } from 'vitest';
import { SITE } from '../support/sitemaps';
import { expectSilent, offers, withLoc } from '../support/values';

const withPath = (path: string) => withLoc(`${SITE}/${path}`);

test.each([
  ['a/⟦#top⟧', ['preferred: a/']],
  ['?a&amp;b⟦#⟧', ['preferred: ?a&amp;b', 'unsafe: ?a&amp;b%23']],
  ['C⟦#.html⟧', ['preferred: C', 'unsafe: C%23.html']],
  ['⟦#/about⟧', ['unsafe: ']],
])('%s', (path, fixes) => expect(offers('url-fragment', withPath, path).fixes).toEqual(fixes));

test('an encoded "#" is no fragment', () => expectSilent(withPath('C%23')));
