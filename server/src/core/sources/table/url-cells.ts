/** Turns what a cell holds into a URL. */

import { hasWebScheme } from '../../../base/address';
import { UserError } from '../../../base/errors';
import { compacted } from '../../../base/strings';
import { quote } from '../../../base/words';
import { underBase } from '../../site/paths';
import { encodeForbidden } from '../../sitemap/encode-url';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';
import { parseUrl, type Url } from '../../sitemap/url';
import { TableError } from './rows';

/** Not the start of a comment. */
const PATH = /^\.?\/(?![\s*/])/;
/** Most cells: there is nothing to unwrap, take off or encode. */
const PLAIN = /^(?:https?:\/)?\/[\w.~/-]*$/;
const PLAIN_PATH = /^\/(?!\/)[\w.~/-]*$/;
const PAGE_FILE = /^[^\s:]+\.(?:html?|php|aspx?|jsp|pdf)(?:$|[?#])/i;
const HOST_FIRST = /^(?:\/\/|(?=www\.|[^/]+\/))((?:[\p{L}\d-]+\.)+\p{L}{2,}(?::\d+)?)(?=$|[/?#])/u;
const SLUG = /^[\p{L}\d_%~][^\s:@]*$/u;
const NULL = /^(?:|null|nil|none|nan|nat|undefined|#?n\/?a|\\n|[-–—?]+|0+|0000-00-00.*)$/i;
const MEDIA_FILE = /\.(?:jpe?g|png|gif|webp|avif|svg|ico|mp4|webm|mp3)(?:$|\?)/i;

/** A formula, Markdown, or the quotes and brackets that lists put around a URL. */
const WRAPPED =
  /^(?:=HYPERLINK\("([^"]+)".*\)|\[[^\]]*\]\((\S+)\)|=?"(.+)",?|'(.+)',?|[“‘<`](.+)[”’>`]|(?:[-*•] +|')(.+))$/i;
const INVISIBLE = /[\p{Cf}\p{Cs}\s]/u;
const INVISIBLE_ENDS = /^[\p{Cf}\s]+|(?<![\p{Cf}\s])[\p{Cf}\s]+$/gu;
const SECOND_URL = /[\s,;|]https?:\/\//i;

/** How databases and spreadsheets say that there is no value. */
export function isNull(cell: string): boolean {
  return NULL.test(cell);
}

/** Whether the cell is a URL or a path on its face, whatever its column is called. */
export function looksLikeUrl(cell: string): boolean {
  const text = unwrap(cell);
  return hasWebScheme(text) || PATH.test(text) || HOST_FIRST.test(text) || PAGE_FILE.test(text);
}

export function looksLikeMedia(cell: string): boolean {
  return MEDIA_FILE.test(cell);
}

/** `products/fern` or `fern`, which is a path only in a column that is known to hold paths. */
export function looksLikeSlug(cell: string): boolean {
  return SLUG.test(cell) && !isNull(cell);
}

function unwrap(cell: string): string {
  if (PLAIN.test(cell)) return cell;
  // That pattern looks at every character, and few cells need it.
  const text = INVISIBLE.test(cell.charAt(0) + cell.slice(-2)) ? cell.replace(INVISIBLE_ENDS, '') : cell;
  return WRAPPED.exec(text)?.slice(1).find(Boolean) ?? text;
}

/** Without a fragment, a password, or HTML's escapes. */
function withoutExtras(url: string): string {
  return url
    .replace(/#.*/, '')
    .replace(/(?<=^\w+:\/\/)[^/?]*@/, '')
    .replaceAll('&amp;', '&');
}

/** Reads the cells of one column of URLs. */
export class UrlColumn {
  /** Whether the column starts with paths, which follow the site's address. */
  readonly hasPaths: boolean;
  private readonly hasSlugs: boolean;
  /** The first path that starts with a slash, and whether it has the site's base path. The others must agree. */
  private firstPath: { readonly text: string; readonly hasBasePath: boolean } | undefined;

  /** `sample` holds the column's first values, without nulls. */
  constructor(
    private readonly table: string,
    private readonly base: Url | undefined,
    sample: readonly string[],
  ) {
    const values = sample.map(unwrap);
    this.hasSlugs = 2 * values.filter(looksLikeSlug).length > values.length;
    this.hasPaths = values.some((value) => value.startsWith('/') && PATH.test(value));
  }

  /** Encoded once, and without a fragment or a password. `undefined` if the cell is not one URL. */
  read(cell: string): Url | undefined {
    const url = parseUrl(this.absoluteOf(cell));
    return url && url.href.length <= MAX_URL_LENGTH ? url : undefined;
  }

  /** A copy, which keeps none of the table's text alive. Empty if the cell is not one URL. */
  private absoluteOf(cell: string): string {
    if (this.base && PLAIN_PATH.test(cell)) return [this.startOf(cell, this.base), cell].join('');
    return compacted((PLAIN.test(cell) ? this.resolve(cell) : this.mend(unwrap(cell))) ?? '');
  }

  private mend(text: string): string | undefined {
    if (/[\p{Cc}\p{Cs}\uFFFD]/u.test(text) || SECOND_URL.test(text.replace(/\?\S*/, ''))) return undefined;
    const absolute = this.resolve(text);
    return absolute && encodeForbidden(/[#@;]/.test(absolute) ? withoutExtras(absolute) : absolute);
  }

  private resolve(text: string): string | undefined {
    if (hasWebScheme(text)) return text;
    if (!looksLikeUrl(text) && !(this.hasSlugs && looksLikeSlug(text))) return undefined;
    const { base } = this;
    if (!base) {
      const need = `${this.table} holds paths such as ${quote(text)}, and the site’s public address is not known.`;
      throw new UserError(need, 'baseUrl');
    }
    if (HOST_FIRST.test(text))
      return `${base.origin.slice(0, base.origin.indexOf(':'))}://${text.replace(/^\/\//, '')}`;
    return text.startsWith('/') ? this.startOf(text, base) + text : base.href + text;
  }

  /** What a path follows. For a site under /shop/, some programs store /shop/ferns and others /ferns. */
  private startOf(text: string, base: Url): string {
    if (base.path === '/') return base.origin;
    const hasBasePath = underBase(base, text) !== base.href + text.slice(1);
    const first = (this.firstPath ??= { text, hasBasePath });
    if (hasBasePath !== first.hasBasePath) {
      const doubt = `${this.table} holds both ${quote(first.text)} and ${quote(text)}, so it is not known whether its paths include the site’s folder, ${base.path}`;
      throw new TableError(`${doubt}. Write them all with that folder, or as full URLs.`);
    }
    return hasBasePath ? base.origin : base.href.slice(0, -1);
  }
}
