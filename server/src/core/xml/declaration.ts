import { replace } from '../../base/edits';
import { QUOTE_MARKS } from './attributes';
import type { Cursor } from './cursor';
import { fault, safely } from './faults';
import type { Declaration } from './nodes';

const S = '[ \\t\\r\\n]';
const pair = (name: string, value: string): string => `${S}+${name}${S}*=${S}*(?:"${value}"|'${value}')`;

const WELL_FORMED = new RegExp(
  `^<\\?xml${pair('version', '1\\.[0-9]*')}(?:${pair('encoding', '[A-Za-z][\\w.-]*')})?` +
    `(?:${pair('standalone', '(?:yes|no)')})?${S}*\\?>$`,
);
const ROUGHLY_A_DECLARATION = /<\s{0,9}\?\s{0,9}xml(?![\w:.-])[^<>]{0,400}>?/iy;
/** A declaration without its `<?` has to end in `?>`, as `<xml version="1.0">` is a sound start tag. */
const WITHOUT_ITS_START = /(?:<!?|\?)xml\s{1,9}version\b[^<>]{0,400}\?>/iy;
/** How far the patterns for a declaration look ahead. */
const REACH = 432;

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^(?:<!?|\?)xml/i, 'does not start with "<?xml"'],
  [new RegExp(`(?!["'])[${QUOTE_MARKS}][\\w.-]*[${QUOTE_MARKS}]?`), 'has typographic quotes'],
  [/(?<==\s*)\w[\w.-]*/, 'has a value without quotes'],
  [/^<\s+\?|^<\?\s+|\?\s+>$/, 'has a stray space'],
  [/(?<!\?)>$/, 'does not end with "?>"'],
];

/** Reads the XML declaration at the cursor, however mangled, if there is one. */
export function readDeclaration(cursor: Cursor): Declaration | undefined {
  const start = cursor.at;
  cursor.lookedAt(start + REACH);
  const roughEnd = Math.max(cursor.endOf(ROUGHLY_A_DECLARATION), cursor.endOf(WITHOUT_ITS_START));
  if (roughEnd === start) return undefined;
  const end = (cursor.at = cursor.beforeSpace(roughEnd, start));
  const text = cursor.slice(start, end);
  const encoding = valueOf('encoding', text, start);
  if (!WELL_FORMED.test(text)) {
    const standalone = /^(yes|no)$/.exec(valueOf('standalone', text, start)?.name.toLowerCase() ?? '')?.[0];
    const mended =
      '<?xml version="1.0"' +
      (encoding ? ` encoding="${encoding.name}"` : '') +
      (standalone ? ` standalone="${standalone}"?>` : '?>');
    const [pattern, cause] = CAUSES.find(([sign]) => sign.test(text)) ?? [/.*/s, 'is malformed'];
    const { index = 0, 0: shown = text } = pattern.exec(text) ?? {};
    const span = { start: start + index, end: start + index + shown.length };
    const repair = safely('Mend the XML declaration', replace({ start, end }, mended));
    cursor.report(fault(span, `The XML declaration ${cause}. Write ${mended}`, repair));
  }
  return { start, end, encoding };
}

function valueOf(key: string, declaration: string, offset: number): Declaration['encoding'] {
  const match = new RegExp(`(${key}\\s*=[\\s${QUOTE_MARKS}]*)([A-Za-z][\\w.\\u2010-\\u2015-]*)`, 'i').exec(declaration);
  if (!match) return undefined;
  const [, lead = '', name = ''] = match;
  const start = offset + match.index + lead.length;
  return { start, end: start + name.length, name: name.replace(/\p{Pd}/gu, '-') };
}
