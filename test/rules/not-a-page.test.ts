import { expect, test } from 'vitest';
import { SITE, sitemapIndex } from '../support/sitemaps';
import { expectSilent, offers, withLoc } from '../support/values';

test.each([
  ...['404.html', 'de/404.HTML', '404/', '404/index.html'].map((path) => [path, 'an error page']),
  ...['google0123456789abcdef.html', 'yandex_0a1b2c3d4e5f6a7b.html', 'baidu_verify_code-Ab1.html'].map((path) => [
    path,
    'verification',
  ]),
  ...['sitemap.xml', 'post-sitemap2.xml.gz'].map((path) => [path, 'a sitemap']),
])('%s', (path, words) => {
  expect(offers('not-a-page', withLoc, `⟦${SITE}/${path}⟧`)).toEqual({
    message: expect.stringContaining(words),
    fixes: ['unsafe: Remove this entry'],
  });
});

test.each([
  'rooms/404/',
  '404',
  'error-404.html',
  'google.html',
  'googleface.html',
  'yandex_maps.html',
  'sitemap.html',
  'feed.xml',
])('%s is a page', (path) => expectSilent(withLoc(`${SITE}/${path}`)));

test('an index lists sitemaps', () => expectSilent(sitemapIndex(`${SITE}/sitemap-1.xml`)));
