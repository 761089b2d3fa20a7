/** Apache, as the site's `.htaccess` files set it up. What they do in a way that is not read here is unknown. */

import { decodeName } from '../../../base/uri';
import { robotsHeaderForGoogle, saysNoindex } from '../../pages/directives';
import { encodeName } from '../../sitemap/encode-url';
import type { Url } from '../../sitemap/url';
import type { Handler, LineInFile, Resolution } from '../resolution';
import { compileExpression, literalStart, namesPage } from './expressions';
import { isUnreadable, type HostReader } from './host-files';
import { aliasRedirects, parseHtaccess, type AliasRedirect, type Directive } from './htaccess';
import { rewriterOf, type Rewriter } from './mod-rewrite';
import { anyUrlFitting, unknownByRule, redirectByRule, missingByRule, ruleFinder, type HostRule } from './rules';
import { queryOf, staticFiles } from './static-files';

const NAME = 'Apache';
/** `/a` is taken to get `a.html`, as the server's own config may turn on `MultiViews`. */
const FILES = staticFiles({ host: NAME, redirects: { '/b': '/b/' }, status: 301 });
const FILES_IN_ANY_SPELLING = staticFiles();

/** One `.htaccess`, which speaks for its folder and all below it. */
interface FolderConfig {
  /** The URL path of the folder, with a final slash. */
  readonly path: string;
  readonly hasRules: boolean;
  /** The directives on index files, listings, fallbacks and the `X-Robots-Tag` header. */
  readonly settings: readonly Directive[];
  readonly rewrite: Rewriter | undefined;
  readonly redirect: (url: Url) => Resolution | undefined;
}

export const APACHE: HostReader = {
  id: 'apache',
  async read(files) {
    const found = await files.inEveryFolder('.htaccess');
    const configs = found.flatMap(({ file, path }) => (isUnreadable(file) ? [] : configOf(parseHtaccess(file), path)));
    /** The `.htaccess` files that apply to a URL, the nearest first. */
    const configsFor = (url: Url): FolderConfig[] => configs.filter(({ path }) => url.path.startsWith(path)).reverse();
    const setting = (url: Url, isWanted: (directive: Directive) => boolean): Directive | undefined =>
      configsFor(url).flatMap(({ settings }) => settings.findLast(isWanted) ?? [])[0];

    const beforeFiles: Handler = (url, folder) => {
      const applicable = configsFor(url);
      const rewritten = applicable.find(({ rewrite }) => rewrite)?.rewrite?.(url, folder);
      if (rewritten && !rewritten.isInternal) return rewritten.answer;
      return applicable.flatMap(({ redirect }) => redirect(url) ?? [])[0] ?? rewritten?.answer;
    };
    const afterFiles: Handler = (url, folder) => {
      const index = setting(url, ({ name }) => name === 'directoryindex');
      const inFolder = folder.nameOf(url)?.replace(/(?<=[^/])$/, '/') ?? '';
      if (index?.words.some((file) => folder.has(inFolder + file))) return unknownByRule(index.at);
      const listing = setting(url, isListingOption);
      if (listing && turnsListingOn(listing) && folder.folders.has(inFolder.slice(0, -1)))
        return unknownByRule(listing.at);
      const fallback = setting(url, isFallback);
      const page = fallback?.words.at(-1);
      return fallback && page !== 'disabled' ? unknownByRule(fallback.at, page) : undefined;
    };
    const noindexRule = (url: Url): LineInFile | undefined => {
      const header = setting(url, isRobotsHeader);
      const [action = '', , ...value] = header?.words.filter((word) => word.toLowerCase() !== 'always') ?? [];
      // A word after the value is a condition.
      const isAlwaysSent =
        header?.isConditional === false && /^(?:set|add|append|merge)$/i.test(action) && value.length === 1;
      return isAlwaysSent && saysNoindex(robotsHeaderForGoogle(value)) ? header.at : undefined;
    };
    const unreadable = found.map(({ file }) => file).find(isUnreadable);
    return {
      name: NAME,
      // Site templates come with an `.htaccess`, wherever the site is then deployed.
      detectedBy: unreadable || configs.some(({ hasRules }) => hasRules) ? 'leftover' : undefined,
      unreadable,
      beforeFiles,
      files(url, folder) {
        const addsSlash = setting(url, ({ name }) => name === 'directoryslash')?.words[0]?.toLowerCase() !== 'off';
        return (addsSlash ? FILES : FILES_IN_ANY_SPELLING)(url, folder);
      },
      afterFiles,
      noindexRule,
    };
  },
};

function configOf(directives: readonly Directive[], path: string): FolderConfig {
  const [rewrite, redirects] = [rewriterOf(directives, path), aliasRedirects(directives)];
  const settings = directives.filter(isSetting);
  const hasRules =
    rewrite !== undefined ||
    redirects.length > 0 ||
    settings.some((each) => !isListingOption(each) || turnsListingOn(each));
  return { path, settings, rewrite, redirect: redirectorOf(redirects), hasRules };
}

function isSetting(directive: Directive): boolean {
  return (
    directive.name.startsWith('directory') ||
    isFallback(directive) ||
    isRobotsHeader(directive) ||
    isListingOption(directive)
  );
}

/** With `Options +Indexes`, a folder that has no index file gets a list of its files. */
function isListingOption({ name, words }: Directive): boolean {
  return name === 'options' && words.some((word) => /^[+-]?indexes$/i.test(word));
}

function turnsListingOn({ words }: Directive): boolean {
  return !words.some((word) => /^-indexes$/i.test(word));
}

/** A script that is the page for errors may answer with any status. */
function isFallback({ name, words: [status, page = ''] }: Directive): boolean {
  return name === 'fallbackresource' || (name === 'errordocument' && status === '404' && /^\/.*\.php/.test(page));
}

function isRobotsHeader({ name, words }: Directive): boolean {
  return name === 'header' && words.some((word) => /^x-robots-tag:?$/i.test(word));
}

/** The first `Redirect` or `RedirectMatch` that fits a URL decides. */
function redirectorOf(redirects: readonly AliasRedirect[]): FolderConfig['redirect'] {
  const find = ruleFinder(redirects.map(compile));
  return (url) => {
    for (const { rule } of find(url)) {
      const answer = rule.answer(url);
      if (answer) return rule.isConditional ? unknownByRule(rule.at) : answer;
    }
    return undefined;
  };
}

function compile(redirect: AliasRedirect): AliasRedirect & HostRule & { answer: FolderConfig['redirect'] } {
  const { name, from, to, status, at } = redirect;
  const answer = (url: Url, target: string, isCatchAll: boolean): Resolution =>
    status >= 400
      ? missingByRule(at, status, NAME)
      : redirectByRule(at, status, target.includes('?') ? target : target + queryOf(url), url, isCatchAll);

  if (name !== 'redirectmatch') {
    return {
      ...redirect,
      pattern: anyUrlFitting(`${from.replace(/[^\w/.-].*/s, '')}*`),
      answer(url) {
        const path = decodeName(url.path);
        const rest = path.slice(from.length);
        const fits = path.startsWith(from) && (from.endsWith('/') || rest === '' || rest.startsWith('/'));
        return fits && from !== '' ? answer(url, to + encodeName(rest), false) : undefined;
      },
    };
  }
  const expression = compileExpression(from);
  return {
    ...redirect,
    pattern: anyUrlFitting(`${literalStart(from)}*`),
    answer(url) {
      const match = expression?.exec(decodeName(url.path));
      // A rule that cannot be evaluated is passed over if all that it can do is refuse the URL.
      if (!match) return expression || status >= 400 ? undefined : unknownByRule(at);
      const target = to.replace(/\$(\d)/g, (_, group: string) => encodeName(match[Number(group)] ?? ''));
      return answer(url, target, !/\$\d/.test(to) && !namesPage([from], url));
    },
  };
}
