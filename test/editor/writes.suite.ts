/** Every command that writes, through its preview and Undo, on files as people save them, against the command line. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { pathOf, test, until, untilEqual, writeFiles } from './support';

const { executeCommand } = vscode.commands;
type Folder = Record<string, Buffer>;

const FORMS: Record<string, (text: string) => string> = {
  plain: (text) => text,
  'with a byte order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  mixed: (text) => text.replace('\n', '\r\n'),
  'on one line': (text) => text.replace(/\n */g, ''),
  gzipped: (text) => text,
};

const PAGES = { 'a.html': page(), 'b.html': page(), 'c.html': page() };

/** In names and arguments, `XML` is the ending of a sitemap of the form under test. */
const JOBS = [
  {
    command: 'edit',
    files: { 'sitemap.XML': listing('/a', '/caf%C3%A9', '/c') },
    options: { from: SITE, to: 'https://new.test' },
    cli: `edit sitemap.XML --from ${SITE} --to https://new.test`,
  },
  {
    command: 'edit',
    of: 'an index',
    files: {
      'sitemap.XML': sitemapIndex(`${SITE}/a.XML`, `${SITE}/tags.XML`, `${SITE}/b.xml`),
      'a.XML': listing('/a', '/tag/x'),
      'tags.XML': listing('/tag/y'),
      'b.xml': listing('/tag/z', '/b'),
    },
    options: { drop: ['tag/**'] },
    cli: 'edit sitemap.XML --drop tag/**',
  },
  {
    command: 'split',
    files: { 'sitemap.XML': listing('/a', '/b', '/c') },
    options: { maxUrls: 2 },
    cli: 'split sitemap.XML --max-urls 2',
  },
  {
    command: 'merge',
    files: {
      'sitemap.XML': sitemapIndex(`${SITE}/a.XML`, `${SITE}/b.XML`),
      'a.XML': listing('/a'),
      'b.XML': listing('/b'),
    },
    cli: 'merge sitemap.XML',
  },
  {
    command: 'convert',
    files: { 'sitemap.XML': listing('/a', '/b') },
    out: 'list.txt',
    cli: 'convert sitemap.XML --out list.txt',
  },
  {
    command: 'update',
    files: { ...PAGES, 'sitemap.XML': listing('/a.html', '/b.html') },
    cli: 'generate . --out sitemap.XML',
  },
  {
    command: 'generate',
    files: { ...PAGES, 'sitemap.XML': listing('/a.html', '/b.html', '/gone.html') },
    options: { overwrite: true },
    cli: 'generate . --out sitemap.XML --overwrite',
  },
  {
    command: 'fixAll',
    files: { 'sitemap.XML': urlset(url(`${SITE}/a`, '<lastmod>2005-7-4</lastmod>') + url(`${SITE}/?a&b`)) },
    cli: 'check --fix sitemap.XML',
  },
];

const textOf = (name: string, bytes: Buffer) => (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
/** An editor hides the byte order mark and has one kind of line end. A preview also starts a line with each entry. */
const asShown = (text: string) => text.replace(/^\uFEFF|\r/g, '');
const asPreviewed = (text: string) => asShown(text).replace(/>\n</g, '><');

async function stored(folder: vscode.Uri): Promise<Folder> {
  const files: Folder = {};
  for (const [name] of await vscode.workspace.fs.readDirectory(folder)) {
    files[name] = Buffer.from(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(folder, name)));
  }
  return files;
}

async function afterCli(files: Folder, command: string): Promise<Folder> {
  const cwd = await mkdtemp(join(tmpdir(), 'sitemap-tools-'));
  try {
    for (const [name, bytes] of Object.entries(files)) await writeFile(join(cwd, name), bytes);
    const cli = join(vscode.extensions.getExtension('sitemap-tools.sitemap-tools').extensionPath, 'dist', 'cli.js');
    // Node would first read all the certificates.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_EXTRA_CA_CERTS: '' };
    await promisify(execFile)(process.execPath, [cli, ...command.split(' ')], { cwd, env });
    const names = await readdir(cwd);
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await readFile(join(cwd, name))])));
  } finally {
    await rm(cwd, { recursive: true });
  }
}

/** The text of a file on one side of the diff that is open. */
function previewed(file: vscode.Uri, side: 'before' | 'after') {
  const isIt = ({ uri }: vscode.TextDocument) =>
    uri.scheme === 'sitemap-preview' && uri.path === file.path.replace(/\.gz$/, '') && uri.query.startsWith(side);
  return vscode.workspace.textDocuments.find(isIt)?.getText();
}

async function openAsText(file: vscode.Uri) {
  await executeCommand('vscode.open', file, { preview: false });
  return until(() => {
    const document = vscode.window.activeTextEditor?.document;
    return document?.uri.path === file.path && document;
  });
}

for (const job of JOBS) {
  for (const [form, saveAs] of Object.entries(FORMS)) {
    const named = (text: string) => text.replaceAll('XML', form === 'gzipped' ? 'xml.gz' : 'xml');
    const before: Folder = {};
    for (const [pattern, text] of Object.entries(job.files)) {
      const [name, saved] = [named(pattern), saveAs(named(text))];
      before[name] = name.endsWith('.gz') ? gzipSync(saved) : Buffer.from(saved);
    }
    let byCli: Promise<Folder> | undefined;

    for (const isOpen of [false, true]) {
      test(`${job.command} of ${job.of ?? 'a sitemap'}, ${form}, ${isOpen ? 'open' : 'closed'}`, async () => {
        const after = await (byCli ??= afterCli(before, named(job.cli)));
        const changed = Object.keys({ ...before, ...after }).filter(
          (name) => !(name in before && name in after && before[name].equals(after[name])),
        );
        assert.notDeepEqual(changed, []);
        const uriOf = await writeFiles(before);
        const name = named('sitemap.XML');
        const document = isOpen ? await openAsText(uriOf(name)) : undefined;

        let isDone = false;
        const options = { ...job.options, out: job.out && pathOf(uriOf(job.out)), preview: true };
        const running = Promise.resolve(executeCommand(`sitemap.${job.command}`, uriOf(name), options));
        await Promise.race([
          running,
          until(() => changed.every((each) => previewed(uriOf(each), 'after') !== undefined), 30_000),
        ]);
        for (const each of changed) {
          for (const [side, files] of [
            ['before', before],
            ['after', after],
          ] as const) {
            const expected = each in files ? asPreviewed(textOf(each, files[each])) : '';
            await untilEqual(() => asPreviewed(previewed(uriOf(each), side)), expected, 30_000);
          }
        }
        assert.deepEqual(await stored(uriOf()), before);
        const ended = running.finally(() => (isDone = true));
        await until(() => executeCommand('workbench.action.acceptSelectedQuickOpenItem').then(() => isDone));
        await ended;

        const untilShown = (files: Folder) =>
          document && untilEqual(() => asShown(document.getText()), asShown(textOf(name, files[name])), 30_000);
        await untilShown(after);
        if (job.command === 'fixAll' && document && form !== 'gzipped') {
          // The fixes go into the open text. The editor saves that, with one kind of line end, and undoes it.
          const asSaved = (files: Folder) =>
            form === 'mixed' ? { [name]: Buffer.from(asShown(String(files[name]))) } : files;
          await document.save();
          assert.deepEqual(await stored(uriOf()), asSaved(after));
          await vscode.window.showTextDocument(document);
          await executeCommand('undo');
          await untilShown(before);
          await document.save();
          assert.deepEqual(await stored(uriOf()), asSaved(before));
          return;
        }
        assert.deepEqual(await stored(uriOf()), after);
        await executeCommand('sitemap.undo', {});
        assert.deepEqual(await stored(uriOf()), before);
        await untilShown(before);
        assert(!document?.isDirty);
      });
    }
  }
}
