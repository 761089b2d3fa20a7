/**
 * The directives of an `.htaccess` file that decide what a URL gets. `apache.ts` applies them.
 * https://httpd.apache.org/docs/2.4/mod/mod_alias.html, and `mod_rewrite.html` and `mod_dir.html` beside it.
 */

import { withLineFeeds } from '../../../base/lines';
import type { LineInFile } from '../resolution';
import type { HostFile } from './host-files';

export interface Directive {
  /** In lower case. */
  readonly name: string;
  readonly words: readonly string[];
  readonly at: LineInFile;
  /** It stands in a section such as `<If>` or `<Files>`, so it may not apply to a request. */
  readonly isConditional: boolean;
}

/** `Redirect`, `RedirectMatch` and their kin. */
export interface AliasRedirect extends Directive {
  readonly status: number;
  /** The start of a URL's path or, for `RedirectMatch`, an expression. */
  readonly from: string;
  readonly to: string;
}

/** The flags in brackets, by their short names in upper case. */
type Flags = ReadonlyMap<string, string>;

export interface RewriteCondition {
  readonly text: string;
  readonly test: string;
  readonly flags: Flags;
}

export interface RewriteRule extends Directive {
  readonly from: string;
  readonly to: string;
  readonly flags: Flags;
  readonly conditions: readonly RewriteCondition[];
}

const STATUSES: Readonly<Record<string, number>> = { permanent: 301, temp: 302, seeother: 303, gone: 410 };
const SHORT_FLAGS: Readonly<Record<string, string>> = {
  REDIRECT: 'R',
  LAST: 'L',
  END: 'L',
  NOCASE: 'NC',
  NOESCAPE: 'NE',
  ORNEXT: 'OR',
  FORBIDDEN: 'F',
  GONE: 'G',
  QSAPPEND: 'QSA',
  QSDISCARD: 'QSD',
  ENV: 'E',
};

/** A server is taken to have every module that `<IfModule>` asks for. */
export function parseHtaccess({ uri, text }: HostFile): Directive[] {
  const directives: Directive[] = [];
  const sections: string[] = [];
  let line = 0;
  for (const written of withLineFeeds(text).split(/(?<!\\\r?)\n/)) {
    const at = { uri, line };
    line += written.split('\n').length;
    const content = written.replace(/\\\r?\n/g, '').trim();
    if (content.startsWith('</')) sections.pop();
    else if (content.startsWith('<')) sections.push(content);
    else if (/^\w/.test(content) && !sections.some((section) => /^<IfModule\s+"?!/i.test(section))) {
      const [name = '', ...words] = wordsOf(content);
      const isConditional = sections.some((section) => !/^<IfModule\s/i.test(section));
      directives.push({ name: name.toLowerCase(), words, at, isConditional });
    }
  }
  return directives;
}

export function aliasRedirects(directives: readonly Directive[]): AliasRedirect[] {
  return directives.flatMap((directive) => {
    const [, kind] = /^redirect(|match|permanent|temp)$/.exec(directive.name) ?? [];
    if (kind === undefined) return [];
    const written = statusOf(directive.words[0] ?? '');
    const [from = '', to = ''] = directive.words.slice(written ? 1 : 0);
    return { ...directive, status: written ?? statusOf(kind) ?? 302, from, to };
  });
}

/** Each rule with the conditions that stand before it. */
export function rewriteRules(directives: readonly Directive[]): RewriteRule[] {
  const conditions: RewriteCondition[] = [];
  return directives.flatMap((directive) => {
    const [first = '', second = '', flags = ''] = directive.words;
    if (directive.name === 'rewritecond') conditions.push({ text: first, test: second, flags: flagsOf(flags) });
    if (directive.name !== 'rewriterule') return [];
    return { ...directive, from: first, to: second, flags: flagsOf(flags), conditions: conditions.splice(0) };
  });
}

/** A status as a number, or as a word such as `permanent`. */
export function statusOf(word: string): number | undefined {
  const name = word.toLowerCase();
  return /^\d{3}$/.test(name) ? Number(name) : Object.hasOwn(STATUSES, name) ? STATUSES[name] : undefined;
}

function wordsOf(line: string): string[] {
  const words = line.matchAll(/"([^"]*)"|'([^']*)'|(?:\\\s|\S)+/g);
  return Array.from(words, ([bare, double, single]) => double ?? single ?? bare);
}

function flagsOf(written: string): Flags {
  const flags = (/^\[(.*)\]$/.exec(written)?.[1]?.split(',') ?? []).map((flag) => flag.trim().split('='));
  return new Map(
    flags.map(([name = '', value = '']) => [SHORT_FLAGS[name.toUpperCase()] ?? name.toUpperCase(), value]),
  );
}
