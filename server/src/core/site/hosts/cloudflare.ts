/**
 * Cloudflare Pages, and the static assets of a Worker. Both read `_redirects` and `_headers`.
 * https://developers.cloudflare.com/pages/configuration/redirects/, and `headers/` and `serving-pages/` beside it.
 * https://developers.cloudflare.com/workers/static-assets/routing/advanced/html-handling/
 */

import { join } from '../../../base/uri';
import { asRecord, asString, field } from '../../text/untyped';
import { CHECK_ONLINE, unknown, type LineInFile } from '../resolution';
import { parseJson, parseToml } from './config-syntax';
import { functionAt, functionInFile } from './functions';
import {
  ifReadable,
  isUnreadable,
  type HostFile,
  type HostFiles,
  type HostReader,
  type HostCandidate,
  type UnreadableFile,
} from './host-files';
import { parseHeaders, parseRedirects, robotsHeaderRules, type RedirectLine } from './rule-files';
import { answerByRule, noindexFinder, ruleFinder, uncertain, type HostRule, type RedirectRule } from './rules';
import { splatPattern } from './splat-pattern';
import { staticFiles, type SpellingTable } from './static-files';

/** By the value of a Worker's `html_handling`. Cloudflare Pages spells URLs as the first of them does. */
const HTML_HANDLING: Readonly<Record<string, SpellingTable['redirects']>> = {
  'auto-trailing-slash': { '/a/': '/a', '/a.html': '/a', '/b': '/b/', '/b/index.html': '/b/' },
  'force-trailing-slash': { '/a': '/a/', '/a.html': '/a/', '/b': '/b/', '/b/index.html': '/b/' },
  'drop-trailing-slash': { '/a/': '/a', '/a.html': '/a', '/b/': '/b', '/b/index.html': '/b' },
};
const STATUSES = new Set([200, 301, 302, 303, 307, 308]);
const MAX_STATIC_RULES = 2000;
const MAX_DYNAMIC_RULES = 100;
/** Other hosts keep their functions in a folder of the same name, but export no such handler. */
const PAGES_HANDLER = /\bexport\s+(?:(?:async\s+)?function\s+|const\s+|let\s+|\{[^}]*)onRequest(?:Get)?\b/;

export const CLOUDFLARE_PAGES: HostReader = {
  id: 'cloudflare-pages',
  domains: ['pages.dev'],
  async read(files) {
    const name = 'Cloudflare Pages';
    return {
      ...(await readRules(files, name)),
      functions: await pagesFunctions(files),
      files: staticFiles({ host: name, redirects: HTML_HANDLING['auto-trailing-slash'], status: 308 }),
    };
  },
};

export const CLOUDFLARE_WORKERS: HostReader = {
  id: 'cloudflare-workers',
  domains: ['workers.dev'],
  async read(files) {
    const name = 'Cloudflare Workers';
    const wrangler =
      (await files.config('wrangler.jsonc', parseWrangler)) ??
      (await files.config('wrangler.json', parseWrangler)) ??
      (await files.config('wrangler.toml', parseWrangler));
    const {
      hasAssets,
      htmlHandling = 'auto-trailing-slash',
      script,
      runsScriptFirst,
      isApp,
      at,
    } = ifReadable(wrangler) ?? {};
    const rules = await readRules(files, name);
    const { project } = files.deployment;
    // In a project that renders on the server, the script is the app.
    const isAppFallback = isApp === true || !project?.isSinglePage;
    const doubt = { ...unknown('may be answered by the Worker', CHECK_ONLINE, at), isAppFallback };
    return {
      ...rules,
      detectedBy: hasAssets === true || isUnreadable(wrangler) ? 'config' : undefined,
      unreadable: isUnreadable(wrangler) ? wrangler : rules.unreadable,
      functions: at && script && runsScriptFirst && !project ? [functionAt('*', at)] : [],
      files: staticFiles({ host: name, redirects: HTML_HANDLING[htmlHandling], status: 307 }),
      afterFiles: () => (script !== undefined || isApp ? doubt : undefined),
    };
  },
};

/** A rule applies whether or not there is a file, and a final slash counts. */
async function readRules(files: HostFiles, name: string): Promise<Omit<HostCandidate, 'files'>> {
  const [redirects, headers] = [await files.deployed('_redirects'), await files.deployed('_headers')];
  const find = ruleFinder(withinLimits(parseRedirects(ifReadable(redirects)).flatMap(toRule)));
  return {
    name,
    detectedBy: (redirects ?? headers) && 'shared file',
    unreadable: [redirects, headers].find(isUnreadable),
    beforeFiles(url) {
      const [match] = find(url);
      return match && answerByRule(match, url, name);
    },
    noindexRule: noindexFinder(robotsHeaderRules(parseHeaders(ifReadable(headers)))),
  };
}

/** A `_worker.js` takes every request, in place of the files in `functions/`. */
async function pagesFunctions(files: HostFiles): Promise<HostRule[]> {
  const folder = await files.folderWith('_worker.js');
  if (folder) return [functionAt('*', { uri: join(folder, '_worker.js'), line: 0 })];
  const scripts = [...(await files.scriptsIn('functions'))];
  return scripts.flatMap(([name, { uri, text }]) => (PAGES_HANDLER.test(text) ? functionInFile(name, uri) : []));
}

interface WranglerConfig {
  /** The folder that is deployed, relative to this config file. */
  readonly outputFolder: string | undefined;
  readonly hasAssets: boolean;
  readonly htmlHandling: string | undefined;
  /** The Worker's own code, which gets each request that has no file. */
  readonly script: string | undefined;
  readonly runsScriptFirst: boolean;
  /** A request that has no file gets the home page. */
  readonly isApp: boolean;
  readonly at: LineInFile;
}

async function parseWrangler(file: HostFile): Promise<WranglerConfig | UnreadableFile> {
  const parsed = await (file.uri.endsWith('.toml') ? parseToml(file) : parseJson(file, false));
  if (isUnreadable(parsed)) return parsed;
  const assets = field(parsed.value, 'assets');
  // Which environment is deployed is said on the command line, so any of them may be.
  const environments = [parsed.value, ...Object.values(asRecord(field(parsed.value, 'env')))];
  const valuesOf = (option: string): unknown[] =>
    environments.map((each) => field(field(each, 'assets') ?? assets, option));
  const [handling, ...otherHandlings] = new Set(valuesOf('html_handling'));
  return {
    outputFolder: asString(field(assets, 'directory')),
    hasAssets: assets !== undefined,
    htmlHandling: otherHandlings.length > 0 ? 'none' : asString(handling),
    script: environments.flatMap((each) => asString(field(each, 'main')) ?? [])[0],
    runsScriptFirst: valuesOf('run_worker_first').includes(true),
    isApp: valuesOf('not_found_handling').includes('single-page-application'),
    at: { uri: file.uri, line: 0 },
  };
}

function toRule({ from, to, status = 302, isForced, needsQuery, conditions, at }: RedirectLine): RedirectRule[] {
  const isNetlifyOnly =
    isForced || needsQuery || conditions.length > 0 || !STATUSES.has(status) || !from.startsWith('/');
  // Cloudflare drops `/* /index.html`, which would loop.
  const loops = from.endsWith('/*') && /^\/(?:.*\/)?index(?:\.html)?$/.test(to);
  const pattern = isNetlifyOnly || loops ? undefined : splatPattern(from);
  return pattern ? [{ pattern, to, status, at }] : [];
}

/** From the first rule with a wildcard, all count as dynamic. Those past the limits are not relied on. */
function withinLimits(rules: readonly RedirectRule[]): RedirectRule[] {
  const firstDynamic = rules.findIndex(({ pattern }) => pattern.glob.includes('*'));
  return rules.map((rule, index) => {
    const isDynamic = firstDynamic >= 0 && index >= firstDynamic;
    const fits = isDynamic ? index - firstDynamic < MAX_DYNAMIC_RULES : index < MAX_STATIC_RULES;
    return fits ? rule : { ...rule, pattern: uncertain(rule.pattern) };
  });
}
