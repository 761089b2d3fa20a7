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

export function findHost(cache: SiteCache, deployment: Deployment, setting: Settings['hosting']): Promise<Host> {
  const key = ['host', deployment.root, deployment.base.href, deployment.project?.folder, setting];
  return cache.untilFilesChange(key, async () => {
    const [files, outerFiles] = [new HostFiles(cache, deployment), new HostFiles(cache, deployment, 'repository')];
    const host = await readHost(files, outerFiles, setting);
    return cache.keep(key.join('\n'), [...files.contents, ...outerFiles.contents], () => host);
  });
}

async function readHost(files: HostFiles, outerFiles: HostFiles, setting: Settings['hosting']): Promise<Host> {
  const { origin } = files.deployment.base;
  const named = HOST_READERS.find(({ id, domains }) =>
    setting === 'auto' ? domains?.some((domain) => origin.endsWith(`.${domain}`)) : id === setting,
  );
  const readAll = async (from: HostFiles): Promise<HostCandidate[]> => {
    const all: HostCandidate[] = [];
    for (const reader of named ? [named] : setting === 'auto' ? HOST_READERS : []) all.push(await reader.read(from));
    return all;
  };
  const read = await readAll(files);
  const surest = DETECTED_BY.find((detectedBy) => read.some((host) => host.detectedBy === detectedBy));
  const own = read.filter(({ detectedBy }) => named ?? (surest && detectedBy === surest));
  // A config file above the site's package may be meant for another package, so it is one more host that fits.
  const mayHaveOuter = surest !== 'config' && (await outerFiles.folders()).length > (await files.folders()).length;
  const outer = mayHaveOuter ? (await readAll(outerFiles)).filter(({ detectedBy }) => detectedBy === 'config') : [];
  const hosts: Omit<Host, 'functions'>[] =
    named && outer.length > 0 ? outer : [...(own.length > 0 ? own : [ANY_HOST]), ...outer];
  // A function is a fact even where nothing else shows its host.
  const functions = functionsHandler([...read, ...outer].flatMap((host) => host.functions ?? []));
  const unreadable = hosts.find((host) => host.unreadable)?.unreadable;
  if (!unreadable) return { ...hosts.reduce(eitherHost), functions };
  const doubt = unknown(`may be served by a rule in ${basename(unreadable.uri)}`, 'Correct that file.', unreadable);
  return { ...ANY_HOST, afterFiles: () => doubt, unreadable };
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
