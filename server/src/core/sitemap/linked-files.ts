/** The files that a sitemap points to beside its pages: images, videos, thumbnails and its own stylesheet. */
import { standardUrl } from '../../base/address';
import type { Span } from '../../base/span';
import { decodeReferences } from '../xml/characters';
import type { ParsedBlock, Root, Value } from './parsed-block';
import { parseUrl, type Url } from './url';

export type FileKind = 'image' | 'video' | 'thumbnail' | 'stylesheet';

/** The span is that of its address in the sitemap. */
export interface LinkedFile extends Span {
  readonly kind: FileKind;
  readonly url: Url;
}

/** Who fetches each, by its name in robots.txt. */
export const CRAWLERS: Readonly<Record<FileKind, string>> = {
  image: 'Googlebot-Image',
  thumbnail: 'Googlebot-Image',
  video: 'Googlebot-Video',
  stylesheet: 'Googlebot',
};

const KINDS: Readonly<Partial<Record<string, FileKind>>> = {
  'image loc': 'image',
  'video content_loc': 'video',
  'video thumbnail_loc': 'thumbnail',
};
/** A comment is matched too, so that an instruction in one is passed over. */
const STYLESHEET = /<!--.*?-->|<\?xml-stylesheet\s[^>]*?\bhref\s*=\s*(["'])(.*?)\1/dgs;

export function kindOfFile({ elementSpec, attribute }: Value): FileKind | undefined {
  const family = elementSpec?.family;
  return (family === 'image' || family === 'video') && !attribute ? KINDS[`${family} ${elementSpec?.name}`] : undefined;
}

export function filesIn({ values }: ParsedBlock): LinkedFile[] {
  return values.flatMap((value) => {
    const kind = kindOfFile(value);
    return kind && value.url ? { kind, url: value.url, start: value.start, end: value.end } : [];
  });
}

/** `own` is the sitemap's address. Where that is only an origin, a path that starts from the sitemap's folder is not known. */
export function stylesheetOf({ head, isTemplate }: Root, own: Url | string | undefined): LinkedFile | undefined {
  const match = isTemplate ? undefined : [...(head?.text.matchAll(STYLESHEET) ?? [])].find(({ 2: href }) => href);
  const [start, end] = match?.indices?.[2] ?? [];
  if (!head || start === undefined || end === undefined) return undefined;
  const href = decodeReferences(head.text.slice(start, end));
  const base = typeof own === 'object' ? own.href : href.startsWith('/') ? own : undefined;
  const url = href.startsWith('#') ? undefined : parseUrl(standardUrl(href, base)?.href ?? '');
  return url && { kind: 'stylesheet', url, start: head.start + start, end: head.start + end };
}
