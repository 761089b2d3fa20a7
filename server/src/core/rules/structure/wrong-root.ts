import { hasWebScheme } from '../../../base/address';
import { inOrder, insert, replace } from '../../../base/edits';
import { basename } from '../../../base/uri';
import { nearest, quote } from '../../../base/words';
import { SNIFF_LENGTH } from '../../../protocol/file-kinds';
import { baseOf } from '../../site/paths';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import { LEGACY_NAMESPACE, NAMESPACES } from '../../sitemap/protocol';
import type { TextBuffer } from '../../text/text-buffer';
import { escapeText } from '../../xml/characters';
import { nameSpan, qualify, type Block, type XmlElement } from '../../xml/nodes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { PROTOCOL } from '../standards';
import { rename } from './elements';

const EXPECTED = 'A sitemap’s root is <urlset> or <sitemapindex>.';
const HTML_TAG = /^(?:html|head|body|meta|title|script|div|h1|p|pre|br|b)$/i;
const FIRST_ENTRY = /<(?:\w+:)?(url|sitemap)>\s*<(?:\w+:)?loc>/;

export const wrongRoot: Rule = {
  id: 'wrong-root',
  severity: 'error',
  about: {
    finds:
      'A file that is named as a sitemap but is empty, is an HTML page, or has a misspelt root; and, as a warning, an index that lists pages. ' +
      'Other XML, such as a CRM’s `<SiteMap>`, is reported only when you or an index point at it.',
    why: 'Search engines read only a `<urlset>`, a `<sitemapindex>`, a feed or a list of URLs.',
    fixes: 'Safe: add the space in `<urlsetxmlns`. Unsafe: insert a skeleton in an empty file, or rename the root.',
    source: PROTOCOL,
  },
  examples: {
    bad: '<?xml version="1.0" encoding="UTF-8"?>\n<urlSet xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlSet>',
    good: '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>',
  },
  file(file, report) {
    const page = file.root.kind === 'index' && file.entries.find(isPlainlyPage);
    if (!page) return;
    // A sitemap may be at any address, but one that is named as a sitemap is no page.
    const listsOnlyPages =
      file.isSound && file.everyEntry((entry) => isPlainlyPage(entry) || !/sitemap|\.xml/i.test(entry.loc ?? ''));
    const wayOut = listsOnlyPages ? 'Make this file a <urlset>, with a <url> for each.' : 'List it in a <urlset>.';
    report({
      at: locSpan(page),
      severity: 'warning',
      isSummary: true,
      message: `${quote(page.loc ?? '')} is a page, and an index lists only sitemaps. ${wayOut}`,
      fixes: () => (listsOnlyPages && file.root.node ? [asUrlset(file, file.root.node.element)] : []),
    });
  },
};

/** The home page, or an HTML file. */
function isPlainlyPage({ loc = '' }: EntryFacts): boolean {
  return /^https?:\/\/[^/?]+(?:\/?|\/[^?]*\.html?)$/i.test(loc);
}

function asUrlset(file: CheckedFile, root: XmlElement): Fix {
  const entries = file.entries.flatMap(({ start }) => file.parsedBlockAt(start).entry?.node?.element ?? []);
  const { title, edits } = renaming(file.text, root, qualify(root.prefix, 'urlset'));
  const all = [...edits, ...entries.flatMap((entry) => rename(entry, qualify(entry.prefix, 'url')))];
  return { title, safe: false, edits: all.sort(inOrder) };
}

export function notASitemapRoot(file: CheckedFile): Finding | undefined {
  const { kind, isTemplate, head, node } = file.root;
  if (kind !== 'unknown' || isTemplate || !head) return undefined;
  return node ? otherRoot(file, head, node.element) : noRoot(file, head);
}

function noRoot({ text, uri, recognisedBy }: CheckedFile, head: Block): Finding | undefined {
  const [stray] = head.faults;
  if (!stray) {
    const fault = head.text.trim() ? 'has no root element' : 'is empty';
    return {
      at: { start: 0, end: text.lineContentEnd(0) },
      message: `This sitemap ${fault}. Add a <urlset> with a <url> for each page.`,
      fixes: (file) => [skeleton(file, head)],
    };
  }
  const [line = ''] = text.slice(stray.start, Math.min(stray.end, stray.start + 200)).split(/[\r\n]/);
  const at = { start: stray.start, end: stray.start + line.length };
  if (/\.txt(?:\.gz)?$/i.test(uri)) {
    // `sitemap-notes.txt` is about a sitemap, where `sitemap-2.txt` is meant to be one.
    const isMeant = recognisedBy === 'request' || /sitemap[\d_-]*\.txt/i.test(basename(uri));
    return isMeant ? { at, message: 'This file holds no URL, so it is no sitemap. List one URL a line.' } : undefined;
  }
  const message = hasWebScheme(line)
    ? 'This is a list of URLs, not XML. End the file’s name in .txt, and it is a text sitemap.'
    : `This file is not XML: it starts with ${quote(line)}. ${EXPECTED}`;
  return { at, message };
}

function skeleton({ text, settings }: CheckedFile, head: Block): Fix {
  const home = escapeText(baseOf(settings)?.href ?? 'https://example.com/');
  const root = [
    `<urlset xmlns="${NAMESPACES.core}">`,
    '  <url>',
    `    <loc>${home}</loc>`,
    '  </url>',
    '</urlset>',
    '',
  ];
  const edit = head.text.trim()
    ? insert(text.length, (/[\r\n]$/.test(head.text) ? root : ['', ...root]).join(text.lineEnd))
    : replace(head, ['<?xml version="1.0" encoding="UTF-8"?>', ...root].join(text.lineEnd));
  return { title: 'Insert a sitemap skeleton', safe: false, edits: [edit] };
}

function otherRoot({ text, recognisedBy }: CheckedFile, head: Block, root: XmlElement): Finding | undefined {
  const at = nameSpan(root);
  const beginning = text.slice(root.start, root.start + SNIFF_LENGTH);
  const isHtml = HTML_TAG.test(root.name) || /<!DOCTYPE\s+html/i.test(head.text);
  const realRoot = /<(urlset|sitemapindex)[\s>]/.exec(beginning)?.[1];
  if (realRoot && (isHtml || !root.namespace)) {
    const message = `<${root.name}> comes before <${realRoot}>, which must be the root. Remove what stands around it.`;
    return { at, message };
  }
  if (isHtml) {
    const message = 'This is an HTML page, not a sitemap; perhaps an error page was saved. Replace it with the XML.';
    return { at, message };
  }
  if (FIRST_ENTRY.exec(beginning)?.index === 0) {
    const list = root.localName === 'url' ? 'urlset' : 'sitemapindex';
    return {
      at,
      message: `<${root.name}> is an entry, not a root. Put <${list} xmlns="${NAMESPACES.core}"> around it.`,
    };
  }
  if (/^(?:urlset|sitemapindex)xmlns$/.test(root.name)) {
    const edits = [insert(at.end - 'xmlns'.length, ' ')];
    const message = `${quote(root.name)} needs a space before xmlns. Add it.`;
    return { at, message, fixes: () => [{ title: 'Add the space', safe: true, edits }] };
  }
  const meant = intendedRoot(root, beginning);
  if (meant) {
    const name = qualify(root.prefix, meant);
    const message = `<${root.name}> is not the root of a sitemap. Write <${name}>.`;
    return { at, message, fixes: () => [renaming(text, root, name)] };
  }
  return recognisedBy === 'request'
    ? { at, message: `This is no sitemap: its root is <${root.name}>. ${EXPECTED}` }
    : undefined;
}

function intendedRoot({ localName, namespace = '' }: XmlElement, beginning: string): string | undefined {
  const byName = nearest(localName, ['urlset', 'sitemapindex']);
  const isInOurs = namespace === NAMESPACES.core || namespace === LEGACY_NAMESPACE;
  if (byName || (namespace && !isInOurs)) return byName;
  const entry = FIRST_ENTRY.exec(beginning)?.[1];
  return entry === 'sitemap' ? 'sitemapindex' : entry || isInOurs ? 'urlset' : undefined;
}

/** The root's end tag is not in the head's block, so it is looked for in the text. */
function renaming(text: TextBuffer, root: XmlElement, name: string): Fix {
  const from = Math.max(text.length - SNIFF_LENGTH, root.contentStart);
  const index = text.slice(from, text.length).lastIndexOf(`</${root.name}`);
  const edits = rename({ ...root, endNameStart: index < 0 ? undefined : from + index + 2 }, name);
  return { title: `Change to <${name}>`, safe: false, preferred: true, edits };
}
