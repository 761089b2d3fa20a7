import { describe, expect, test } from 'vitest';
import { stylesheetIn } from '../../server/src/core/rules/site/linked-files';
import { site } from '../online/support';
import { documentOf } from '../support/check';
import { checkJson, folderWith } from '../support/files';
import { startServer } from '../support/lsp';
import { expectAudit, PAGES } from '../support/site';
import { listing, page, SITE, url, urlset } from '../support/sitemaps';
import { answer, redirect } from '../support/web';

const NAMESPACES =
  ' xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:video="http://www.google.com/schemas/sitemap-video/1.1"';
const whole = (path: string) => path.replace(/^(⟦?)(?=\/)/, `$1${SITE}`);
const image = (path: string) => `<image:image><image:loc>${whole(path)}</image:loc></image:image>`;
const video = (content: string, thumbnail: string) =>
  `<video:video><video:thumbnail_loc>${whole(thumbnail)}</video:thumbnail_loc><video:title>Ferns</video:title>` +
  `<video:description>In the wind</video:description><video:content_loc>${whole(content)}</video:content_loc></video:video>`;
const showing = (media: string) =>
  urlset(url(`${SITE}/a.html`) + url(`${SITE}/`, media) + url(`${SITE}/b/`), NAMESPACES);
const styled = (xml: string, href: string) =>
  xml.replace('<urlset', `<?xml-stylesheet type="text/xsl" href="${href}"?>\n$&`);

test('a stylesheet is on the site’s own origin, and on none where that is in doubt', () => {
  const strays = ['a', 'b', 'c'].map((name) => `https://cdn.test/${name}`);
  const addressAmong = (...paths: string[]) =>
    stylesheetIn(documentOf(styled(listing(...strays, ...paths), '/style.xsl')))?.url.href;
  expect([addressAmong('/', '/a'), addressAmong('/a')]).toEqual([`${SITE}/style.xsl`, undefined]);
});

describe('on disk', () => {
  const files = { ...PAGES, 'img/é 1.png': 'x', 'v.mp4': 'x', 'maps/style.xsl': 'x' };

  test.each([
    [
      'an image',
      showing(image('/img/%C3%A9%201.png?w=800') + image('⟦/img/two.png⟧') + image('https://cdn.test/x.png')),
    ],
    ['a thumbnail', showing(video('/v.mp4', '⟦/v.jpg⟧'))],
    ['a stylesheet', styled(showing(''), '⟦style.xsl⟧')],
    ['nothing, for a stylesheet that is there', styled(showing(''), '/maps/style.xsl')],
  ])('it finds %s', async (_, marked) => {
    await expectAudit('missing-file', marked, { files });
  });

  test('an image that the host resizes is left alone', async () => {
    const resized = image('/cdn-cgi/image/width=80/v.png') + image('/.netlify/images?url=v.png');
    await expectAudit('missing-file', showing(resized + image('⟦/v.png⟧')), { files });
  });

  test('a file that a program serves is left alone', async () => {
    await expectAudit('missing-file', showing(image('/uploads/a.png')), { files, settings: { routes: ['uploads'] } });
  });

  test.each([
    ['User-agent: Googlebot-Image\nDisallow: /img/', image('⟦/img/%C3%A9%201.png⟧')],
    ['User-agent: *\nAllow: /\nUser-agent: Googlebot\nDisallow: /*.mp4', video('⟦/v.mp4⟧', '/img/%C3%A9%201.png')],
    ['User-agent: *\nDisallow: /img/\nUser-agent: Googlebot-Image\nAllow: /', image('/img/%C3%A9%201.png')],
  ])('robots.txt is read for the crawler of each kind: %j', async (robots, media) => {
    await expectAudit('blocked-by-robots', showing(media), { files: { ...files, 'robots.txt': robots } });
  });

  test('a problem follows its entry as the text above it changes', async () => {
    const text = showing(image('/img/two.png'));
    const server = await startServer({ files: { ...files, 'sitemap.xml': text } });
    const document = await server.open('sitemap.xml', text);
    const ranges = async () =>
      (await document.diagnostics()).filter(({ code }) => code === 'missing-file').map(({ range }) => range);
    await expect.poll(ranges, { timeout: 30_000 }).toEqual([document.rangeOf(`${SITE}/img/two.png`)]);
    await document.change('a.html</loc>', 'a.html</loc>\n<priority>0.4</priority>');
    expect(await ranges()).toEqual([document.rangeOf(`${SITE}/img/two.png`)]);
  });
});

test('online, the site’s own files are requested, and no other host’s', async () => {
  const [cdn, png] = [await site(), answer(200, { 'content-type': 'image/png' })];
  const { origin, paths } = await site({
    '/robots.txt': 'User-agent: Googlebot-Video\nDisallow: /v.mp4',
    ...Object.fromEntries(['/', '/a.html', '/b/'].map((path) => [path, page('', path)])),
    '/one.png': png,
    '/moved.png': redirect(`${cdn.origin}/moved.png`),
    '/page.png': answer(200, { 'content-type': 'text/html' }, page()),
  });
  const images = ['/one.png', '/two.png', '/moved.png', '/page.png', `${cdn.origin}/x.png`].map(image).join('');
  const cwd = folderWith({ 'sitemap.xml': styled(showing(images + video('/v.mp4', '/one.png')), '/style.xsl') });
  const [{ problems }] = await checkJson(cwd, '--online', '--served-at', origin, '--rule', 'url-not-public=off');
  expect(problems.map(({ rule, message }) => `${rule} ${/shop\.test(.*?)"/.exec(message)?.[1]}`)).toEqual([
    'missing-file /style.xsl',
    'missing-file /two.png',
    'missing-file /page.png',
    'blocked-by-robots /v.mp4',
  ]);
  expect([paths().includes('/v.mp4'), paths().filter((path) => path === '/one.png').length, cdn.requests]).toEqual([
    false,
    1,
    [],
  ]);
});
