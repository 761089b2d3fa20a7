import { nearest, quote } from '../../../base/words';
import { underBase } from '../../site/paths';
import type { Node, ParsedBlock } from '../../sitemap/parsed-block';
import { parseUrl } from '../../sitemap/url';
import { shownSpan } from '../../sitemap/value';
import { attributeOf } from '../../xml/nodes';
import { change, removeEntry, rewrite } from '../fixes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { hiddenCharacterNote, nameOfCharacter } from './character-names';
import { baseUrlOf, isPrivate, likelySite, moveTo, originLength, withoutFinalSlash } from './origins';
import { trailingTextIn } from './trailing-text';
import { extraTextIn, soleUrl, visiblePart, type UrlValue } from './url-shape';

type Explanation = Omit<Finding, 'at'>;

const FULL_URL = 'Write the full URL, starting with https://.';
/** What a generator prints for a site address that it was never given. */
const NO_VALUE = /^(?:None|undefined|null|nil|false)(?=$|\/)|^None(?=[a-z\d])/;
const DISK_PATH = /^(?:[a-zA-Z]:[\\/](?!\/)|\/(?:var\/www|home\/runner|opt\/build|Users)\/)/;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7})(?: |$)/;
/** One URL after a bullet, a label, a cell or a tag. */
const AMID_TEXT = /^[^/]*[\s,;>](https?:\/\/[^\s<]+)(?:<[^:]*)?$/i;
const SCHEME = /^([a-z][a-z+-]{0,20})(:\/*|;?\/\/+)(?!\d+(?:$|\/))/i;

const FILE_TYPE = /^(?:[sx]?html?|php\d?|aspx?|jsp|md|xml|gz|txt|pdf|jpe?g|png|gif|svg|webp|avif|mp4|webm|js|css)$/i;

export const urlNotAbsolute: Rule = {
  id: 'url-not-absolute',
  severity: 'error',
  about: {
    finds: 'A URL that is empty, relative, without a scheme or a host, or not `http` or `https`.',
    why:
      'Search engines do not resolve a sitemap’s URLs against anything, so the entry is lost. ' +
      'In a generated file, the cause is nearly always a site address that was never set.',
    fixes:
      'Safe: resolve a `/path` against `baseUrl`. Unsafe: resolve it against the origin of the file’s other URLs; ' +
      'add or correct the scheme.',
    source: 'https://www.sitemaps.org/protocol.html#locdef',
  },
  examples: { bad: '<url><loc>/ferns</loc></url>', good: '<url><loc>https://shop.test/ferns</loc></url>' },
  value: {
    url(value, { parsed, report }) {
      if (value.url || soleUrl(value) || extraTextIn(value)) return;
      if (parsed.root.kind === 'feed' && value.attribute && hasBase(value.node)) return;
      report({ at: shownSpan(value), ...explain(value, parsed) });
    },
  },
};

/** Atom resolves a link against `xml:base`. */
function hasBase(node: Node | undefined): boolean {
  return node !== undefined && (attributeOf(node.element, 'xml:base') !== undefined || hasBase(node.parent));
}

function explain(value: UrlValue, parsed: ParsedBlock): Explanation {
  const { from, to } = visiblePart(value.text);
  const text = value.text.slice(from, to);
  const shown = quote(text);
  const removal = (file: CheckedFile): Fix[] => (parsed.entry?.loc === value ? removeEntry(file, parsed) : []);
  if (!text) {
    const fault = value.text ? `holds only ${nameOfCharacter(value.text)}` : 'is empty';
    return { message: `The URL ${fault}. ${FULL_URL}`, unsafeFixes: removal };
  }
  if (value.syntax === 'line' && /^(?:#|\/\/\s)/.test(text)) {
    const message = `${shown} is not a URL, and a text sitemap has no comments. Remove the line.`;
    return { cause: 'comment', message, unsafeFixes: removal };
  }
  if (value.syntax === 'line' && CONFLICT_MARKER.test(text)) {
    return { message: 'This marks an unresolved merge conflict. Keep one side and remove the marker lines.' };
  }
  if (value.syntax === 'line' && !/[./]/.test(text) && !NO_VALUE.test(text)) {
    const what = /^\p{C}/u.test(text) ? `This line holds ${nameOfCharacter(text)}` : `${shown} is not a URL`;
    return {
      cause: 'words',
      message: `${what}, and a text sitemap holds only URLs. Remove the line.`,
      unsafeFixes: removal,
    };
  }
  if (/^(?:\{\{|\$\{)/.test(text)) {
    return {
      cause: 'placeholder',
      message: `${shown} starts with a placeholder that the build did not fill in. Mend the code that writes it.`,
    };
  }
  if (DISK_PATH.test(text)) {
    return { cause: 'disk', message: `${shown} is a path on a disk. Use the address on the web.` };
  }
  if (NO_VALUE.test(text)) {
    const setting = text.startsWith('None') ? 'In MkDocs, set site_url in mkdocs.yml' : 'Set the site’s URL there';
    const message = `${shown} is not a URL: the generator was given no site address. ${setting}, and build again.`;
    return { cause: 'no site address', message };
  }
  const quoted = /^["'“‘<](https?:\/\/[^"“”<>]+?)["'”’>],?$/i.exec(text)?.[1];
  if (quoted) {
    return {
      cause: 'wrapped',
      message: `${quote(quoted)} is wrapped in quotes or brackets. Remove them.`,
      unsafeFixes: () => [rewrite(value, quoted, 'preferred', 'Unwrap the URL')],
    };
  }
  const inner = AMID_TEXT.exec(text)?.[1];
  if (inner) {
    return {
      cause: 'text before',
      message: `${shown} has other text before its URL. Keep the URL alone.`,
      unsafeFixes: () => [rewrite(value, inner, 'unsafe', 'Keep the URL alone')],
    };
  }
  return explainScheme(value, text) ?? explainRelative(value, text);
}

function explainScheme(value: UrlValue, text: string): Explanation | undefined {
  const shown = quote(text);
  const addScheme =
    (rest: string) =>
    (file: CheckedFile): Fix[] => {
      const scheme = likelySite(file)?.origin.startsWith('http:') ? 'http://' : 'https://';
      return [rewrite(value, scheme + rest, 'preferred', `Add ${scheme}`)];
    };
  const bare = text.replace(/^:?\/\//, '');
  const [authority = ''] = bare.split(/[/?#]/, 1);
  const isHost = startsWithHost(bare) || (text.startsWith('//') && /^[\w-]+:\d+$|^\[/.test(authority));
  if (isHost && isPrivate(parseUrl(`http://${authority}`)?.origin ?? '')) {
    return {
      once: authority,
      message: `${shown} has no scheme and a local host: a development server wrote this file. Build it with the site’s public address.`,
      unsafeFixes: (file) => moveTo(likelySite(file), value, bare.slice(authority.length)),
    };
  }
  if (startsWithHost(bare)) {
    return {
      cause: 'no scheme',
      message: `${shown} has no scheme. Start it with https://.`,
      unsafeFixes: addScheme(bare),
    };
  }

  const [opening, typed = '', separator = ''] = SCHEME.exec(text) ?? [];
  if (!opening) return undefined;
  const rest = text.slice(opening.length);
  const scheme = /^ftps?$/i.test(typed) ? undefined : nearest(typed, ['https', 'http']);
  if (!scheme) {
    if (!separator.startsWith(':')) return undefined;
    const allowed = value.spec.allowsFtp ? 'http, https and ftp' : 'http and https';
    return {
      cause: opening,
      message: `${shown} uses ${typed}:, but only ${allowed} URLs are read. Use the address on the web.`,
    };
  }
  const corrected = `${scheme}://${rest}`;
  if (startsWithHost(rest) && parseUrl(corrected)) {
    return {
      cause: opening,
      message: `${shown} starts with ${quote(opening)}. Write ${scheme}:// there.`,
      unsafeFixes: () => [change(value, corrected, 'preferred', 'Correct the scheme')],
    };
  }
  if (separator === '://' && /^[^/?#]/.test(rest)) {
    const host = quote(corrected.slice(scheme.length + 3, originLength(corrected)));
    return {
      cause: host,
      message: `${shown} is not a URL: ${host} is not a valid host and port.${hiddenCharacterNote(rest)} Correct it.`,
    };
  }
  return {
    cause: 'no host',
    message: `${shown} has no host. Add it; in a generated file, set the site’s URL in the generator.`,
    unsafeFixes: (file) => resolve(file, value, `/${rest}`, false),
  };
}

function explainRelative(value: UrlValue, text: string): Explanation {
  const shown = quote(text);
  if (/^\/(?!\/)/.test(text)) {
    return {
      cause: 'relative',
      message: `${shown} is relative. Write the full URL, or set the site’s address in the generator (baseURL in Hugo, url in Jekyll).`,
      fixes: (file) => resolve(file, value, text, text === value.text && isPlainlyPath(text)),
    };
  }
  const path = /^\.?\/*([^\s.<{$%#][^\s<{]*)$/.exec(text)?.[1];
  return {
    cause: path ? 'relative' : 'no URL',
    message: `${shown} is ${path || text.startsWith('.') ? 'relative' : 'not a URL'}. ${FULL_URL}`,
    unsafeFixes: (file) => (path ? resolve(file, value, `/${path}`, false) : []),
  };
}

/** One path and nothing else. `/shop.test/a` is more likely a host that has lost a slash. */
function isPlainlyPath(text: string): boolean {
  return !/\s(?:\/|https?:)/.test(text) && !trailingTextIn(text) && !startsWithHost(text.slice(1));
}

/** `about.html` is a file, though it has the form of a host. */
function startsWithHost(text: string): boolean {
  const hostAndEnding = /^(?:localhost|(?:[\p{L}\d-]{1,63}\.){1,8}(\p{L}{2,24}|\d{1,3}))(?::\d+)?(?=$|[/?#])/u;
  const match = hostAndEnding.exec(text);
  const [host = '', ending = ''] = match ?? [];
  if (/^\d/.test(ending)) return /^(?:\d+\.){3}\d/.test(host);
  return match !== null && !FILE_TYPE.test(ending);
}

function resolve(file: CheckedFile, value: UrlValue, path: string, isExact: boolean): Fix[] {
  const site = likelySite(file);
  if (!site) return [];
  const { origin } = site;
  const [inSite, atOrigin] = [underBase(site, path), origin + path];
  const isSafe = isExact && inSite === atOrigin && baseUrlOf(file) !== undefined;
  const fix = change(value, inSite, isSafe ? 'safe' : 'preferred', `Resolve against ${withoutFinalSlash(site)}`);
  // Where the site is in a folder, `/a` may start at that folder or at the host.
  return inSite === atOrigin ? [fix] : [fix, change(value, atOrigin, 'unsafe', `Resolve against ${origin}`)];
}
