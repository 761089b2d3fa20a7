import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { image, news } from '../support/extensions';
import { entryWith, EXTENSIONS, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, withVideo } from '../support/values';

const TAG = '<video:tag>a</video:tag>';
const articles = (count: number) =>
  urlset(Array.from({ length: count }, (_, i) => url(`${SITE}/${i}`, news('2025-06-15'))).join(''), EXTENSIONS);

test('the first image over 1,000 is the one problem', () => {
  expectSilent(entryWith(image().repeat(1000)));
  const marked = entryWith(image().repeat(1000) + image().replace('image:image', '⟦$&⟧') + image());
  expect(expectProblems('too-many-elements', marked).message).toContain('Remove 2 of them');
});

test('a video may have 32 tags', () => {
  expectSilent(withVideo(TAG.repeat(32)));
  expectProblems('too-many-elements', withVideo(TAG.repeat(32) + TAG.replace('video:tag', '⟦$&⟧')));
});

test('over 1,000 articles, Split is offered', () => {
  expectSilent(articles(1000));
  const { fixes } = expectProblems('too-many-elements', articles(1001).replace('urlset', '⟦urlset⟧'));
  expect(fixes).toMatchObject([{ command: 'split' }]);
});
