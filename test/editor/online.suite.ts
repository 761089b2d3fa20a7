import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { page, url, urlset } from '../support/sitemaps';
import { redirect, startSite, type Route } from '../support/web';
import { afterTest, openText, setSetting, test, until, untilRules, writeFiles } from './support';

const { executeCommand } = vscode.commands;
const KEY = 'a1b2c3d4e5';

async function site(routes: Record<string, Route> = {}) {
  const started = await startSite(routes);
  afterTest(started.stop);
  return started;
}

test('Check URLs Online puts problems on the entries, and they follow edits', async () => {
  const { origin, requests } = await site({ '/old': redirect('/new'), '/new': page() });
  const editor = await openText(urlset(url(`${origin}/old`) + url(`${origin}/gone`)));
  const { uri } = editor.document;
  await untilRules(uri, ['url-not-public']);
  assert.deepEqual(requests, []);

  assert.deepEqual(await executeCommand('sitemap.checkOnline', uri, {}), { written: [] });
  const [, redirected] = await untilRules(uri, ['url-not-public', 'page-redirects', 'http-error']);
  await editor.edit((edit) => edit.replace(redirected.range, `${origin}/new`));
  await untilRules(uri, ['url-not-public', 'http-error']);
});

test('Open from URL shows a checked copy, and a newer one when run again', async () => {
  const { origin, routes } = await site();
  routes['/robots.txt'] = `Sitemap: ${origin}/pages.xml.gz?v=1&w=2`;
  routes['/pages.xml.gz?v=1&w=2'] = gzipSync(urlset(url(`${origin}/a`, '<lastmod>2005-7-4</lastmod>')));
  await executeCommand('sitemap.openUrl', { url: origin });
  const shown = () => vscode.window.activeTextEditor?.document;
  const { uri } = await until(() => shown()?.languageId === 'xml' && shown());
  await untilRules(uri, ['url-not-public', 'date-format']);

  routes['/pages.xml.gz?v=1&w=2'] = urlset(url(`${origin}/b`));
  await executeCommand('sitemap.openUrl', { url: origin });
  await until(() => shown()?.getText().includes(`${origin}/b`));
  await untilRules(uri, ['url-not-public']);
});

test('Submit creates the key file and sends the URLs, but only with "yes"', async () => {
  const [shop, engine] = [await site({ [`/${KEY}.txt`]: KEY }), await site({ '*': '' })];
  const uriOf = await writeFiles({ 'sitemap.xml': urlset(url(`${shop.origin}/a`)), 'robots.txt': '' });
  const submit = async (more: object) =>
    executeCommand('sitemap.submit', uriOf('sitemap.xml'), { key: KEY, endpoint: engine.origin, ...more });
  await assert.rejects(submit({}), /Nothing was sent/);
  assert.deepEqual(await submit({ yes: true }), { written: [uriOf(`${KEY}.txt`).fsPath] });
  assert.deepEqual(
    engine.requests.map(({ body }) => JSON.parse(body).urlList),
    [[`${shop.origin}/a`]],
  );
});

test('Submit takes the user’s endpoint, and not the workspace’s', async () => {
  const { origin } = await site();
  const { document } = await openText(urlset(url(`${origin}/a`)));
  const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, '.vscode', 'settings.json');
  const settings = { 'sitemap.indexNow.endpoint': 'from-workspace', 'sitemap.maxUrls': 49_999 };
  const maxUrls = () => vscode.workspace.getConfiguration('sitemap').get('maxUrls');
  await vscode.workspace.fs.writeFile(file, Buffer.from(JSON.stringify(settings)));
  afterTest(async () => {
    await vscode.workspace.fs.delete(file);
    await until(() => maxUrls() !== 49_999);
  });
  await until(() => maxUrls() === 49_999);

  // Neither value is an address, so a refusal tells which one was taken.
  const dryRun = async () => executeCommand('sitemap.submit', document.uri, { dryRun: true });
  assert.deepEqual(await dryRun(), { written: [] });
  await setSetting('sitemap.indexNow.endpoint', 'from-user');
  await assert.rejects(dryRun, /"from-user"/);
});
