import { expect, test } from 'vitest';
import { tokens } from './tokens';

const values = (xml) => tokens('text.xml', xml, /^(?!meta).*\.sitemap$/);
const entry = (children) => `<urlset><url>${children}</url></urlset>`;

const LOC = '<loc>https://a.example/</loc>';
const LINK = 'https://a.example/ → string.other.link';

test('colours the four values of an entry', async () => {
  const xml = entry(`${LOC}<lastmod>2024-03-05</lastmod><changefreq>daily</changefreq><priority>0.5</priority>`);
  expect(await values(xml)).toEqual([
    LINK,
    '2024-03-05 → constant.numeric.date',
    'daily → support.type.changefreq',
    '0.5 → constant.numeric.priority',
  ]);
});

test('leaves the tags to the XML grammar', async () => {
  const names = await tokens('text.xml', entry(LOC), /^entity\.name\.tag/);
  expect(names.map((token) => token.split(' ')[0])).toEqual(['urlset', 'url', 'loc', 'loc', 'url', 'urlset']);
});

test.each([
  ['an index', `<sitemapindex><sitemap>${LOC}</sitemap></sitemapindex>`],
  ['a prefixed root', '<s:urlset><s:url><s:loc>https://a.example/</s:loc></s:url></s:urlset>'],
  ['a root over several lines', `<?xml version="1.0"?>\n<urlset\n  xmlns="x"\n>\n<url>${LOC}</url></urlset>`],
  ['a value on its own line', entry('<loc>\n  https://a.example/\n</loc>')],
  ['a value beside comments', entry('<loc><!-- https://b.example/ -->https://a.example/<!-- x --></loc>')],
  ['an element that is not closed', '<urlset><url><loc>https://a.example/\n<title>https://b.example/</title>'],
  ['an image', entry('<image:loc>https://a.example/</image:loc> https://b.example/')],
  ['a player with attributes', entry('<video:player_loc allow_embed="yes">https://a.example/</video:player_loc>')],
])('finds the URL in %s', async (_, xml) => {
  expect(await values(xml)).toEqual([LINK]);
});

test('sets off the escapes in a URL', async () => {
  expect(await values(entry('<loc>https://a.example/%20?a&amp;b</loc>'))).toEqual([
    LINK,
    '%20 → constant.character.escape',
    '?a → string.other.link',
    '&amp; → constant.character.escape',
    'b → string.other.link',
  ]);
});

test.each([
  ['lastmod', '2024'],
  ['lastmod', '2024-03-05T09:30:00.25+01:00'],
  ['news:publication_date', '2024-03-05T09:30Z'],
  ['video:expiration_date', '2024-03'],
])('colours the date in <%s>%s', async (name, date) => {
  expect(await values(entry(`<${name}>${date}</${name}>`))).toEqual([`${date} → constant.numeric.date`]);
});

test('colours a date on its own line', async () => {
  expect(await values(entry('<lastmod>\n  2024-03-05 \n</lastmod>'))).toEqual(['2024-03-05 → constant.numeric.date']);
});

test.each(['0', '1', '1.0', '.5', '0.125'])('colours the priority %s', async (value) => {
  expect(await values(entry(`<priority>${value}</priority>`))).toEqual([`${value} → constant.numeric.priority`]);
});

test.each([
  ['other XML', `<project>${LOC}<priority>1</priority></project>`],
  ['a root with a longer name', `<urlset-cache>${LOC}</urlset-cache>`],
  ['a sitemap in a comment', `<!--\n${entry(LOC)}\n-->${LOC}`],
  ['a sitemap in CDATA', `<a><![CDATA[${entry(LOC)}]]>${LOC}</a>`],
  ['an entry in a comment', entry(`<!-- ${LOC} -->`)],
  ['what follows the root', `<a><urlset></urlset>${LOC}</a>`],
  ['what follows an empty root', `<a><urlset xmlns="x"/>${LOC}</a>`],
  ['what follows an empty element', entry('<loc /> https://a.example/')],
  ['a value in the wrong element', entry('<video:title>daily</video:title><lastmod>0.5</lastmod>')],
  ['a faulty date', entry('<lastmod>2005-7-4</lastmod>')],
  ['a year among words', entry('<lastmod>July 4, 2024</lastmod><lastmod>2024 July 4</lastmod>')],
  ['a faulty changefreq', entry('<changefreq>Daily</changefreq><changefreq>biweekly</changefreq>')],
  ['a faulty priority', entry('<priority>1.5</priority><priority>0,8</priority>')],
])('leaves alone %s', async (_, xml) => {
  expect(await values(xml)).toEqual([]);
});
