/** How `diff` words its report. */

import { expect, test } from 'vitest';
import { listing, SITE } from '../support/sitemaps';
import { diffOf, under } from './support';

test('gives a whole section one line', async () => {
  const { stdout } = await diffOf(
    listing('/', '/docs/', '/about.html', ...under('/docs/v1/', 40)),
    listing('/', '/docs/', '/about/'),
  );
  expect(stdout.replaceAll(SITE, '')).toBe(
    'Lost (41)\n  All of /docs/v1/: 40 URLs\n  /about.html: probably now /about/\n\nAdded (1)\n  /about/\n\n41 removed, 1 added. 43 URLs before, 3 now.\n',
  );
});

test('keeps the user’s text as text', async () => {
  const sides = [listing('/a', '=SUM(1)', '/`[x](y)&lt;b&gt;', '::error::x\u009B'), listing('/a')] as const;
  const as = async (format: string) => (await diffOf(...sides, '--format', format)).stdout;
  expect(await as('markdown')).toContain(`- \`\` ${SITE}/\`[x](y)<b> \`\`\n`);
  expect(await as('csv')).toContain(`\r\n"'=SUM(1)",,removed,unknown,`);
  expect(await as('text')).not.toMatch(/^\s*::|\u009B/m);
});

test('fits a pull request’s comment', async () => {
  const many = (name: string) => Array.from({ length: 3000 }, (_, i) => `/s${i % 300}/${name}-${i}`);
  const { stdout } = await diffOf(
    listing(...many('kept'), ...many('old')),
    listing(...many('kept'), ...many('new')),
    '--format',
    'markdown',
  );
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout).toMatch(/3,000 removed, 3,000 added.*more lines/s);
});

test('calls a section whole only if nothing in it is left, and counts a repeated URL once', async () => {
  const kept = ['/', '/docs/v2/a', '/blog/kept'];
  const gone = ['/docs/v1', ...under('/docs/v1/api/', 3), '/docs/v1/a', ...under('/blog/', 4), '/about'];
  const { stdout } = await diffOf(listing(...kept, ...gone, '/', '/about'), listing(...kept, '/', '/new', '/new'));
  expect(stdout.replaceAll(SITE, '').split('\n\n')).toEqual([
    ['Lost (10)', 'All of /docs/v1/: 5 URLs', ...under('/blog/', 4), '/about'].join('\n  '),
    'Added (1)\n  /new',
    '10 removed, 1 added. 13 URLs before, 4 now.\n',
  ]);
});
