import { replace } from '../../../base/edits';
import type { Span } from '../../../base/span';
import { quote } from '../../../base/words';
import { removeWithLine } from '../../sitemap/layout';
import { isComputed } from '../../sitemap/template';
import type { Node } from '../../sitemap/parsed-block';
import { codePointName } from '../../xml/characters';
import { ownPieces, piecesIn, type Piece } from '../../xml/content';
import { qualify, textIn, type Block } from '../../xml/nodes';
import type { Finding, Fix, Rule, BlockContext } from '../rule';
import { SCHEMA } from '../standards';
import { tag } from './elements';

const WITHOUT_XML_SPACE = /[^ \t\r\n](?:.*[^ \t\r\n])?/s;
/** The later lines of a merge conflict, whose start `xml-syntax` reports. */
const CONFLICT_LINES = /^(?:={7}|[>|]{7}(?: .*)?)$/gm;
const INVISIBLE = /^[\s\u200B-\u200D\u2060]+$/;
const URL_LIKE = /^(?:<!\[CDATA\[)?(?:https?:\/\/|www\.|\/\w)/i;

export const unexpectedText: Rule = {
  id: 'unexpected-text',
  severity: 'error',
  about: {
    finds: 'Text in an element that holds only elements, no-break spaces from a web page included.',
    why: 'The schema forbids it, and a URL outside `loc` is not read.',
    fixes: 'Safe: turn invisible characters into plain spaces. Unsafe: wrap a URL in `loc`, or remove the text.',
    source: SCHEMA,
  },
  examples: {
    bad: '<url>https://shop.test/</url>',
    good: '<url><loc>https://shop.test/</loc></url>',
  },

  markup({ block, containers }, context) {
    checkTextInRoot(block, context);
    for (const node of containers) if (node.element.hasText) checkPieces(ownPieces(block, node.element), node, context);
  },
};

function checkTextInRoot(block: Block, context: BlockContext): void {
  const { root } = context.parsed;
  if (!block.hasText || block.damaged || root.kind === 'feed' || (root.isTemplate && isComputed(block.text))) return;
  const end = block.element?.start ?? block.endTag?.start ?? block.end;
  if (root.node) checkPieces(piecesIn(block, { start: block.start, end }), root.node, context);
}

/** Whether a URL stands directly in the element, without its `loc`. */
export function holdsBareUrl(block: Block, { element }: Node): boolean {
  if (!element.hasText) return false;
  return [...ownPieces(block, element)].some(({ start, end }) => URL_LIKE.test(textIn(block, start, end).trim()));
}

function checkPieces(pieces: Iterable<Piece>, container: Node, { parsed: { block }, report }: BlockContext): void {
  for (const piece of pieces) {
    const span = piece.type === 'text' || piece.type === 'cdata' ? trimmed(block, piece) : undefined;
    if (!span) continue;
    const text = textIn(block, span.start, span.end);
    if (block.faults.some(({ start, end }) => start === span.start && end === span.end)) continue;
    report(INVISIBLE.test(text) ? invisible(span, text) : visible(span, text, container));
  }
}

function trimmed(block: Block, { start, end }: Span): Span | undefined {
  const text = textIn(block, start, end).replace(CONFLICT_LINES, (line) => ' '.repeat(line.length));
  const match = WITHOUT_XML_SPACE.exec(text);
  return match ? { start: start + match.index, end: start + match.index + match[0].length } : undefined;
}

function invisible(span: Span, text: string): Finding {
  const code = codePointName(text.charCodeAt(0));
  const edits = [replace(span, text.replace(/[\u200B-\u200D\u2060\uFEFF]/g, '').replace(/[^\t\r\n]/g, ' '))];
  return {
    at: span,
    once: code,
    message: `The invisible character ${code} stands between elements, and XML takes it for text. Use plain spaces.`,
    fixes: () => [{ title: 'Use plain spaces', safe: true, edits }],
  };
}

function visible(span: Span, text: string, container: Node): Finding {
  const words = text.split(/[ \t\r\n]+/);
  const wrappers = words.every((word) => URL_LIKE.test(word)) ? wrappersFor(container, words.length) : [];
  const opening = wrappers.map((name) => `<${name}>`).join('');
  const closing = wrappers.reduce((tags, name) => `</${name}>${tags}`, '');
  const wayOut = opening ? `Put it in ${opening}.` : 'Remove it, or make it a comment.';
  return {
    at: span,
    cause: opening || text,
    message: `${quote(text)} stands directly in ${tag(container)}, which holds only elements. ${wayOut}`,
    fixes: (file) => {
      const edits = [removeWithLine(file.text, span)];
      // Text with an address in it may be an entry, which only the user may remove.
      const removal: Fix = { title: 'Remove the text', safe: false, preferred: !/\/\w|www\./.test(text), edits };
      if (!opening) return [removal];
      const wrapped = replace(
        span,
        text.replace(/[^ \t\r\n]+/g, (word) => opening + word + closing),
      );
      return [{ title: `Wrap in ${opening}`, safe: false, preferred: true, edits: [wrapped] }, removal];
    },
  };
}

/** The elements, outermost first, in which a URL may stand in this container. */
function wrappersFor({ spec, element, parent, children }: Node, urlCount: number): string[] {
  const [first] = spec?.children ?? [];
  if (!first) return [];
  const hasRoomForLoc = first.name === 'loc' && urlCount === 1 && !children.some((child) => child.spec === first);
  const names = parent ? (hasRoomForLoc ? ['loc'] : []) : [first.name, 'loc'];
  return names.map((name) => qualify(element.prefix, name));
}
