/** What is going to be sent to IndexNow. Planning it writes nothing and requests nothing. */
import { ignoringUserError, UserError } from '../../../base/errors';
import { basename, dirname, join, pathOf, type Uri } from '../../../base/uri';
import { isW3cDate, w3cInstant } from '../../../base/w3c-date';
import { count, list, quote } from '../../../base/words';
import { withoutSignIn } from '../../http/address';
import type { Change, Diff } from '../../features/compare/diff';
import type { ListedUrl } from '../../features/compare/model';
import { toW3c } from '../../sitemap/dates/forms';
import { parseUrl, type Url } from '../../sitemap/url';
import { itemsOf } from '../../text/lazy-list';
import { readBeginning } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import { resolveOption, type CommandContext } from '../context';
import { diffSources } from '../diff/diff';
import { httpOf } from '../online/open-site';
import type { Plan } from '../plan';
import { readOptions, TEXT } from '../settings';
import { refuseStrayWrites } from '../stray-writes';
import { deploymentOf } from './deployment';
import { confirmKeyIsServed, describeSubmission, sendBatches } from './index-now';

/** The plan creates the key file, unless that is there. Once it is applied, `confirmKey` and then `send` do the rest. */
export interface SubmitPlan extends Plan {
  readonly urls: readonly string[];
  /** A sentence on what is not sent and why, or nothing. */
  readonly leftOut: string;
  /** "12 URLs of shop.test to https://…, in 1 batch". */
  readonly description: string;
  confirmKey(): Promise<void>;
  /** Yields a line for each batch. */
  send(): AsyncIterable<string>;
}

interface SubmitOptions {
  /** A W3C date. Only URLs with a `lastmod` from then on are sent. */
  readonly since: string;
  /** The sitemap as it was before, in any form that a comparison takes. Only what differs from it is sent. */
  readonly previous: string;
  readonly key: string;
  /** From a flag or the user's own settings, and never from the workspace. */
  readonly endpoint: string;
  readonly root: string;
}

const DEFAULT_ENDPOINT = 'https://api.indexnow.org/indexnow';
const KEY = /^[A-Za-z0-9-]{8,128}$/;
const KEY_FILE_LENGTH = 1024;

/** `changes` are those of a comparison that has been made already, and stand in for the option `previous`. */
export async function planSubmit(uri: Uri, context: CommandContext, changes?: Diff): Promise<SubmitPlan> {
  const { workspace, task } = context;
  const http = httpOf(context);
  const options = readOptions<SubmitOptions>(context, {
    since: TEXT,
    previous: TEXT,
    key: TEXT,
    endpoint: TEXT,
    root: TEXT,
  });
  const endpoint = urlFrom(options.endpoint ?? DEFAULT_ENDPOINT, 'The endpoint');
  if (options.since !== undefined && !isW3cDate(options.since)) {
    throw new UserError(`${quote(options.since)} is not a W3C date. Write it like 2025-06-15.`);
  }
  if (options.since !== undefined && options.previous !== undefined) {
    throw new UserError(
      `${context.nameOption('since')} and ${context.nameOption('previous')} each choose the URLs. Give one.`,
    );
  }
  if (options.key !== undefined && !KEY.test(options.key)) {
    throw new UserError(`${quote(options.key)} is not an IndexNow key, which is 8 to 128 letters, digits and hyphens.`);
  }
  const { site, base, files, absent } = await deploymentOf(uri, context);
  if (absent) {
    throw new UserError(`${pathOf(uri)} lists ${quote(absent)}, which is not on disk, so its URLs cannot be sent.`);
  }

  const key = options.key ?? (await findKey(workspace, site.root)) ?? crypto.randomUUID().replaceAll('-', '');
  const keyUri = join(site.root, `${key}.txt`);
  const stat = await workspace.stat(keyUri);
  if (stat && !(await holdsOwnName(workspace, keyUri))) {
    throw new UserError(`${pathOf(keyUri)} holds something other than the key. Choose another key.`);
  }
  const writes = stat ? [] : [{ uri: keyUri, content: () => [key], entryCount: undefined }];
  const plan = { writes, removals: [], seen: new Map([[keyUri, stat]]) };
  await refuseStrayWrites(plan, [dirname(uri), resolveOption(options.root, dirname(uri), context)], context);

  const diff = changes ?? (options.previous && (await diffSources([options.previous, uri], dirname(uri), context)));
  const entries = diff ? changedIn(diff) : files.flatMap((file) => (file.kind === 'index' ? [] : file.entries));
  const { urls, leftOut } = select(entries, base.href, options.since, workspace.now());
  const keyLocation = urlFrom(`${base.href}${key}.txt`, 'The key’s location');
  const submission = { endpoint, key, keyLocation, keyUri, urls };
  return {
    ...plan,
    urls,
    leftOut,
    description: describeSubmission(submission),
    confirmKey: () => confirmKeyIsServed(submission, http, task),
    send: () => sendBatches(submission, http, task),
  };
}

/** An engine that is told of a removed URL requests it, and so learns that it has moved or gone. */
function* changedIn({ changes: { added, redated }, removed }: Diff): Generator<ListedUrl> {
  for (const changes of [added, redated, removed]) for (const { url } of itemsOf<Change>(changes)) yield { loc: url };
}

/** A key vouches only for the URLs at or below its own folder. */
function select(
  entries: Iterable<{ readonly loc?: string | undefined; readonly lastmod?: string | undefined }>,
  base: string,
  since: string | undefined,
  now: number,
): Pick<SubmitPlan, 'urls' | 'leftOut'> {
  const from = since === undefined ? undefined : w3cInstant(since);
  const urls = new Set<string>();
  let [outside, undated, older, unreadable] = [0, 0, 0, 0];
  for (const { loc = '', lastmod = '' } of entries) {
    const url = parseUrl(loc);
    const modified = from === undefined ? NaN : w3cInstant(toW3c(lastmod, now) ?? '');
    if (!url) unreadable++;
    else if (!`${url.href}/`.startsWith(base)) outside++;
    else if (from === undefined || modified >= from) urls.add(url.href);
    else if (Number.isNaN(modified)) undated++;
    else older++;
  }
  const reasons = [
    [older, `unchanged since ${since ?? ''}`],
    [undated, 'with no valid lastmod'],
    [outside, `outside ${base}`],
    [unreadable, 'that cannot be read'],
  ] as const;
  const parts = reasons.flatMap(([amount, reason]) => (amount > 0 ? `${count(amount, 'URL')} ${reason}` : []));
  return { urls: [...urls], leftOut: parts.length > 0 ? `Left out: ${list(parts, 'and')}.` : '' };
}

async function findKey(workspace: Workspace, root: Uri): Promise<string | undefined> {
  for (const { name } of await workspace.list(root)) {
    const key = name.replace(/\.txt$/, '');
    if (key === name || !KEY.test(key)) continue;
    if (await ignoringUserError(() => holdsOwnName(workspace, join(root, name)))) return key;
  }
  return undefined;
}

async function holdsOwnName(workspace: Workspace, uri: Uri): Promise<boolean> {
  return (await readBeginning(workspace, uri, KEY_FILE_LENGTH)).trim() === basename(uri).replace(/\.txt$/, '');
}

function urlFrom(text: string, role: string): Url {
  const url = parseUrl(withoutSignIn(text));
  if (!url) throw new UserError(`${role}, ${quote(text)}, is not a full http(s) address.`);
  return url;
}
