/** Import this on demand: its libraries are slow to load. */

import { isomorphicDecode, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { Parser } from 'htmlparser2';
import { compacted } from '../text/strings';
import type { PageSignals } from './page';
import { SignalCollector } from './signal-collector';

export interface ReadOptions {
  readonly images?: boolean | undefined;
}

/** A browser looks for the encoding in the first 1,024 bytes. */
const SNIFFED_LENGTH = 1024;
const MAY_NAME_OTHER_ENCODING = /(?:charset|encoding)(?!=["']?utf-8["'\s>])|\0/i;

/** Never fails, whatever the bytes. */
export function readSignals(bytes: Uint8Array, options?: ReadOptions): PageSignals {
  // A character for each byte is several times quicker to make than the text, and does for a search of UTF-8.
  const undecoded = isomorphicDecode(bytes);
  if (mayNotBeUtf8(undecoded)) return signalsIn(decodeHtml(bytes), options);
  return parseEnough(undecoded, (end) => legacyHookDecode(bytes.subarray(0, end), 'utf-8'), options);
}

/** As a browser does. `charset` is that of a Content-Type header. */
export function decodeHtml(bytes: Uint8Array, charset?: string): string {
  const isUtf8 = charset
    ? charset.toLowerCase() === 'utf-8'
    : !mayNotBeUtf8(isomorphicDecode(bytes.subarray(0, SNIFFED_LENGTH)));
  const sniff = (): string => getEncoding(bytes, { defaultEncoding: 'utf-8', transportLayerEncodingLabel: charset });
  return legacyHookDecode(bytes, isUtf8 ? 'utf-8' : sniff());
}

/** Nearly every page is UTF-8, and sniffing takes longer than decoding does. */
function mayNotBeUtf8(undecoded: string): boolean {
  return MAY_NAME_OTHER_ENCODING.test(undecoded.slice(0, SNIFFED_LENGTH));
}

export function signalsIn(html: string, options?: ReadOptions): PageSignals {
  return parseEnough(html, (end) => (end === undefined ? html : compacted(html.slice(0, end))), options);
}

/**
 * Tokenising a body costs many times more than reading it,
 * so the body is left alone unless a search of `page` shows that it may have something to say.
 */
function parseEnough(
  page: string,
  textUpTo: (end?: number) => string,
  { images = false }: ReadOptions = {},
): PageSignals {
  const headEnd = images ? -1 : page.search(/<body/i);
  if (headEnd >= 0 && !mayHoldSignal(page, headEnd)) {
    const head = parse(textUpTo(headEnd + '<body>'.length), images);
    // Otherwise that `<body` was inside a comment or a script.
    if (head.hasSeenBody) return head.signals;
  }
  return parse(textUpTo(), images).signals;
}

/** A tag costs the parser time in line with its depth, so past a limit every element counts as empty. */
class BoundedParser extends Parser {
  constructor(private readonly handler: SignalCollector) {
    super(handler);
  }

  protected override isVoidElement(name: string): boolean {
    return this.handler.isTooDeep || super.isVoidElement(name);
  }
}

function parse(html: string, images: boolean): SignalCollector {
  const handler = new SignalCollector(html, images);
  new BoundedParser(handler).end(html);
  return handler;
}

/** The search skips to each needle's first letter, so each starts at the rarest letter of its word. */
const CLUES = [
  { word: /robots|googlebot/i, needles: ['bo', 'bO', 'Bo', 'BO'] },
  { word: /http-equiv/i, needles: ['qui', 'quI', 'qU', 'Qu', 'QU'] },
  { word: /dateModified/, needles: ['Modified'] },
  { word: /(modified|updated)_time/, needles: ['_time'] },
].flatMap(({ word, needles }) => needles.map((needle) => ({ word, needle })));

const LONGEST_WORD = 13;

function mayHoldSignal(html: string, from: number): boolean {
  return CLUES.some(({ word, needle }) => {
    for (let at = from; (at = html.indexOf(needle, at + 1)) >= 0;) {
      if (word.test(html.slice(Math.max(at - LONGEST_WORD, 0), at + LONGEST_WORD))) return true;
    }
    return false;
  });
}
