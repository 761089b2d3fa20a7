/** The wording and the repair of each way in which text is not well-formed. */

import { insert, remove, replace, type Edit } from '../../base/edits';
import type { Span } from '../../base/span';
import { quote } from '../../base/words';
import { nameSpan, type Fault, type Repair, type XmlElement } from './nodes';

export function fault({ start, end }: Span, message: string, repair?: Repair): Fault {
  return { start, end, message, repair };
}

export function safely(title: string, ...edits: Edit[]): Repair {
  return { title, safe: true, edits };
}

export function byGuess(title: string, ...edits: Edit[]): Repair {
  return { title, safe: false, edits };
}

export function bareAmpersand(offset: number): Fault {
  const span = { start: offset, end: offset + 1 };
  return fault(
    span,
    'A bare "&" is not allowed in XML. Write &amp;.',
    safely('Write & as &amp;', replace(span, '&amp;')),
  );
}

export function undefinedEntity(span: Span, entity: string): Fault {
  const message = `${quote(`&${entity};`)} is not an XML entity. If the "&" is meant as text, write &amp;.`;
  const escape = replace({ start: span.start, end: span.start + 1 }, '&amp;');
  return { ...fault(span, message, byGuess('Write & as &amp;', escape)), entity };
}

export function illegalCharacter(span: Span, what: string): Fault {
  return fault(span, `${what} is not allowed in XML. Remove it.`, byGuess('Remove the character', remove(span)));
}

export function cdataEndInText(span: Span): Fault {
  const message = '"]]>" ends a CDATA section, but none is open. Remove it, or write ]]&gt;.';
  return fault(span, message, byGuess('Remove "]]>"', remove(span)));
}

export function bareLessThan(offset: number, inText: boolean): Fault {
  const span = { start: offset, end: offset + 1 };
  if (!inText)
    return fault(span, '"<" starts no tag. Finish the tag or remove it.', byGuess('Remove "<"', remove(span)));
  return fault(
    span,
    'A bare "<" is not allowed in XML. Write &lt;.',
    byGuess('Write < as &lt;', replace(span, '&lt;')),
  );
}

export function straySpace(span: Span, written: string): Fault {
  const tight = written.replace(/\s/g, '');
  const message = `${quote(written)} has a stray space, which XML does not allow there. Remove it.`;
  return fault(span, message, safely('Remove the stray space', replace(span, tight)));
}

export function noBreakSpaces(span: Span, written: string): Fault {
  const message = 'A no-break space (U+00A0) is no white space to XML. Use a plain space.';
  return fault(span, message, safely('Use plain spaces', replace(span, written.replace(/[^\t\r\n]/g, ' '))));
}

export function unfinishedTag(span: Span, opening: string): Fault {
  const message = `The tag ${quote(opening)} is not finished. End it with ">".`;
  return fault(span, message, byGuess('End the tag with ">"', insert(span.end, '>')));
}

export function unexpectedInTag(span: Span, text: string): Fault {
  const message = `${quote(text)} does not belong in this tag. An attribute is written name="value", in a start tag.`;
  return fault(span, message, byGuess('Remove it from the tag', remove(span)));
}

/** `written` is the value with whatever quotes it has. */
export function wrongQuotes(span: Span, name: string, written: string, value: string): Fault {
  const marks = written.replace(value, '');
  const cause = /[^"'\\]/.test(marks)
    ? 'is in typographic quotes'
    : marks === ''
      ? 'has no quotes'
      : 'does not have one matching quote at each end';
  const quoted = `"${value.replaceAll('"', '&quot;')}"`;
  const message = `The value of ${name} ${cause}. Write ${name}=${quote(value)}, with straight quotes.`;
  return fault(span, message, { title: 'Use straight quotes', safe: value !== '', edits: [replace(span, quoted)] });
}

export function unclosedElement(element: XmlElement): Fault {
  const endTag = `</${element.name}>`;
  const repair = byGuess(`Close with ${endTag}`, insert(element.contentEnd, endTag));
  return fault(nameSpan(element), `<${element.name}> is never closed. Add ${endTag}.`, repair);
}

/** A second start tag stands in place of an end tag, as in `<loc>…<loc>`. */
export function missingSlash(tag: XmlElement): Fault {
  const message = `This <${tag.name}> stands where an end tag belongs. Write </${tag.name}>.`;
  const span = { start: tag.start, end: tag.contentStart };
  return fault(span, message, byGuess(`Change to </${tag.name}>`, insert(tag.start + 1, '/')));
}

export function mismatchedEndTag(name: Span, found: string, expected: string): Fault {
  const message = `</${found}> does not match <${expected}>. Give both tags the same name.`;
  return fault(name, message, byGuess(`Change to </${expected}>`, replace(name, expected)));
}

export function strayEndTag(tag: Span, name: string): Fault {
  const message = `</${name}> closes nothing. Remove it, or add its start tag.`;
  return fault(tag, message, byGuess(`Remove </${name}>`, remove(tag)));
}

export function missingStartTag(firstChild: XmlElement, name: string): Fault {
  const message = `<${name}> is missing before <${firstChild.name}>, though </${name}> follows. Add it.`;
  return fault(nameSpan(firstChild), message, byGuess(`Add <${name}>`, insert(firstChild.start, `<${name}>`)));
}

/** `open` names what is still open, outermost first. */
export function cutShort(shown: Span, completion: Edit, open: readonly string[]): Fault {
  const message = `The file ends before </${open[0] ?? ''}>: it may have been cut short. Restore the rest, or close it.`;
  return fault(shown, message, byGuess('Close the open elements', completion));
}

export function outsideRoot(span: Span, text: string, place: 'before' | 'after'): Fault {
  const message = `${quote(text)} stands ${place} the root element, where XML allows no content. Remove it.`;
  return fault(span, message, byGuess('Remove the text outside the root', remove(span)));
}

export function conflictMarker(span: Span): Fault {
  return fault(span, 'An unresolved merge conflict starts here. Keep one side and remove the marker lines.');
}
