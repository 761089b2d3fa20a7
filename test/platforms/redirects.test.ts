/** The redirects that `diff` prints, loaded into real servers on loopback. */
import { expect, test } from 'vitest';
import { cli, folderWith, write } from '../support/files';
import { listing, page, SITE } from '../support/sitemaps';
import { startApache, startNginx } from './web-servers';

const MOVES = [
  ['/about.html', '/team/about/'],
  ['/x/caf%C3%A9.html', '/caf%C3%A9/'],
  ['/a;b$c%22d%20e.html', '/a;b$c%22d%20e/'],
  ["/(1)+'$1%7BHOME%7D%25.html", "/(1)+'$1%7BHOME%7D%25/"],
  ['/shop.php?id=1&amp;x=%C3%A9', '/shop/?id=1&amp;x=%C3%A9'],
  // Each server answers the new URL from the old one's file.
  ['/clean.html', '/clean'],
  ['/docs/index.php', '/docs/'],
] as const;
/** Each looks like an old URL to a careless rule. */
const KEPT = ['/', '/aboutxhtml', '/about.html.bak', '/en/about.html', '/shop.php?id=2', '/shop.php'];

test.each(['nginx', 'apache'] as const)('%s redirects each lost URL in one step, and no other', async (format) => {
  const paths = [...MOVES.map(([, to]) => to), ...KEPT];
  const fileOf = (path: string) =>
    decodeURIComponent(path.replace(/\?.*/, ''))
      .replace(/^\/clean$/, '/clean.html')
      .replace(/^\/docs\/$/, '/docs/index.php')
      .replace(/\/$/, '/index.html');
  const root = folderWith({
    'old/sitemap.xml': listing(...MOVES.map(([from]) => from), ...KEPT),
    'new/sitemap.xml': listing(...paths),
    ...Object.fromEntries(paths.map((path) => [`site${fileOf(path)}`, page('', `<p>${path}</p>`)])),
  });
  const diff = (...flags: string[]) => cli(root, 'diff', 'old/sitemap.xml', 'new/sitemap.xml', ...flags);

  const { stdout: rules } = await diff('--format', format);
  write(root, { 'redirects.conf': rules, 'site/.htaccess': `${rules}RewriteRule ^clean$ clean.html [L]\n` });
  const inServer = `include ${root}/redirects.conf; location = /clean { rewrite ^ /clean.html last; }`;
  const origin = await (format === 'nginx' ? startNginx(root, inServer) : startApache(root));

  const statusOf = async (path: string) =>
    (await fetch(origin + path.replace('&amp;', '&'), { redirect: 'manual' })).status;
  expect(await Promise.all(paths.map(statusOf))).toEqual(paths.map(() => 200));
  const { stdout } = await diff('--online', '--base-url', SITE, '--served-at', origin, '--format', 'json');
  expect(JSON.parse(stdout).removed).toMatchObject(MOVES.map(() => ({ outcome: 'moved', status: 301 })));
  const tagged = await fetch(`${origin}/clean.html?from=mail`, { redirect: 'manual' });
  expect(tagged.headers.get('location')).toBe(`${origin}/clean?from=mail`);
});
