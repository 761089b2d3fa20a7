/** One page for someone who has neither the files nor this tool. It has no script, and loads nothing. */

import { version } from '../../../../package.json';
import { remember } from '../../base/memo';
import { today } from '../../base/w3c-date';
import { count, formatNumber, list, withoutControls } from '../../base/words';
import type { CheckResult } from '../check/result';
import { hostOf } from '../http/address';
import type { Rule } from '../rules/rule';
import type { Severity } from '../settings/settings';
import { possibleOrigins } from '../site/locate/listed-urls';
import { parseUrl } from '../sitemap/url';
import { escapeAttribute } from '../xml/characters';
import { groupByCause, type ProblemGroup } from './groups';
import { STYLE } from './html-style';
import { entryUrlAt, lineAndColumn } from './reported-problem';
import type { Reporter } from './reporter';
import { SEVERITY_NOUNS, type RuleTotal, type Totals } from './totals';

/** More rows would fill hundreds of printed pages. */
const MAX_ROWS_PER_RULE = 500;
const MAX_ROWS_PER_CAUSE = 50;
const MAX_NAMED_SITES = 3;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** What is listed under one rule. */
interface Section {
  readonly items: string[];
  rows: number;
  /** How many problems the items stand for. */
  covered: number;
}

/** A URL that a problem is about, and where it stands in the file. */
interface Row {
  readonly url: string | undefined;
  readonly place?: string;
  readonly target?: string | undefined;
}

export function htmlReport(now: number): Reporter {
  const sections = new Map<Rule, Section>();
  const files: string[] = [];
  const sites = new Set<string>();
  return {
    add(result, name) {
      const { kind, facts, entries } = result.document;
      for (const origin of possibleOrigins(entries)) sites.add(hostOf(origin));
      files.push(tableRow(text(name), kind === 'robots' ? undefined : facts.entryCount, result.problems.length));
      for (const group of groupByCause(result.problems, MAX_ROWS_PER_CAUSE - 1)) {
        const { rule } = group.first;
        const section = remember(sections, rule, (): Section => ({ items: [], rows: 0, covered: 0 }));
        if (section.rows >= MAX_ROWS_PER_RULE) continue;
        const [rows, total] = rowsOf(group, result, name);
        section.items.push(item(group, rows, total));
        section.rows += rows.length;
        section.covered += group.size;
      }
      return [];
    },
    finish(totals) {
      const title = titleFor([...sites]);
      return [page(title, header(title, now, totals), totals.byRule, sections, files)];
    },
  };
}

function titleFor(sites: readonly string[]): string {
  if (sites.length === 0) return 'Sitemap report';
  return `Sitemap report for ${sites.length > MAX_NAMED_SITES ? count(sites.length, 'site') : list(sites, 'and')}`;
}

function header(title: string, now: number, { summary, extent, failures }: Totals): string {
  return `<header>
<h1>${text(title)}</h1>
<p class="aside">${today(now)} · Sitemap Tools ${version}</p>
<p class="summary">${text(summary)}</p>
${[...extent.sentences, ...failures].map((note) => `<p class="aside">${text(note)}</p>`).join('\n')}
</header>`;
}

function page(
  title: string,
  head: string,
  byRule: readonly RuleTotal[],
  sections: Map<Rule, Section>,
  files: string[],
): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>${text(title)}</title>
<style>${STYLE}</style>
</head>
<body>
${head}
<main>
${byRule.length > 0 ? contents(byRule) : ''}
${byRule.map((total) => ruleSection(total, sections.get(total.rule))).join('\n')}
<section>
<h2>Files checked</h2>
<table>
<thead><tr><th>File</th><th class="number">Entries</th><th class="number">Problems</th></tr></thead>
<tbody>${files.join('\n')}</tbody>
</table>
</section>
</main>
</body>
</html>
`;
}

function contents(byRule: readonly RuleTotal[]): string {
  const rows = byRule.map(({ rule: { id }, severity, count: amount }) =>
    tableRow(`${badge(severity)} <a href="#${id}">${id}</a>`, amount),
  );
  return `<table>
<thead><tr><th>Rule</th><th class="number">Problems</th></tr></thead>
<tbody>${rows.join('\n')}</tbody>
</table>
<p class="aside">An error is something that the protocol or a search engine rejects. A warning is likely to keep a page out of search, or to mislead a crawler.</p>`;
}

function ruleSection({ rule: { id, about }, severity, count: amount }: RuleTotal, section?: Section): string {
  const unlisted = amount - (section?.covered ?? 0);
  return `<section id="${id}">
<h2>${badge(severity)} ${id} <span class="aside">${count(amount, 'problem')}</span></h2>
<dl>
<dt>What it is</dt><dd>${prose(about.finds)}</dd>
<dt>Why it matters</dt><dd>${prose(about.why)} <a href="${text(about.source)}">Source</a></dd>
</dl>
${section?.items.join('\n') ?? ''}
${unlisted > 0 ? `<p class="aside">${theRest(unlisted)}</p>` : ''}
</section>`;
}

/** The first rows, and how many there are in all. */
function rowsOf(group: ProblemGroup, result: CheckResult, name: string): [Row[], number] {
  const { urls } = group.first.details;
  if (urls && group.size === 1) return [urls.slice(0, MAX_ROWS_PER_RULE).map((url) => ({ url })), urls.length];
  const rows = [group.first, ...group.examples].map(({ start, details: { target } }) => {
    const [line] = lineAndColumn(result.document.text, start);
    return { url: entryUrlAt(start, result), target, place: `${name}, line ${formatNumber(line)}` };
  });
  return [rows, group.size];
}

function item(group: ProblemGroup, rows: readonly Row[], total: number): string {
  const lead = group.size > 1 ? `<strong>${formatNumber(group.size)} times, such as:</strong> ` : '';
  const lines = rows.map(({ url, target, place }) => {
    const address = [url, target].flatMap((each) => (each === undefined ? [] : link(each))).join(' → ');
    return `<li>${address && `<span>${address}</span> `}${place ? `<span class="aside">${text(place)}</span>` : ''}</li>`;
  });
  if (total > rows.length) lines.push(`<li class="aside">${theRest(total - rows.length)}</li>`);
  return `<article><p>${lead}${text(group.first.message)}</p><ul>${lines.join('\n')}</ul></article>`;
}

function theRest(amount: number): string {
  return `And ${formatNumber(amount)} more. The CSV report lists them all.`;
}

function tableRow(label: string, ...numbers: (number | undefined)[]): string {
  const cells = numbers.map((number) => `<td class="number">${number === undefined ? '' : formatNumber(number)}</td>`);
  return `<tr><td>${label}</td>${cells.join('')}</tr>`;
}

function badge(severity: Severity): string {
  return `<span class="badge ${severity}">${SEVERITY_NOUNS[severity]}</span>`;
}

/** Only a web address becomes a link. */
function link(url: string): string {
  const href = parseUrl(url)?.href;
  return href ? `<a href="${text(href)}">${text(url)}</a>` : text(url);
}

/** A rule's explanation, whose only Markdown is code. */
function prose(markdown: string): string {
  return text(markdown).replace(/`([^`]+)`/g, '<code>$1</code>');
}

/** HTML forbids most control characters, even as references. */
function text(value: string): string {
  return withoutControls(escapeAttribute(value));
}
