/** Runs the commands of each guide, word for word, and compares what they print with what the guide shows. */
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listing, site } from './online/support';
import { CLI, folderWith, read } from './support/files';
import { NOINDEX } from './support/site';
import { page } from './support/sitemaps';
import { answer } from './support/web';

const LOCAL = 'http://localhost:8080';

const fernhill = (...paths: string[]) => listing('https://fernhill.example', ...paths);
const ROBOTS = 'Sitemap: https://fernhill.example/sitemap.xml\n';

function copyOf(example: string) {
  const root = folderWith();
  cpSync(`test/${example}`, root, { recursive: true });
  return root;
}

async function runningShop() {
  const html = (title: string, text: string, ...links: string[]) =>
    answer(
      200,
      { 'content-type': 'text/html' },
      `<title>${title}</title><main><p>${text}</p>${links.map((href) => `<a href="${href}">${href}</a>`).join('')}</main>`,
    );
  const shop = html('Shop', 'All of our plants', '/shop/fern', '/shop/moss', '/shop?sort=price');
  const { origin } = await site({
    '/robots.txt': 'Sitemap: https://shop.example/wp-sitemap.xml\n',
    '/wp-sitemap.xml': listing('https://shop.example', '/', '/shop', '/shop/fern', '/shop/ivy'),
    '/': html('Home', 'Plants for shade', '/shop'),
    '/shop': shop,
    '/shop?sort=price': shop,
    '/shop/fern': html('Fern', 'A fern for dry shade'),
    '/shop/moss': html('Moss', 'A moss for stone walls'),
  });
  return { root: folderWith(), origin };
}

const GUIDES: Record<string, () => { root: string; origin?: string } | ReturnType<typeof runningShop>> = {
  'hand-written': () => ({ root: copyOf('example-site') }),
  app: () => ({ root: copyOf('example-project') }),
  'running-site': runningShop,
  'site-generator': () => ({
    root: folderWith({
      'dist/index.html': page(),
      'dist/journal/index.html': page(),
      'dist/thanks/index.html': NOINDEX,
      'dist/catalogue/index.html': page(),
      'dist/robots.txt': ROBOTS,
      'dist/sitemap.xml': fernhill('/', '/journal/', '/thanks/'),
    }),
  }),
  database: () => ({
    root: folderWith({
      'query.csv':
        'path,updated_at\n/fern,2025-03-01 09:30:00+00\n/moss,2025-03-02 14:00:00+00\n/ivy,2025-03-02 16:45:00+00\n',
      'products.csv': 'Path;Changed\r\n/fern;01/03/2025\r\n/moss;04/05/2025\r\n/sedge;06/05/2025\r\n',
    }),
  }),
  migration: () => ({
    root: folderWith({
      'old.xml': fernhill('/', '/about.html', '/offers.html', '/shop/'),
      'dist/index.html': page(),
      'dist/about/index.html': page(),
      'dist/shop/index.html': page(),
      'dist/robots.txt': ROBOTS,
      'dist/sitemap.xml': fernhill('/', '/about/', '/shop/'),
    }),
  }),
};

test.skipIf(process.platform === 'win32').each(Object.entries(GUIDES))('%s', async (name, setUp) => {
  const { root, origin = LOCAL } = await setUp();
  const standIns = `exec 2>&1; psql() { cat query.csv; }; sitemap-tools() { node "${CLI}" "$@"; }`;
  const printedBy = (command: string) =>
    new Promise<string>((resolve) => {
      const script = `${standIns}\n${command.replaceAll(LOCAL, origin)}`;
      execFile('bash', ['-c', script], { cwd: root }, (_, stdout) =>
        resolve(stdout.replaceAll(origin, LOCAL).replaceAll(new URL(origin).host, new URL(LOCAL).host)),
      );
    });

  const shown = [...read(`docs/guides/${name}.md`).matchAll(/^```console\n(.*?)^```$/gms)].map(([, block]) => block);
  const printed: string[] = [];
  for (const block of shown) {
    let text = '';
    for (const [line, command] of block.matchAll(/^\$ (.*)\n/gm)) text += line + (await printedBy(command));
    printed.push(text);
  }
  expect(printed).not.toEqual([]);
  expect(printed).toEqual(shown);
});
