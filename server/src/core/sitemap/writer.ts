/** Builds the XML that we create. Import it on demand: xmldom is slow to load. */

import { DOMImplementation, DOMParser, XMLSerializer, type Element } from '@xmldom/xmldom';
import { withoutByteOrderMark } from '../text/strings';

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

export interface NewElement {
  /** With its prefix. */
  readonly name: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly text?: string;
  readonly children?: readonly NewElement[];
}

/** `gap` is the line break and indentation before the element, and `step` one more level; both are empty in a one-line file. */
export interface Indentation {
  readonly gap: string;
  readonly step: string;
}

const document = new DOMImplementation().createDocument(null, '');
const serializer = new XMLSerializer();

/** The element's markup, without the gap before it. Its prefixes are left for the root to declare. */
export function serialize(element: NewElement, indentation: Indentation): string {
  return serializer.serializeToString(build(element, indentation));
}

/** As the content of an element. */
export function serializeText(text: string): string {
  return /[<&>]/.test(text) ? serializer.serializeToString(document.createTextNode(text)) : text;
}

/** A second parser's opinion of a whole document that we made. It throws, as a failure is our bug. */
export function assertWellFormed(xml: string): void {
  const onError = (_level: string, message: string): never => {
    throw new Error(`Sitemap Tools made XML that is not well-formed: ${message}`);
  };
  new DOMParser({ onError, locator: false }).parseFromString(withoutByteOrderMark(xml), 'text/xml');
}

function build({ name, attributes = {}, text, children = [] }: NewElement, { gap, step }: Indentation): Element {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.appendChild(document.createTextNode(text));
  for (const child of children) {
    if (gap) element.appendChild(document.createTextNode(gap + step));
    element.appendChild(build(child, { gap: gap && gap + step, step }));
  }
  if (gap && children.length > 0) element.appendChild(document.createTextNode(gap));
  return element;
}
