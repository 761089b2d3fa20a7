/** Finds a table's header, and which of its columns hold the URL and the date, from its first rows. */

import { hasWebScheme } from '../../../base/address';
import { UserError } from '../../../base/errors';
import { list, quote } from '../../../base/words';
import type { TableAnswers } from '../../settings/settings';
import { isCrawlExport } from './crawl-columns';
import { looksLikeDate, readDate } from './date-cells';
import {
  isChangeName,
  isDateName,
  isMediaName,
  isOtherEventName,
  isReplacementName,
  isSameName,
  isUrlName,
  mentionsUrl,
  namesPaths,
} from './headers';
import type { Row } from './rows';
import { isNull, looksLikeMedia, looksLikeSlug, looksLikeUrl } from './url-cells';

export interface Column {
  readonly index: number;
  /** Empty if it has none. */
  readonly header: string;
  /** Its first values, without nulls. */
  readonly values: readonly string[];
}

const NO_DATE_COLUMN = 'none';
const MAX_VALUES = 200;
const MAX_NAMED = 12;
/** Such as `htps://`, `https//` or `https:/`. Its row is no header, and has to be reported. */
const MISTYPED_URL = /^[a-z]+(?::\/|\/\/)\S+$/i;

/** Such as `2024-13-45`, which has to be reported. */
const MEANT_AS_DATE = /^(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})$/;

/** As a page is named in a list of paths. A title or a header mostly has a capital or a space. */
const LOWER_CASE_SLUG = /^[\p{Ll}\d/_.-]+$/u;

/** The header's place among the rows, or -1. The rows above it are titles. */
export function findHeader(rows: readonly Row[], { urlColumn }: TableAnswers): number {
  const holdsUrl = (row: Row | undefined): boolean => row?.cells.some(isMeantAsUrl) ?? false;
  const isName = (cell: string): boolean => (urlColumn !== undefined && isSameName(cell, urlColumn)) || isUrlName(cell);
  const namesUrl = (row: Row | undefined): boolean => !holdsUrl(row) && (row?.cells.some(isName) ?? false);
  const widthOf = ({ cells }: Row): number => cells.filter(Boolean).length;

  // A title may hold the site's address.
  const firstUrl = rows.findIndex(holdsUrl);
  const isTitle = namesUrl(rows[firstUrl + 1]) && !rows.slice(0, firstUrl).some(namesUrl);
  const above = firstUrl < 0 ? rows : rows.slice(0, isTitle ? firstUrl + 2 : firstPage(rows, firstUrl, namesUrl));
  const widestOf = (some: readonly Row[]): Row | undefined => some.toSorted((a, b) => widthOf(b) - widthOf(a))[0];
  const [ofUrl, widest] = [widestOf(above.filter(namesUrl)), widestOf(firstUrl < 0 ? above : above.toReversed())];
  // In a lone column, what follows its name is data, such as slugs. Among several, a title may be "Pages".
  const ofLoneColumn = above.every((row) => widthOf(row) === 1) ? above.findLast(namesUrl) : undefined;

  const isHeader = ofUrl && (widthOf(ofUrl) > 1 || ofUrl === above.at(-1) || firstUrl < 0);
  const header = (firstUrl < 0 ? undefined : ofLoneColumn) ?? (isHeader ? ofUrl : widest);
  return header ? rows.indexOf(header) : -1;
}

function isMeantAsUrl(cell: string): boolean {
  return looksLikeUrl(cell) || MISTYPED_URL.test(cell);
}

/** Rows just above the first URL that have a slug in its column are pages too. Taken for titles, they would be lost. */
function firstPage(rows: readonly Row[], firstUrl: number, isHeader: (row: Row) => boolean): number {
  const urlCells = rows[firstUrl]?.cells ?? [];
  const column = urlCells.findIndex(isMeantAsUrl);
  const isPage = (row: Row): boolean => {
    const { cells } = row;
    const slug = cells[column] ?? '';
    // One word above full URLs is their header, in whatever language.
    const isCaption = firstUrl === 1 && hasWebScheme(urlCells[column] ?? '') && /^[\p{L}_]+$/u.test(slug);
    if (isHeader(row) || isCaption || !LOWER_CASE_SLUG.test(slug) || namesPaths(slug)) return false;
    return cells.filter(Boolean).length === 1 || cells.some((cell) => /^\d/.test(cell));
  };
  return rows.slice(0, firstUrl).findLastIndex((row) => !isPage(row)) + 1;
}

export function columnsOf(headers: readonly string[], rows: readonly Row[]): Column[] {
  const values: string[][] = headers.map(() => []);
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) {
      const found = (values[index] ??= []);
      if (found.length < MAX_VALUES && !isNull(cell)) found.push(cell);
    }
  }
  return values.map((found, index) => ({ index, header: headers[index] ?? '', values: found }));
}

export function findUrlColumn(table: string, columns: readonly Column[], { urlColumn }: TableAnswers): Column {
  if (urlColumn !== undefined) return named(table, columns, urlColumn, 'urlColumn');
  const holdsPaths = (value: string): boolean => looksLikeUrl(value) || (looksLikeSlug(value) && /\p{L}/u.test(value));
  const filled = columns.filter(({ values }) => values.length > 0);
  const pages = filled.filter((column) => !isMediaName(column.header) && !isMostly(column, looksLikeMedia));
  const plain = pages.filter((column) => isMostly(column, looksLikeUrl));
  const byName = pages.filter(({ header, values }) => isUrlName(header) && values.some(looksLikeUrl));
  const ofSlugs = pages.filter((column) => isUrlName(column.header) && isMostly(column, holdsPaths));
  const lone = filled.length === 1 ? filled.filter(({ values }) => values.some(looksLikeUrl)) : [];
  const candidates = pages.filter((column) => [plain, byName, ofSlugs].some((some) => some.includes(column)));

  const isContested =
    candidates.some(({ header }) => isReplacementName(header)) && !isCrawlExport(columns.map(({ header }) => header));
  const preferences = [
    ({ header }: Column): boolean => !isContested && isUrlName(header),
    ({ header }: Column): boolean => !isContested && mentionsUrl(header),
    (column: Column): boolean => plain.includes(column),
  ];
  const [first = lone[0], ...rivals] = narrow(candidates, preferences);
  if (!first) {
    const others = filled.length > 1 || filled.some((column) => isMostly(column, holdsPaths)) ? filled : [];
    const message = `${table} has no URL: no column holds addresses such as https://example.com/a, or paths such as /a.`;
    throw others.length > 0 ? question(message, 'urlColumn', others) : new UserError(message);
  }
  if (rivals.every((rival) => isSamePages(first, rival))) return first;
  throw question(`In ${table}, the URL could be in ${namesOf([first, ...rivals])}.`, 'urlColumn', [first, ...rivals]);
}

export function findDateColumn(
  table: string,
  columns: readonly Column[],
  { dateColumn, keepsDoubtfulValues }: TableAnswers & { readonly keepsDoubtfulValues?: boolean },
  now: number,
): Column | undefined {
  if (dateColumn === NO_DATE_COLUMN) return undefined;
  if (dateColumn !== undefined) return named(table, columns, dateColumn, 'dateColumn');
  const holdsDates = (column: Column): boolean => {
    const { header, values } = column;
    const isDate = (value: string): boolean => readDate(value, now) !== undefined;
    if (isSameName(header, 'lastmod')) return true;
    if (isChangeName(header)) return values.length === 0 || values.some(isDate);
    const isMeantAsDate = (value: string): boolean => looksLikeDate(value, now) || MEANT_AS_DATE.test(value);
    if (!header) return keepsDoubtfulValues ? isHalf(values, isMeantAsDate) : isMostly(column, isMeantAsDate);
    return isMostly(column, isDateName(header) ? isDate : (value) => looksLikeDate(value, now));
  };
  const candidates = columns.filter((column) => !isOtherEventName(column.header) && holdsDates(column));
  const [first, ...rivals] = narrow(candidates, [
    ({ header }) => isSameName(header, 'lastmod'),
    ({ header }) => isChangeName(header),
    ({ header }) => !header.includes('.'),
    // WordPress has each date twice.
    ({ header }) => !/(?:gmt|utc)$/i.test(header),
  ]);
  if (!first || rivals.every(({ values }) => values.join() === first.values.join())) return first;
  const message = `In ${table}, the date of a page’s last change could be in ${namesOf([first, ...rivals])}.`;
  throw question(message, 'dateColumn', [first, ...rivals]);
}

/** What the user would call it: its header, or else its number. */
function columnName({ header, index }: Column): string {
  return header || String(index + 1);
}

/** Keeps those that meet each preference in turn, unless none does. */
function narrow(columns: readonly Column[], preferences: readonly ((column: Column) => boolean)[]): readonly Column[] {
  return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), columns);
}

function isMostly({ values }: Column, test: (value: string) => boolean): boolean {
  return values.filter(test).length * 2 > values.length;
}

/** Half is enough where the other values are kept for the user to see: of two pasted rows, one may be wrong. */
export function isHalf(values: readonly string[], test: (value: string) => boolean): boolean {
  return values.length > 0 && values.filter(test).length * 2 >= values.length;
}

/** As a URL and its path are. */
function isSamePages(one: Column, other: Column): boolean {
  const pathOf = (url: string): string => url.replace(/^https?:\/\/[^/]+/i, '');
  const isSame = (a: string, b = ''): boolean => a === b || pathOf(a) === b || a === pathOf(b);
  return one.values.length === other.values.length && one.values.every((value, at) => isSame(value, other.values[at]));
}

function named(table: string, columns: readonly Column[], name: string, remedy: 'urlColumn' | 'dateColumn'): Column {
  const found =
    columns.find(({ header }) => header === name) ??
    columns.find(({ header }) => header && isSameName(header, name)) ??
    columns.find(({ index }) => String(index + 1) === name);
  if (found) return found;
  throw question(`${table} has no column ${quote(name)}. It has ${namesOf(columns, 'and')}.`, remedy, columns);
}

function namesOf(columns: readonly Column[], conjunction: 'and' | 'or' = 'or'): string {
  const names = columns.map((column) => (column.header ? quote(column.header) : `column ${columnName(column)}`));
  return list(names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), 'others'] : names, conjunction);
}

function question(message: string, remedy: 'urlColumn' | 'dateColumn', columns: readonly Column[]): UserError {
  const choices = columns.map((column) => ({
    value: columnName(column),
    example: column.values[0]?.slice(0, 200) ?? '',
  }));
  if (remedy === 'dateColumn') choices.push({ value: NO_DATE_COLUMN, example: 'Write no dates' });
  return new UserError(message, remedy, undefined, choices);
}
