/** Prints the tables of docs/performance.md, which also describes the arguments. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { PROJECT } from '../../client/launcher/environment';
import { withWorkbench } from '../../test/editor/workbench';
import { SITE } from '../../test/support/sitemaps';
import { indexOf, site, siteWithExclusions, table, type Files } from './inputs';
import { folderWith, installPeers, median, race, type Measurement } from './processes';
import { nextApp, reactApp, saveToProblems } from './projects';
import { timeEditor } from './server';
import { pathOf, SHAPES, sitemap, type Shape } from './shapes';
import { BARE_DOWNLOAD, withShop } from './shop';

const { values: options, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    node: { type: 'string', default: process.execPath },
    against: { type: 'string' },
    rounds: { type: 'string', default: '3' },
  },
});
const { node } = options;
const rounds = Number(options.rounds);
const builds = [path.join(PROJECT, 'dist'), ...(options.against ? [path.resolve(options.against)] : [])];
const { xmllint, sitemapJs, staticSitemapCli, linkinator } = installPeers(node);
const tidyFolder = folderWith({ 'sitemap.xml': sitemap('tidy') });

/** Timed anew in each race, as it drifts during a run. */
const X = `${xmllint} "${tidyFolder}/sitemap.xml"`;
const ours = (args: string) => builds.map((dist) => `"${node}" "${dist}/cli.js" ${args}`);
const isWanted = (name: string) => filters.length === 0 || filters.some((filter) => name.includes(filter));

const time = (ms: number) => (ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`);
const ratio = (value: number) => value.toFixed(value < 2 ? 2 : 1);
const inFull = (x: number) => (result: Measurement) =>
  `${time(result.ms)}, ${ratio(result.ms / x)} X, ${result.megabytes.toFixed(0)} MB`;

/** The figure of this build, and in brackets that of the other. */
function cell<T>(results: (T | undefined)[], show: (result: T) => string) {
  const [own, other] = results.map((result) => (result === undefined ? '–' : show(result)));
  return results.length > 1 ? `${own} (${other})` : own;
}

/** Gives a function that prints a row, and the head before the first. */
function tableWith(...columns: string[]) {
  let head = `\n| ${columns.join(' | ')} |\n|${'---|'.repeat(columns.length)}\n`;
  return (...cells: string[]) => {
    console.log(`${head}| ${cells.join(' | ')} |`);
    head = '';
  };
}

function raceWithX(folder: string, commands: string[], count: number, writes = false) {
  const [x, ...results] = race(folder, [X, ...commands], count, writes);
  if (!x) throw new Error('xmllint failed on the tidy sitemap.');
  return { x: x.ms, results };
}

const COMMANDS = {
  check: ours('check sitemap.xml'),
  fix: ours('check sitemap.xml --fix'),
  edit: ours(`edit sitemap.xml --from ${SITE} --to https://new.test`),
  split: ours(`split sitemap.xml --max-urls 10000 --base-url ${SITE}`),
  merge: ours('merge parts/sitemap.xml --out merged.xml'),
  convert: ours('convert sitemap.xml --out sitemap.csv'),
  diff: ours('diff sitemap.xml parts/sitemap.xml'),
  // Only a file that they accept is timed. xmllint takes minutes to list 500,000 errors.
  xmllint: [`{ timeout 2 ${xmllint} sitemap.xml || exit 2; }`],
  'sitemap.js': [`{ ${sitemapJs} --parse sitemap.xml || exit 2; }`],
};

function commandsOnShapes() {
  const row = tableWith('Shape', ...Object.keys(COMMANDS));
  for (const shape of Object.keys(SHAPES) as Shape[]) {
    if (!Object.keys(COMMANDS).some((name) => isWanted(`${name}/${shape}`))) continue;
    const parts = Object.entries(indexOf(shape, 5, 10_000)).map(([name, text]) => [`parts/${name}`, text] as const);
    const folder = folderWith({ 'sitemap.xml': sitemap(shape), ...Object.fromEntries(parts) });
    const cells = Object.entries(COMMANDS).map(([name, commands]) => {
      if (!isWanted(`${name}/${shape}`)) return '';
      const writes = !/^(?:check|diff|xmllint|sitemap\.js)$/.test(name);
      const { x, results } = raceWithX(folder, commands, /xmllint|sitemap/.test(name) ? 1 : rounds, writes);
      return cell(results, ({ ms }) => ratio(ms / x));
    });
    row(shape, ...cells);
    rmSync(folder, { recursive: true });
  }
}

async function editorOnShapes() {
  const columns = ['Open', 'Keystroke', 'Completion', 'Light bulb', 'Fix All', 'Format'] as const;
  const row = tableWith('Shape', ...columns);
  for (const shape of Object.keys(SHAPES) as Shape[]) {
    if (!isWanted(`server/${shape}`)) continue;
    const text = sitemap(shape);
    const { x } = raceWithX(tidyFolder, [], 5);
    const runs = builds.map((): Awaited<ReturnType<typeof timeEditor>>[] => []);
    for (let round = 0; round < rounds; round++)
      for (const [index, dist] of builds.entries()) runs[index].push(await timeEditor(node, dist, text));
    const inX = (name: (typeof columns)[number]) =>
      cell(
        runs.map((timings) => median(timings.flatMap((timing) => timing[name] ?? []))),
        (ms) => ratio(ms / x),
      );
    row(shape, ...columns.map(inX));
  }
}

interface Job {
  readonly files: () => Files;
  readonly args: string;
  readonly rounds?: number;
  readonly writes?: boolean;
  readonly peers?: Record<string, string>;
}

const GENERATE = `generate table.csv --base-url ${SITE}`;
const MILLION = 1_000_000;
const urlList = (count: number) => Array.from({ length: count }, (_, index) => `${SITE}${pathOf(index)}\n`).join('');

const JOBS: Record<string, Job> = {
  'start/check': {
    files: () => ({ 'sitemap.xml': sitemap('tidy', 5) }),
    args: 'check sitemap.xml',
    rounds: 21,
    peers: { 'node -e 0': `"${node}" -e 0` },
  },
  'headline/check': { files: () => ({ 'sitemap.xml': sitemap('tidy') }), args: 'check sitemap.xml', rounds: 21 },
  'generate/200,000 rows': { files: () => ({ 'table.csv': table(200_000) }), args: GENERATE, writes: true },
  'generate/update from 50,000 rows': {
    files: () => ({ 'sitemap.xml': sitemap('tidy'), 'table.csv': table(50_000, 50) }),
    args: GENERATE,
    writes: true,
  },
  'generate/4,000 pages, 2,000 exclusions': {
    files: () => siteWithExclusions(4000, 2000),
    args: 'generate . && rm sitemap.xml',
  },
  'generate/5,000 pages of 30 KB': {
    files: () => site(5000),
    args: `generate --base-url ${SITE} && rm sitemap.xml`,
    peers: {
      cat: 'find . -name "*.html" -print0 | xargs -0 cat',
      'static-sitemap-cli': `${staticSitemapCli} --base ${SITE} --format xml --stdout`,
    },
  },
  'project/check Next.js': { files: () => nextApp().files, args: 'check public/sitemap.xml' },
  'project/check React Router': { files: () => reactApp().files, args: 'check public/sitemap.xml' },
  'million/check': { files: () => indexOf('tidy', 20, 50_000), args: 'check .' },
  'million/generate': { files: () => ({ 'table.csv': table(MILLION) }), args: GENERATE, rounds: 1, writes: true },
  'million/update': {
    files: () => ({ ...indexOf('tidy', 20, 50_000), 'table.csv': table(MILLION, 50) }),
    args: GENERATE,
    rounds: 1,
    writes: true,
  },
  'million/diff': {
    files: () => ({ ...indexOf('tidy', 20, 50_000), 'urls.txt': urlList(MILLION) }),
    args: 'diff urls.txt sitemap.xml',
    rounds: 1,
  },
  'million/split': {
    files: () => ({ 'sitemap.xml': sitemap('tidy', MILLION), 'urls.txt': urlList(MILLION) }),
    args: `split sitemap.xml --base-url ${SITE}`,
    rounds: 1,
    writes: true,
    peers: { 'sitemap.js --index': `${sitemapJs} --index --index-base-url ${SITE}/ < urls.txt` },
  },
};

const jobRow = tableWith('Job', 'Result', 'Others');

function timeJob(name: string, { files, args, rounds: count = rounds, writes, peers = {} }: Job) {
  const folder = folderWith(files());
  const { x, results } = raceWithX(folder, [...ours(args), ...Object.values(peers)], count, writes);
  const others = Object.keys(peers).map(
    (peer, index) => `${peer} ${cell([results[builds.length + index]], inFull(x))}`,
  );
  jobRow(name, cell(results.slice(0, builds.length), inFull(x)), others.join('; '));
  rmSync(folder, { recursive: true });
}

function timeCrawl(name: string) {
  return withShop(5000, (origin, paths) =>
    timeJob(name, {
      files: () => ({ 'paths.txt': paths.join('\n'), 'download.cjs': BARE_DOWNLOAD }),
      args: `generate ${origin} --base-url ${SITE}`,
      writes: true,
      peers: {
        'a bare download': `"${node}" download.cjs ${origin}`,
        linkinator: `${linkinator} ${origin} --recurse --concurrency 4`,
      },
    }),
  );
}

async function timeActivation() {
  const times = [];
  while (times.length < 5) {
    // Tall, as the list draws only the rows in view and puts the quickest last.
    const shown = await withWorkbench(
      { folder: folderWith({ 'pom.xml': '<project/>' }), height: 1600 },
      async (editor) => {
        // Past the editor's own start, which would be timed with ours.
        await editor.page.waitForTimeout(5000);
        await editor.open('pom.xml');
        await editor.command('Show Running Extensions');
        const item = editor.page.locator('.monaco-list-row', { hasText: /sitemap.tools/i });
        return item.getByText(/Activation: \d+ms/).innerText();
      },
    );
    times.push(Number(/\d+/.exec(shown)));
  }
  jobRow('activation', time(median(times)), '');
}

async function main() {
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
  console.log(`Node ${version}. X is ${time(raceWithX(tidyFolder, [], 11).x)}.`);
  commandsOnShapes();
  await editorOnShapes();
  for (const [name, job] of Object.entries(JOBS)) if (isWanted(name)) timeJob(name, job);
  for (const [name, app] of Object.entries({ 'project/save Next.js': nextApp, 'project/save React Router': reactApp }))
    if (isWanted(name)) jobRow(name, time(await saveToProblems(app(), rounds)), '');
  const crawl = 'crawl/5,101 pages';
  if (isWanted(crawl)) await timeCrawl(crawl);
  // It needs an editor, and a minute.
  if (filters.includes('activation')) await timeActivation();
}

void main();
