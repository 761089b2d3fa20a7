import { expect, test } from 'vitest';
import { hover } from '../../server/src/core/features/hover';
import { documentOf } from '../support/check';
import { entryWith, SITE, url, urlset } from '../support/sitemaps';

const markdownAt = (marked: string) => hover(documentOf(marked.replace('¦', '')), marked.indexOf('¦'))?.markdown;
const video = (children: string) => `<video:video>${children}</video:video>`;

test.each([
  ['<lastmod>2024-03-05¦</lastmod>', 'Tuesday, 5 March 2024 (1 year ago)'],
  ['<lastmod>¦2025-06-15</lastmod>', 'Sunday, 15 June 2025 (today)'],
  ['<lastmod>¦2025-06-14</lastmod>', 'Saturday, 14 June 2025 (yesterday)'],
  ['<lastmod>¦2025-06-18</lastmod>', 'Wednesday, 18 June 2025 (in 3 days)'],
  ['<lastmod>¦2025-06-15T11:30:00+02:00</lastmod>', 'Sunday, 15 June 2025, 09:30 UTC (2 hours ago)'],
  ['<lastmod>¦2024-03</lastmod>', 'March 2024'],
  ['<lastmod>¦2024-02-30</lastmod>', undefined],
  ['<changefreq>¦never</changefreq>', expect.stringContaining('archived')],
  ['<priority>¦.8</priority>', expect.stringContaining('Above the default')],
  ['<priority>¦8</priority>', undefined],
  ['<xhtml:link hreflang="¦zh-Hans-SG"/>', expect.stringMatching(/^Chinese · Simplified.* · Singapore$/)],
  ['<xhtml:link hreflang="¦en-UK"/>', undefined],
  ['<xhtml:link href¦lang="de"/>', expect.stringContaining('x-default')],
  [video('<video:duration>¦3725</video:duration>'), '1 hour, 2 minutes and 5 seconds'],
  [video('<video:restriction>¦IE fr</video:restriction>'), 'Ireland · France'],
  [video('<video:uploader>¦Shop</video:uploader>'), '4 of 255 characters'],
  [video('<video:tag>a</video:t¦ag>'), expect.stringMatching(/up to 32.*Read by:\*\* Google/s)],
  ['<unkn¦own/>', undefined],
  ['<!-- <las¦tmod> -->', undefined],
])('%s', (children, markdown) => expect(markdownAt(entryWith(children))).toEqual(markdown));

test('both tags of the root give its limits', () => {
  expect(markdownAt(urlset('').replace('<url', '<url¦'))).toContain('50,000');
  expect(markdownAt(urlset('').replace('</url', '</url¦'))).toContain('50,000');
});

test.each([
  ['/caf%C3%A9?a=1&amp;b=%26', `\`${SITE}/café?a=1&b=%26\``],
  ['/%E2%80%AE%0A%25/%FF', `\`${SITE}/%E2%80%AE%0A%25/%FF\``],
  ['/%60[a](command:b)%60%60', `\`\`\` ${SITE}/\`[a](command:b)\`\` \`\`\``],
])('the URL %s is decoded, and stays text', (path, markdown) => {
  expect(markdownAt(urlset(url(`¦${SITE}${path}`)))).toBe(markdown);
});

test('an encoded host is shown in both spellings, if it has two', () => {
  expect(markdownAt(urlset(url('¦https://xn--bcher-kva.test:8443/')))).toContain('The host reads `bücher.test`.');
  expect(markdownAt(urlset(url('¦https://xn--a.test/')))).toBeUndefined();
});
