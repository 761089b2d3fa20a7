import { gunzipSync } from 'node:zlib';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { site } from '../online/support';
import { cli, folderWith, read } from '../support/files';
import { dated, EXTENSIONS, locsIn, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { convertIn } from './support';

const valuesIn = (xml: string) => xml.match(/(?<=<(?:loc|lastmod|changefreq|priority)>)[^<]+/g);
const INDEXED = {
  'sitemap.xml': sitemapIndex(`${SITE}/one.xml`, `${SITE}/two.xml`),
  'one.xml': urlset(
    dated('/a,2024-01-01', '2024-01-02', '<changefreq>daily</changefreq><priority>0.8</priority>') +
      dated('/b;c', '2024-03-05T09:30:00.120+01:00'),
  ),
  'two.xml': urlset(
    url(`${SITE}/x?y=1&amp;z=2`, `<image:image><image:loc>${SITE}/i.png</image:loc></image:image>`),
    EXTENSIONS,
  ),
};

test.each(['all.csv', 'all.json', 'all.csv.gz'])('an index goes to %s and comes back', async (out) => {
  const root = folderWith(INDEXED);
  expect((await cli(root, 'convert', 'sitemap.xml', '--out', out)).stderr).toMatch(
    /<image:image> had to be left out of 1 entry/,
  );
  expect((await cli(root, 'generate', out, '--out', 'back/sitemap.xml')).stderr).toBe('');
  expect(valuesIn(read(root, 'back/sitemap.xml'))).toEqual(valuesIn(INDEXED['one.xml'] + INDEXED['two.xml']));
});

test('an index gives one sitemap, oversized if need be, unless it is only packed', async () => {
  const root = folderWith(INDEXED);
  const { status, stderr } = await cli(root, 'convert', 'sitemap.xml', '--out', 'all.xml', '--max-urls', '2');
  expect([status, locsIn(read(root, 'all.xml')).length, stderr]).toEqual([
    0,
    3,
    expect.stringContaining('over 2 URLs'),
  ]);
  await convertIn(root, 'sitemap.xml', { out: 'sitemap.xml.gz' });
  expect(gunzipSync(readFileSync(join(root, 'sitemap.xml.gz'))).toString()).toBe(INDEXED['sitemap.xml']);
});

test.each([
  ['u.txt', `${SITE}/a\n${SITE}/b,2024-12-25\n`],
  ['u.txt', `${SITE}/a\r\n${SITE}/b 25.12.2024\r\n`],
  ['u.txt', Buffer.from(`\ufeffURL\tChanged\r\n${SITE}/a\t\r\n${SITE}/b\t2024-12-25\r\n`, 'utf16le')],
  ['u.csv', `id;url;date\n1;${SITE}/a;\n2;${SITE}/b;2024-12-25\n3;${SITE}/a;\n`],
  ['export', `url,date\n${SITE}/a,\n${SITE}/b,2024-12-25\n`],
  ['u.jsonl', `{"url":"${SITE}/a"}\n{"url":"${SITE}/b","lastmod":"2024-12-25"}\n`],
])('no date gets into a URL of %s (%#)', async (name, content) => {
  const root = folderWith({ [name]: content });
  await convertIn(root, name, { out: 'out.xml' });
  await convertIn(root, name, { out: 'out.txt' });
  expect(valuesIn(read(root, 'out.xml'))).toEqual([`${SITE}/a`, `${SITE}/b`, '2024-12-25']);
  expect(read(root, 'out.txt')).toBe(`${SITE}/a\n${SITE}/b\n`);
});

test('a live index is converted whole or not at all', async () => {
  const routes: Record<string, string> = { '/one.xml': INDEXED['one.xml'], '/two.xml': INDEXED['two.xml'] };
  const { origin } = await site(routes);
  routes['/sitemap.xml'] = sitemapIndex(`${origin}/one.xml`, `${origin}/two.xml`);
  routes['/broken.xml'] = sitemapIndex(`${origin}/one.xml`, `${origin}/three.xml`);
  const root = folderWith();
  await cli(root, 'convert', `${origin}/sitemap.xml`, '--out', 'all.xml');
  expect(valuesIn(read(root, 'all.xml'))).toEqual(valuesIn(INDEXED['one.xml'] + INDEXED['two.xml']));
  expect(read(root, 'all.xml')).toContain('i.png');
  await cli(root, 'convert', origin, '--out', 'all.json');
  expect(JSON.parse(read(root, 'all.json'))[1]).toEqual({
    url: `${SITE}/b;c`,
    lastmod: '2024-03-05T09:30:00.120+01:00',
  });
  const { status, stderr } = await cli(root, 'convert', `${origin}/broken.xml`, '--out', 'part.csv');
  expect([status, stderr, existsSync(join(root, 'part.csv'))]).toEqual([
    2,
    expect.stringContaining('three.xml'),
    false,
  ]);
});

test('an address is converted from the server at --served-at', async () => {
  const [deployed, staging] = [await site(), await site({ '/sitemap.xml': urlset(url(`${SITE}/staged`)) })];
  const root = folderWith();
  await cli(root, 'convert', `${deployed.origin}/sitemap.xml`, '--out', 'all.txt', '--served-at', staging.origin);
  expect([read(root, 'all.txt'), deployed.requests]).toEqual([`${SITE}/staged\n`, []]);
});
