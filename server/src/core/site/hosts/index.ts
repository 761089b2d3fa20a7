/** Finds out which host serves a site. Where the signs disagree or cannot be read, nothing is assumed. */
import { basename } from '../../../base/uri';
import { isPermanentStatus } from '../../pages/redirects';
import type { Settings } from '../../settings/settings';
import { runHandlers, unknown, type Host, type Handler, type Resolution } from '../resolution';
import type { SiteCache } from '../site-cache';
import { APACHE } from './apache';
import { CLOUDFLARE_PAGES, CLOUDFLARE_WORKERS } from './cloudflare';
import { FIREBASE } from './firebase';
import { functionsHandler } from './functions';
import { GITHUB_PAGES } from './github-pages';
import {
  HostFiles,
  DETECTED_BY,
  type Deployment,
  type HostReader,
  type HostCandidate,
  type UnreadableFile,
} from './host-files';
import { NETLIFY } from './netlify';
import { unknownByRule } from './rules';
import { staticFiles } from './static-files';
import { VERCEL } from './vercel';

const HOST_READERS: readonly HostReader[] = [
  NETLIFY,
  VERCEL,
  CLOUDFLARE_PAGES,
  CLOUDFLARE_WORKERS,
  FIREBASE,
  APACHE,
  GITHUB_PAGES,
];

/** A host of which nothing is known gets the benefit of the doubt: it serves a page in every spelling. */
const ANY_HOST: Host = { name: 'the host', files: staticFiles() };

interface FoundHost extends Host {
  /** Its config file was found. */
  readonly hasConfig: boolean;
}

export function findHost(cache: SiteCache, deployment: Deployment, setting: Settings['hosting']): Promise<Host> {
  const key = ['host', deployment.root, deployment.base.href, deployment.project?.folder, setting];
  return cache.untilFilesChange(key, async () => {
    const [files, outerFiles] = [new HostFiles(cache, deployment), new HostFiles(cache, deployment, 'repository')];
    let host = await readHost(files, setting);
    if (!host.hasConfig && (await outerFiles.folders()).length > (await files.folders()).length) {
      const outer = await readHost(outerFiles, setting);
      if (outer.hasConfig) host = setting === 'auto' ? withDoubtsOf(outer, host, deployment) : outer;
    }
    return cache.keep(key.join('\n'), [...files.contents, ...outerFiles.contents], () => host);
  });
}

/** A config file above the site's package may be meant for another. So it only makes unknown a URL that has no page. */
function withDoubtsOf(outer: Host, own: FoundHost, { project }: Deployment): FoundHost {
  const doubts = [outer.functions, outer.beforeFiles, outer.afterFiles].map((handler): Handler => (url, folder) => {
    const found = handler?.(url, folder);
    if (found?.kind === 'redirect') return found.at && !found.isRespelling ? unknownByRule(found.at) : undefined;
    return found?.kind === 'unknown' ? found : undefined;
  });
  const handlers = own.afterFiles ? [...doubts, own.afterFiles] : doubts;
  return { ...own, afterFiles: (url, folder) => runHandlers(handlers, url, folder, project !== undefined) };
}

async function readHost(files: HostFiles, setting: Settings['hosting']): Promise<FoundHost> {
  const { origin } = files.deployment.base;
  const named = HOST_READERS.find(({ id, domains }) =>
    setting === 'auto' ? domains?.some((domain) => origin.endsWith(`.${domain}`)) : id === setting,
  );
  const read: HostCandidate[] = [];
  for (const reader of named ? [named] : setting === 'auto' ? HOST_READERS : []) read.push(await reader.read(files));
  const surest = DETECTED_BY.find((detectedBy) => read.some((host) => host.detectedBy === detectedBy));
  const hosts: Omit<Host, 'functions'>[] = read.filter(({ detectedBy }) => named ?? (surest && detectedBy === surest));
  // A function is a fact even where nothing else shows its host.
  const functions = functionsHandler(read.flatMap((host) => host.functions ?? []));
  const unreadable = hosts.find((host) => host.unreadable)?.unreadable;
  const hasConfig = surest === 'config';
  if (!unreadable) return { ...(hosts.length > 0 ? hosts.reduce(eitherHost) : ANY_HOST), functions, hasConfig };
  const doubt = unknown(`may be served by a rule in ${basename(unreadable.uri)}`, 'Correct that file.', unreadable);
  return { ...ANY_HOST, afterFiles: () => doubt, unreadable, hasConfig };
}

/** For a site whose files fit two hosts: only what both would do. Neither's spelling of a page is assumed. */
function eitherHost(one: Host, other: Host): Host {
  const both =
    (handlersOf: (host: Host) => (Handler | undefined)[]): Handler =>
    (url, folder) => {
      const [a, b] = [one, other].map((host) =>
        runHandlers(
          handlersOf(host).filter((handler) => handler !== undefined),
          url,
          folder,
        ),
      );
      return a && b ? agreed(a, b) : (a ?? b) && answerOfOneHost(a ?? b);
    };
  const beforeFiles = both((host) => [host.beforeFiles]);
  return {
    ...ANY_HOST,
    beforeFiles(url, folder) {
      const found = beforeFiles(url, folder);
      // One may apply a rule before the files and the other after them, which is the same where there is no file.
      return found?.kind === 'unknown' && !ANY_HOST.files(url, folder) ? undefined : found;
    },
    afterFiles: both((host) => [host.beforeFiles, host.afterFiles]),
    noindexRule: (url) => other.noindexRule?.(url) && one.noindexRule?.(url),
  };
}

function agreed(a: Resolution, b: Resolution): Resolution | undefined {
  if (a.kind === 'missing' && b.kind === 'missing') return a;
  if (a.kind !== 'redirect' || b.kind !== 'redirect' || a.target.href !== b.target.href)
    return answerOfOneHost(a.kind === 'unknown' && a.isAppFallback ? b : a);
  return isPermanentStatus(a.status) === isPermanentStatus(b.status) ? a : { ...a, status: undefined };
}

/** The answer of one host, where the other would not give it. A 404 by a rule is what no rule would give too. */
function answerOfOneHost(found: Resolution | undefined): Resolution | undefined {
  if (found?.kind === 'missing') return undefined;
  return found?.kind === 'unknown' ? found : ONE_OF_TWO_HOSTS;
}

const ONE_OF_TWO_HOSTS = unknown(
  'may be caught by a rule, as the site’s files fit two hosts',
  'Set "hosting" to the one that serves it.',
);

export function unreadableRulesWarning({ uri, reason }: UnreadableFile): string {
  return `${basename(uri)} ${reason}, so the host’s rules are not known and no URL counts as missing. Correct it, or set "hosting" to "other".`;
}
