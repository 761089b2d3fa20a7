/**
 * From a command's options and settings to its way onto the network. Every secret passes through here:
 * a password goes to the origin that it was written with, and the user's headers to one origin for the whole command.
 */
import { UserError } from '../../../base/errors';
import { someOf } from '../../../base/words';
import { parseAddress, type TypedAddress } from '../../http/address';
import { HttpClient, type Credentials } from '../../http/client';
import { LiveSite } from '../../http/live-site';
import { folderAt, ServedAt } from '../../http/served-at';
import { readOptionsOf } from '../../pages/page';
import { isPrivate } from '../../rules/values/origins';
import type { Settings } from '../../settings/settings';
import { possibleOrigins } from '../../site/locate/listed-urls';
import { baseOf } from '../../site/paths';
import { parseUrl, type Url } from '../../sitemap/url';
import type { Http } from '../../workspace/http';
import type { CommandContext, Project } from '../context';
import { FLAG, readOptions, TEXT, TEXTS } from '../settings';

export interface Destination {
  /** The origins that the user chose, which alone may be private. */
  readonly origins?: Iterable<string>;
  /** The site's public address, which `servedAt` stands in for. */
  readonly address: Url | undefined;
  /** The address that the user typed, if any. */
  readonly typed?: TypedAddress | undefined;
  /** In place of the `servedAt` setting. */
  readonly servedAt?: Url | undefined;
  /** Where a crawl starts, if that is below `address`. */
  readonly folder?: string | undefined;
}

interface RequestFlags {
  readonly header: readonly string[];
  readonly userAgent: string;
  readonly ignoreRobots: boolean;
}

const HEADER = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:(.*)$/s;
/** These belong to the connection, and not to the request. */
const RESERVED_HEADERS = /^(?:connection|keep-alive|upgrade|expect|te|transfer-encoding|content-length)$/;
const MAX_HEADERS_LENGTH = 65_536;

/** The origin that gets the `header` option, by the options of the command that has it. */
const headerOrigins = new WeakMap<Project['options'], string>();

/** Requests nothing yet. */
export function openLiveSite(context: CommandContext, settings: Settings, destination: Destination): LiveSite {
  const { origins = [], typed, address } = destination;
  const flags = readOptions<RequestFlags>(context, { header: TEXTS, userAgent: TEXT, ignoreRobots: FLAG });
  const configured = destination.servedAt ? undefined : servedAtOf(settings);
  const served = destination.servedAt ?? (typed?.standsFor ? parseUrl(typed.url.origin) : configured?.url);
  const headers = parseHeaders(flags.header ?? [], context);
  const headerOrigin = settleHeaderOrigin(context, [served ?? typed?.url ?? address]);
  const credentials = [typed, configured].flatMap((each): Credentials[] =>
    each?.authorization ? [{ origin: each.url.origin, headers: { authorization: each.authorization } }] : [],
  );
  const client = new HttpClient(httpOf(context), context.task.signal, {
    namedOrigins: [...origins, ...[served, typed?.url].flatMap((url) => url?.origin ?? [])],
    servedAt: served && address && new ServedAt(address, served),
    credentials: headerOrigin ? [...credentials, { origin: headerOrigin, headers }] : credentials,
    userAgent: flags.userAgent && headerValue(flags.userAgent, context.nameOption('userAgent')),
    concurrency: settings.concurrency,
  });
  return new LiveSite(client, {
    ignoreRobots: flags.ignoreRobots,
    ...readOptionsOf(settings),
    folder: destination.folder ?? (address && folderAt(address)),
  });
}

/**
 * The one origin that gets the user's headers. The first call of a command settles it, so a command that has several
 * sites calls this with them all before it requests any.
 */
export function settleHeaderOrigin(
  { options, nameOption }: Project,
  sites: readonly (Url | undefined)[],
): string | undefined {
  if (!Array.isArray(options.header) || options.header.length === 0) return undefined;
  const settled = headerOrigins.get(options);
  if (settled) return settled;
  const origins = [...new Set(sites.flatMap((url) => url?.origin ?? []))];
  if (origins.length > 1) {
    const cause = `${nameOption('header')} goes to one site, and this command is about ${someOf(origins)}`;
    throw new UserError(`${cause}. Run it for each site by itself.`);
  }
  if (origins[0]) headerOrigins.set(options, origins[0]);
  return origins[0];
}

/**
 * The address of the site that lists these URLs: `baseUrl` if any is under its origin, or else the one origin that they
 * settle. Where they leave a doubt there is none, and the options that need one are refused.
 */
export function siteAddressOf(urls: readonly Url[], settings: Settings, project: Project): Url | undefined {
  const base = baseOf(settings);
  const origins = new Set(urls.map(({ origin }) => origin));
  if (base && origins.has(base.origin)) return base;
  // `servedAt` stands in for a public address, which a stray `localhost` is not.
  const publicOnes = settings.servedAt ? [...origins].filter((origin) => !isPrivate(origin)) : [];
  const [only, rival] = publicOnes.length === 1 ? publicOnes : possibleOrigins(urls);
  if (rival === undefined) return only === undefined ? undefined : folderOnServer(only, urls, settings);
  const { nameOption, options } = project;
  const need =
    (settings.servedAt && `${nameOption('servedAt')} stands in for`) ||
    (Boolean(options.header) && `${nameOption('header')} goes to`) ||
    (Boolean(options.crawl) && `${nameOption('crawl')} covers`);
  if (!need) return undefined;
  throw new UserError(
    `The URLs are on ${someOf([...origins])}, and ${need} the site’s own address alone.`,
    'baseUrl',
    only,
  );
}

/** The path of `servedAt` is the site's public one too, if all of the site's URLs have it. */
function folderOnServer(origin: string, urls: readonly Url[], settings: Settings): Url | undefined {
  const served = servedAtOf(settings)?.url;
  const folder = served && folderAt({ ...served, origin });
  const holdsAll = folder && urls.every((url) => url.origin !== origin || `${url.href}/`.startsWith(folder));
  return parseUrl(holdsAll ? folder : origin);
}

export function httpOf({ workspace: { http } }: Project): Http {
  if (!http)
    throw new UserError('Using the network needs a trusted workspace, and cannot be done in a browser.', 'trust');
  return http;
}

export function servedAtOf({ servedAt }: Settings): TypedAddress | undefined {
  return servedAt ? parseAddress(servedAt) : undefined;
}

/** No message repeats a line, as it may hold a secret. */
function parseHeaders(lines: readonly string[], { nameOption }: Project): Record<string, string> {
  const option = nameOption('header');
  if (lines.join('').length > MAX_HEADERS_LENGTH) {
    throw new UserError(`${option} takes at most ${MAX_HEADERS_LENGTH / 1024} KB in all.`);
  }
  const headers = new Map<string, string>();
  for (const line of lines) {
    const [, written, value = ''] = HEADER.exec(line) ?? [];
    const name = written?.toLowerCase();
    if (!name) throw new UserError(`${option} must be written as "Name: value".`);
    if (RESERVED_HEADERS.test(name)) throw new UserError(`${option} cannot set ${name}.`);
    const values = [headers.get(name) ?? [], headerValue(value, option)].flat();
    headers.set(name, values.join(name === 'cookie' ? '; ' : ', '));
  }
  return Object.fromEntries(headers);
}

/** A header's value as it is sent: one character for each of its UTF-8 bytes. */
function headerValue(text: string, option: string): string {
  const value = text.trim();
  if (/(?!\t)\p{Cc}/u.test(value)) throw new UserError(`${option} cannot hold a line break or a control character.`);
  return Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join('');
}
