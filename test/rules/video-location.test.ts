import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { video } from '../support/extensions';
import { entryWith, SITE } from '../support/sitemaps';
import { expectSilent, ruleIds } from '../support/values';

const withLocation = (name: string, loc: string) => entryWith(video(`<video:${name}>${loc}</video:${name}>`));

test('a video needs one of the two', () => {
  const { message } = expectProblems('video-location', entryWith(video('').replace('video:video', '⟦$&⟧')));
  expect(message).toContain('<video:content_loc>');
});

test.each(['content_loc', 'player_loc'])('%s is enough, unless it is the page', (name) => {
  expectSilent(withLocation(name, `${SITE}/a?embed`));
  expectProblems('video-location', withLocation(name, '⟦https://SHOP.test:443/a⟧'));
});

test('a misspelt one is only unknown', () => {
  expect(ruleIds(withLocation('playerloc', `${SITE}/embed`))).toEqual(['unknown-element']);
});
