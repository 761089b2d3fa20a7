/** The ways in which the source of a page says noindex. */
import type { Node } from '@babel/types';
import { lineNumberAt } from '../../../base/strings';
import type { Uri } from '../../../base/uri';
import { saysNoindex } from '../../pages/directives';
import type { LineInFile } from '../resolution';
import { isTrue, nameOf, propertyOf, stringAt, valueOf } from './code/syntax';

/** `robots: 'noindex'`, `robots: { index: false }`, `<meta name="robots" content="noindex">` or `<Seo noindex>`. */
export function isNoindex(node: Node): boolean {
  const says = (value: Node | undefined): boolean => saysNoindex(stringAt(value) ?? '');
  if (stringAt(propertyOf(node, 'name')) === 'robots') return says(propertyOf(node, 'content'));
  if (node.type !== 'ObjectProperty' && node.type !== 'JSXAttribute') return false;
  const [name, value] = [nameOf('key' in node ? node.key : node.name), valueOf(node)];
  if (/^noindex$/i.test(name)) return isTrue(value);
  const index = value && propertyOf(value, 'index');
  return /robots$/i.test(name) && (says(value) || (index?.type === 'BooleanLiteral' && !index.value));
}

/** In the template of a Vue, Svelte or Astro file, or in the front matter of Markdown. */
export function noindexInMarkup(text: string, uri: Uri): LineInFile | undefined {
  const blank = (part: string): string => part.replace(/[^\n]/g, ' ');
  if (/\.mdx?$/.test(uri)) {
    const found = /^(?:noindex:\s*true|robots:.*noindex)/im.exec(/^\s*---[^]*?\n---/.exec(text)?.[0] ?? '');
    return found ? { uri, line: lineNumberAt(text, found.index) - 1 } : undefined;
  }
  const markup = text.replace(/^\s*---[^]*?\n---|<!--[^]*?-->|<(script|style)\b[^]*?<\/\1>|\{#if[^]*\{\/if\}/g, blank);
  for (const { 0: tag, index } of markup.matchAll(/<\w(?:[^<>"{]|"[^"]*"|\{[^{}]*\})*>/g)) {
    const says = /name=["']robots/.test(tag)
      ? saysNoindex(/\scontent=["']([^"']*)/.exec(tag)?.[1] ?? '')
      : /\s\w*robots="[^"]*noindex|\snoindex(?:=\{true\})?[\s/>]/i.test(tag.replace(/(?<!robots)="[^"]*"/gi, '=""'));
    if (!says || /\sv-(?:if|else)/.test(tag)) continue;
    const before = markup.slice(0, index);
    const isInExpression = before.split('{').length > before.split('}').length;
    if (!isInExpression) return { uri, line: lineNumberAt(text, index) - 1 };
  }
  return undefined;
}
