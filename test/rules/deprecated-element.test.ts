import { expect, test } from 'vitest';
import { expectProblems, fixed, unmarked } from '../support/check';
import { image, PLAYER, video } from '../support/extensions';
import { entryWith } from '../support/sitemaps';
import { withVideo } from '../support/values';

test('is a hint, and all that it holds goes unchecked', () => {
  const marked = withVideo(
    '<⟦video:tvshow⟧ a="b">text<video:nonsense/></video:tvshow><⟦video:price⟧/><⟦video:price⟧/>',
  );
  expect(expectProblems('deprecated-element', marked).severity).toBe('hint');
  expect(fixed(marked)).toBe(unmarked(marked));
  expect(fixed(marked, { unsafe: true })).toBe(withVideo(''));
});

test('a retired attribute is removed with the space before it', () => {
  const marked = withVideo('').replace('<video:player_loc', '$& ⟦allow_embed⟧="maybe"');
  expect(expectProblems('deprecated-element', marked).fixes).toMatchObject([{ safe: false, result: withVideo('') }]);
});

test('a title is retired for an image, but not for a video', () => {
  expectProblems('deprecated-element', entryWith(image('<⟦image:title⟧>T</image:title>') + video(PLAYER)));
});
