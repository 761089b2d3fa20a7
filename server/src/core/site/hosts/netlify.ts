/**
 * https://docs.netlify.com/manage/routing/redirects/redirect-options/
 * https://docs.netlify.com/build/configure-builds/file-based-configuration/
 */

import { splitLines } from '../../../base/lines';
import { asArray, asRecord, asString, field } from '../../text/untyped';
import { NO_FILE, type Handler, type LineInFile } from '../resolution';
import { parseToml } from './config-syntax';
import { functionAt } from './functions';
import {
  ifReadable,
  isUnreadable,
  type HostFile,
  type HostFiles,
  type HostReader,
  type UnreadableFile,
} from './host-files';
import { parseHeaders, parseRedirects, robotsHeaderRules, type HeaderBlock, type RedirectLine } from './rule-files';
import { answerByRule, noindexFinder, ruleFinder, type HostRule, type RedirectRule, type UrlPattern } from './rules';
import { splatPattern } from './splat-pattern';
import { queryOf, staticFiles, withOtherEnding, type SpellingTable } from './static-files';

const NAME = 'Netlify';
const PRETTY_URLS: SpellingTable = { host: NAME, redirects: { '/a/': '/a', '/b': '/b/' }, status: 301 };
/** Netlify takes a splat only at the end, a placeholder only as a whole segment, and a path only if it is encoded. */
const UNSUPPORTED = /\*.|[^/]:[a-z]|:[a-z]\w*[^\w/]|[^ -~]/i;

/** Only the first rule that matches counts, and a file beats it unless it is forced. */
export const NETLIFY: HostReader = {
  id: 'netlify',
  domains: ['netlify.app'],
  async read(files) {
    const toml = await files.config('netlify.toml', parseNetlifyToml);
    const [redirectsFile, headersFile] = [await files.deployed('_redirects'), await files.deployed('_headers')];
    const { prettyUrls, redirects = [], headers = [] } = ifReadable(toml) ?? {};
    const lines = parseRedirects(ifReadable(redirectsFile));
    const inOrder = [...lines, ...redirects].sort((a, b) => Number(sparesCrawlers(a)) - Number(sparesCrawlers(b)));
    const find = ruleFinder(inOrder.flatMap(toRule));
    const rules =
      (areForced: boolean): Handler =>
      (url) => {
        const [match] = find(url);
        if (match?.rule.isForced !== areForced) return undefined;
        // `/* /404.html 404` only names the page that a URL with no file gets anyway.
        const namesErrorPage = !areForced && match.rule.status === 404 && match.rule.pattern.glob === '/*';
        return namesErrorPage && match.captures !== 'maybe' ? NO_FILE : answerByRule(match, url, NAME);
      };
    const unforced = rules(false);
    const headerBlocks = [...parseHeaders(ifReadable(headersFile)), ...headers].filter(({ from }) =>
      from.startsWith('/'),
    );
    const hasForcedRule = lines.some(({ isForced }) => isForced);
    return {
      name: NAME,
      detectedBy: toml ? 'config' : hasForcedRule ? 'syntax' : (redirectsFile ?? headersFile) && 'shared file',
      unreadable: [toml, redirectsFile, headersFile].find(isUnreadable),
      functions: await functionsOf(files, ifReadable(toml)),
      beforeFiles: rules(true),
      files: staticFiles(
        prettyUrls === false ? undefined : { ...PRETTY_URLS, assumes: prettyUrls ? undefined : 'Pretty URLs' },
      ),
      afterFiles: (url, folder) => pageInAnyCase(url, folder) ?? unforced(url, folder),
      noindexRule: noindexFinder(robotsHeaderRules(headerBlocks)),
    };
  },
};

/** Netlify stores its files' names in lower case. */
const pageInAnyCase: Handler = (url, folder) => {
  const name = folder.nameOf(url);
  const file = name === undefined ? undefined : folder.fileInAnyCase(name);
  return file && folder.serve(file.name, url);
};

/** A function or an edge function names its paths in the `config` that it exports, or in `netlify.toml`. */
async function functionsOf(files: HostFiles, config: NetlifyConfig | undefined): Promise<HostRule[]> {
  const rules = [...(config?.edgeFunctions ?? [])];
  for (const folder of [config?.functionsFolder ?? 'netlify/functions', 'netlify/edge-functions']) {
    for (const { uri, text } of (await files.scriptsIn(folder)).values()) {
      const value = /\bexport\s+const\s+config\b[^]*?\b(?:path|pattern)\b\s*:?\s*(\[[^\]]*\]|[^,\n}]*)/.exec(text)?.[1];
      const paths = value?.replace(/^\[|,?\s*\]$/g, '').split(',') ?? [];
      // A path that is not written out may be any.
      const written = paths.map((path) => /^\s*(['"`])(\/[^$]*)\1\s*$/.exec(path)?.[2] ?? '*');
      rules.push(...written.map((path) => functionAt(path, { uri, line: 0 })));
    }
  }
  return rules;
}

/** A crawler sends no language and no cookie, and has no role, so the other rules come first. It does have a country. */
function sparesCrawlers({ conditions }: RedirectLine): boolean {
  return conditions.some((condition) => condition !== 'country');
}

function toRule(line: RedirectLine): (RedirectRule & { isForced: boolean })[] {
  const { from, to, status = 301, isForced, needsQuery, conditions, at } = line;
  const exact = splatPattern(from);
  if (!exact) return [];
  const isUncertain = needsQuery || conditions.length > 0 || UNSUPPORTED.test(from);
  const pattern: UrlPattern = {
    glob: exact.glob,
    match(url) {
      if (needsQuery && !queryOf(url)) return undefined;
      const captures = exact.match(url) ?? exact.match(withOtherEnding(url));
      return captures && isUncertain ? 'maybe' : captures;
    },
  };
  return [{ pattern, to, status, isForced, at }];
}

interface NetlifyConfig {
  /** The folder that is deployed, relative to this config file. */
  readonly outputFolder: string | undefined;
  /** Absent where only the dashboard knows. */
  readonly prettyUrls: boolean | undefined;
  readonly redirects: readonly RedirectLine[];
  readonly headers: readonly HeaderBlock[];
  readonly functionsFolder: string | undefined;
  readonly edgeFunctions: readonly HostRule[];
}

async function parseNetlifyToml(file: HostFile): Promise<NetlifyConfig | UnreadableFile> {
  const parsed = await parseToml(file);
  if (isUnreadable(parsed)) return parsed;
  const config = parsed.value;
  const publish = asString(field(config, 'build', 'publish'));
  const prettyUrls = field(config, 'build', 'processing', 'html', 'pretty_urls');
  return {
    outputFolder: publish && `${asString(field(config, 'build', 'base')) ?? '.'}/${publish}`,
    prettyUrls: typeof prettyUrls === 'boolean' ? prettyUrls : undefined,
    redirects: tablesOf(file, config, 'redirects').flatMap(toRedirect),
    headers: tablesOf(file, config, 'headers').flatMap(toHeaderBlock),
    functionsFolder: asString(field(config, 'functions', 'directory') ?? field(config, 'build', 'functions')),
    edgeFunctions: tablesOf(file, config, 'edge_functions').map(({ values, at }) =>
      functionAt(asString(values.path) ?? '*', at),
    ),
  };
}

interface TomlTable {
  readonly values: Readonly<Record<string, unknown>>;
  readonly at: LineInFile;
}

/** The parser keeps no positions, but the tables come in the order of their headings. */
function tablesOf(file: HostFile, config: unknown, name: string): TomlTable[] {
  const heading = new RegExp(`^\\s*\\[\\[\\s*${name}\\s*\\]\\]`);
  const lines = splitLines(file.text).flatMap((content, line) => (heading.test(content) ? line : []));
  return asArray(field(config, name)).map((table, index) => ({
    values: asRecord(table),
    at: { uri: file.uri, line: lines[index] ?? 0 },
  }));
}

function toRedirect({ values: { from, to, status, force, query, conditions }, at }: TomlTable): RedirectLine[] {
  if (typeof from !== 'string' || typeof to !== 'string') return [];
  return [
    {
      from,
      to,
      status: Number(status) || undefined,
      isForced: force === true,
      needsQuery: Object.keys(asRecord(query)).length > 0,
      conditions: Object.keys(asRecord(conditions)).map((name) => name.toLowerCase()),
      at,
    },
  ];
}

function toHeaderBlock({ values: table, at }: TomlTable): HeaderBlock[] {
  const from = asString(table.for);
  const values = Object.entries(asRecord(table.values))
    .filter(([name]) => name.toLowerCase() === 'x-robots-tag')
    .flatMap(([, value]) => [value].flat().flatMap((each) => asString(each) ?? []));
  return from !== undefined && values.length > 0 ? [{ from, values, at }] : [];
}
