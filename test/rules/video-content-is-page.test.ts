import { expect, test } from 'vitest';
import { video } from '../support/extensions';
import { entryWith, SITE } from '../support/sitemaps';
import { expectSilent, offers, withVideo } from '../support/values';

const content = (loc: string) => `<video:content_loc>${loc}</video:content_loc>`;
const player = (loc: string) => `<video:player_loc>${loc}</video:player_loc>`;
const inVideo = (children: string) => entryWith(video(children));

test.each([
  ['https://www.youtube.com/watch?t=1&amp;v=a-B_1', 'https://www.youtube.com/embed/a-B_1'],
  ['https://youtu.be/a-B_1', 'https://www.youtube.com/embed/a-B_1'],
  ['https://vimeo.com/123', 'https://player.vimeo.com/video/123'],
])('%s becomes a player', (page, embed) => {
  expect(offers('video-content-is-page', inVideo, content(`⟦${page}⟧`)).fixes).toEqual([
    `preferred: ${player(page)}`,
    `unsafe: ${player(embed)}`,
  ]);
});

test('beside a player, it is removed', () => {
  const { fixes } = offers('video-content-is-page', withVideo, content('⟦https://youtu.be/a⟧'));
  expect(fixes).toEqual(['preferred: Remove <video:content_loc>']);
});

test.each(['https://player.vimeo.com/external/123.hd.mp4', `${SITE}/youtube.com/watch?v=a`])(
  '%s may be a file',
  (loc) => expectSilent(inVideo(content(loc))),
);
