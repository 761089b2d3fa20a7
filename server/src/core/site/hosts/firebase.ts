/** https://firebase.google.com/docs/hosting/full-config */

import picomatch from 'picomatch/posix';
import { decodeName } from '../../../base/uri';
import type { Url } from '../../sitemap/url';
import { asArray, asRecord, asString, field } from '../../text/untyped';
import type { Handler, LineInFile } from '../resolution';
import { parseJson } from './config-syntax';
import { compileExpression, literalStart } from './expressions';
import {
  ifReadable,
  isUnreadable,
  type HostFile,
  type HostFiles,
  type HostReader,
  type UnreadableFile,
} from './host-files';
import { pathPattern, type PathToRegexp } from './path-pattern';
import {
  answerByRule,
  anyUrlFitting,
  unknownByRule,
  noindexFinder,
  rewriteRule,
  robotsHeaderRule,
  ruleFinder,
  uncertain,
  type HostRule,
  type RedirectRule,
  type RobotsHeaderRule,
  type UrlPattern,
} from './rules';
import { staticFiles, withOtherEnding, type SpellingTable } from './static-files';

const NAME = 'Firebase';
const IN_ANY_SPELLING = staticFiles();

/** In Firebase's order: redirects, files, rewrites. */
export const FIREBASE: HostReader = {
  id: 'firebase',
  domains: ['web.app', 'firebaseapp.com'],
  async read(files) {
    const json = await files.config('firebase.json', (file) => parseFirebaseJson(file, files));
    const config = ifReadable(json);
    const [findRedirect, findRewrite] = [ruleFinder(config?.redirects ?? []), ruleFinder(config?.rewrites ?? [])];
    const spelt = config?.outputFolder && config.isSpeltOneWay ? staticFiles(spellingsOf(config)) : IN_ANY_SPELLING;
    const afterFiles: Handler = (url) => {
      const [rewrite] = findRewrite(url);
      return rewrite ? answerByRule(rewrite, url, NAME) : config?.i18n && unknownByRule(config.i18n);
    };
    return {
      name: NAME,
      detectedBy: config?.outputFolder || isUnreadable(json) ? 'config' : undefined,
      unreadable: isUnreadable(json) ? json : undefined,
      beforeFiles(url) {
        const [redirect] = findRedirect(url);
        return redirect && answerByRule(redirect, url, NAME);
      },
      files(url, folder) {
        const found = spelt(url, folder);
        // A rewrite may give a page the spelling that the options do not.
        return found?.kind === 'missing' && afterFiles(url, folder) ? IN_ANY_SPELLING(url, folder) : found;
      },
      afterFiles,
      noindexRule: noindexFinder(config?.headers ?? []),
    };
  },
};

function spellingsOf({ cleanUrls, trailingSlash }: FirebaseConfig): SpellingTable {
  const folders = trailingSlash === false ? ({ '/b/': '/b' } as const) : ({ '/b': '/b/' } as const);
  if (!cleanUrls)
    return { host: NAME, status: 301, redirects: folders, notFound: { '/a': '/a.html', '/a/': '/a.html' } };
  const pages = trailingSlash
    ? ({ '/a': '/a/', '/a.html': '/a/' } as const)
    : ({ '/a/': '/a', '/a.html': '/a' } as const);
  const index = trailingSlash === false ? '/b' : '/b/';
  return { host: NAME, status: 301, redirects: { ...folders, ...pages, '/b/index.html': index } };
}

interface FirebaseConfig {
  /** The folder that is deployed, relative to this config file. A project that uses Firebase for other things has none. */
  readonly outputFolder: string | undefined;
  readonly isSpeltOneWay: boolean;
  /** Where it says that a URL may get a file from a language's folder. */
  readonly i18n: LineInFile | undefined;
  readonly cleanUrls: boolean;
  readonly trailingSlash: boolean | undefined;
  readonly redirects: readonly RedirectRule[];
  readonly rewrites: readonly RedirectRule[];
  readonly headers: readonly RobotsHeaderRule[];
}

/** `hosting` is one site, or a list. Several may deploy one folder, such as for staging: only what all of them say is sure. */
async function parseFirebaseJson(file: HostFile, files: HostFiles): Promise<FirebaseConfig | UnreadableFile> {
  const [json, library] = await Promise.all([parseJson(file, false), import('path-to-regexp')]);
  if (isUnreadable(json)) return json;
  const hosting = field(json.value, 'hosting');
  const sites = [hosting].flat().flatMap((each, index) => {
    const options = asRecord(each);
    const path = Array.isArray(hosting) ? ['hosting', index] : ['hosting'];
    // With `source`, Firebase builds that project itself.
    const folder = asString(options.public ?? options.source);
    return folder !== undefined && files.isDeployedAs(file, folder) ? { options, path, folder } : [];
  });
  const site = sites[0]?.options ?? {};
  const isInAll = (name: string, rule: unknown): boolean =>
    sites.length === 1 ||
    sites.every(({ options }) => asArray(options[name]).some((each) => JSON.stringify(each) === JSON.stringify(rule)));
  const rules = (name: string): (HostRule & { values: Readonly<Record<string, unknown>> })[] =>
    sites.flatMap(({ options, path }) =>
      asArray(options[name]).map((rule, position) => {
        const pattern = patternOf(asRecord(rule), library);
        const at = json.placeOf(...path, name, position);
        return { pattern: isInAll(name, rule) ? pattern : uncertain(pattern), at, values: asRecord(rule) };
      }),
    );
  const translated = sites.find(({ options }) => options.i18n);
  return {
    outputFolder: sites[0]?.folder,
    isSpeltOneWay: sites.every(
      ({ options }) =>
        options.public && options.cleanUrls === site.cleanUrls && options.trailingSlash === site.trailingSlash,
    ),
    i18n: translated && json.placeOf(...translated.path, 'i18n'),
    cleanUrls: site.cleanUrls === true,
    trailingSlash: typeof site.trailingSlash === 'boolean' ? site.trailingSlash : undefined,
    redirects: rules('redirects').flatMap(({ values: { destination: to, type }, ...rule }) =>
      typeof to === 'string' ? { ...rule, to, status: Number(type) || 301 } : [],
    ),
    rewrites: rules('rewrites').map(({ values, ...rule }) => rewriteRule(rule, values.destination)),
    headers: rules('headers').flatMap(({ values, ...rule }) => robotsHeaderRule(rule, values.headers)),
  };
}

/** A rule has a regular expression, or a `source` that is a glob or has `:name` for the parts that it captures. */
function patternOf(rule: Readonly<Record<string, unknown>>, library: PathToRegexp): UrlPattern {
  if (typeof rule.regex === 'string') return expressionPattern(rule.regex);
  const source = (asString(rule.source ?? rule.glob) ?? '**').replace(/^(!?)\/?/, '$1/');
  const start = source.startsWith('!') ? '' : source.replace(/\/?[^\w/.-].*/s, '');
  let isMatch: ((path: string) => boolean) | undefined;
  const globPattern: UrlPattern = {
    glob: start === source ? start : `${start}*`,
    match: (url) => ((isMatch ??= picomatch(source, { dot: true }))(decodeName(url.path)) ? {} : undefined),
  };
  const { glob, match } = source.includes('/:')
    ? (pathPattern(source, library) ?? anyUrlFitting(`${start}*`))
    : globPattern;
  // The docs do not say whether a final slash counts.
  return { glob, match: (url: Url) => match(url) ?? (match(withOtherEnding(url)) && 'maybe') };
}

/** The docs' expressions are written for the whole path, and do not say what a match of only a part of it does. */
function expressionPattern(source: string): UrlPattern {
  const expression = compileExpression(source);
  return {
    glob: `${literalStart(source)}*`,
    match({ path }) {
      const found = expression?.exec(path);
      if (found === null) return undefined;
      return found?.[0] === path ? { ...Object.fromEntries(found.entries()), ...found.groups } : 'maybe';
    },
  };
}
