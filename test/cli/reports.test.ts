import Ajv from 'ajv';
import draft4 from 'ajv/lib/refs/json-schema-draft-04.json';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { listing, site } from '../online/support';
import { checkJson, cli, folderWith } from '../support/files';
import { entryWith, numbered, SITE, url, urlset } from '../support/sitemaps';

const CLEAN = entryWith('');
/** An error on line 4, and a warning on line 5. */
const FAULTY = urlset(url(`${SITE}/a`, '\n<lastmod>2005-7-4</lastmod>') + url(`${SITE}/a`));
const withDate = (text: string) => entryWith(`<lastmod>${text}</lastmod>`);

describe('json', () => {
  test('gives each file with its problems', async () => {
    const root = folderWith({ 'a/sitemap.xml': FAULTY, 'b/sitemap.xml': CLEAN });
    const date = { rule: 'date-format', severity: 'error', message: expect.stringContaining('"2005-7-4"') };
    const problems = [
      { ...date, fixable: true, line: 4, column: 10, endLine: 4, endColumn: 18 },
      expect.objectContaining({ rule: 'duplicate-url', severity: 'warning', line: 5 }),
    ];
    expect(await checkJson(root)).toEqual([
      { path: 'a/sitemap.xml', kind: 'urlset', entries: 2, problems },
      { path: 'b/sitemap.xml', kind: 'urlset', entries: 1, problems: [] },
    ]);
  });

  test('counts columns in UTF-16, and none for a byte order mark', async () => {
    const line = withDate('soon').replaceAll('\n', '').replace('<url>', '<!--🌿--><url>');
    const [{ problems }] = await checkJson(folderWith({ 'sitemap.xml': `\uFEFF${line}` }));
    expect(problems).toMatchObject([{ fixable: false, line: 1, column: line.indexOf('soon') + 1 }]);
  });

  test('lists every problem', async () => {
    const [{ problems }] = await checkJson(folderWith({ 'sitemap.xml': numbered(2500, '<lastmod>x</lastmod>') }));
    expect(problems).toHaveLength(2500);
  });

  test('stays whole when a later file cannot be checked', async () => {
    const root = folderWith({ 'a/sitemap.xml': CLEAN, 'b/sitemap.xml': CLEAN, 'b/sitemap.config.json': '{' });
    const { status, stdout } = await cli(root, 'check', '--format', 'json');
    expect([status, JSON.parse(stdout).files.length]).toEqual([2, 1]);
  });
});

describe('github', () => {
  const annotations = async (files: Record<string, string>) =>
    (await cli(folderWith(files), 'check', '--format', 'github')).stdout.trimEnd().split('\n');

  test('gives one workflow command for each problem', async () => {
    expect(await annotations({ 'dist/sitemap.xml': FAULTY })).toEqual([
      expect.stringContaining(
        '::error title=date-format,file=dist/sitemap.xml,line=4,endLine=4,col=10,endColumn=18::dist/sitemap.xml:4:10: "2005-7-4"',
      ),
      expect.stringMatching(/^::warning title=duplicate-url,file=dist\/sitemap.xml,line=5,/),
      'Checked 1 file with 2 entries: 1 error and 1 warning.',
    ]);
  });

  test('keeps a name and a value from adding a property or a command', async () => {
    const lines = await annotations({ 'a,line=9 %/sitemap.xml': withDate('x%0A\n::notice::y') });
    expect(lines).toHaveLength(2);
    expect(lines[0]).toContain('file=a%2Cline=9 %25/sitemap.xml,line=3,endLine=4::');
    expect(lines[0]).toContain('"x%250A ::notice::y"');
  });
});

describe('sarif', () => {
  const validate = new Ajv({ schemaId: 'auto', format: 'full' }).addMetaSchema(draft4).compile(sarifSchema);
  const uriOf = ({ locations }) => locations[0].physicalLocation.artifactLocation.uri;

  async function runOf(root: string, ...args: string[]) {
    const log = JSON.parse((await cli(root, 'check', '--format', 'sarif', ...args)).stdout);
    expect(validate(log) || validate.errors).toBe(true);
    return log.runs[0];
  }

  test('is valid with no results', async () => {
    expect((await runOf(folderWith({ 'sitemap.xml': CLEAN }))).results).toEqual([]);
  });

  test('gives each problem with its rule, level and place', async () => {
    const root = folderWith({ 'Ça va #1/sitemap.xml': FAULTY, 'b/sitemap.xml': CLEAN, 'c/sitemap.xml': withDate('x') });
    const { results, tool } = await runOf(root, '--rule', 'duplicate-url=hint');
    expect(results.map((result) => [result.ruleId, result.level, uriOf(result)])).toEqual([
      ['date-format', 'error', 'c/sitemap.xml'],
      ['date-format', 'error', '%C3%87a%20va%20%231/sitemap.xml'],
      ['duplicate-url', 'note', '%C3%87a%20va%20%231/sitemap.xml'],
    ]);
    const { region } = results[1].locations[0].physicalLocation;
    expect(region).toEqual({ startLine: 4, startColumn: 10, endLine: 4, endColumn: 18 });
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
  });

  test('names a file outside the folder, and a fetched one, by a valid URI', async () => {
    const outside = join(folderWith({ 'sitemap.xml': withDate('x') }), 'sitemap.xml');
    const { origin, routes } = await site();
    routes['*'] = listing(origin, '/a');
    const { results } = await runOf(folderWith(), outside, `${origin}/sitemap.xml?a[]=1|2%`);
    expect(results.map(uriOf)).toEqual([pathToFileURL(outside).href, `${origin}/sitemap.xml?a%5B%5D=1%7C2%25`]);
  });

  test('makes no link or placeholder of a value', async () => {
    const { results } = await runOf(folderWith({ 'sitemap.xml': withDate(String.raw`{0} [a](1) \[b\](2)`) }));
    expect(results[0].message.text).toContain(String.raw`{{0}} \[a\](1) \\\[b\\\](2)`);
  });
});

test('text holds nothing that a terminal or a CI runner would obey', async () => {
  const root = folderWith({ '::error::/sitemap.xml': withDate('\x1b[2J ##[error] ##vso[a]') });
  const { stdout } = await cli(root, 'check');
  expect(stdout).toContain('date-format');
  expect(stdout).not.toMatch(/^\s*::|##(vso)?\[|(?!\n)\p{Cc}/mu);
});

test.each(['text', 'json', 'github', 'sarif'])('%s gives the same exit statuses', async (format) => {
  const root = folderWith({ 'sitemap.xml': FAULTY });
  const statusWith = async (...args: string[]) => (await cli(root, 'check', '--format', format, ...args)).status;
  expect([await statusWith(), await statusWith('--rule', 'date-format=off')]).toEqual([1, 0]);
});

test.each([
  ['2', 0, /^$/],
  ['1', 1, /more warnings than the 1 /],
  ['-1', 2, /whole number/],
])('--max-warnings %s counts two warnings over all files, and no notes', async (limit, expected, message) => {
  const root = folderWith({ 'a/sitemap.xml': FAULTY, 'b/sitemap.xml': FAULTY });
  const { status, stderr } = await cli(root, 'check', '--rule', 'date-format=info', `--max-warnings=${limit}`);
  expect([status, stderr]).toEqual([expected, expect.stringMatching(message)]);
});
