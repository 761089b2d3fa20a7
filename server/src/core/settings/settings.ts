/** The one definition of the settings. The editor's settings, the config schema, the flags and the docs follow it. */

import type { Uri } from '../../base/uri';
import { CHANGE_FREQUENCIES, MAX_BYTES, MAX_ENTRIES, type ChangeFrequency } from '../sitemap/protocol';

export const LEVELS = ['error', 'warning', 'info', 'hint', 'off'] as const;
export type Level = (typeof LEVELS)[number];
export type Severity = Exclude<Level, 'off'>;
const HOSTS = [
  'auto',
  'github-pages',
  'netlify',
  'vercel',
  'cloudflare-pages',
  'cloudflare-workers',
  'firebase',
  'apache',
  'other',
] as const;
export type UrlStyle = 'auto' | 'file' | 'clean' | 'bare' | 'slash';

export interface PageDefaults {
  readonly match: string;
  readonly changefreq?: ChangeFrequency;
  readonly priority?: number;
}

/** Where Generate gets pages, as the user names it. Only the disk tells whether a path is a folder or a table. */
export type NamedSource =
  | { readonly kind: 'path'; readonly uri: Uri }
  | { readonly kind: 'address'; readonly address: string }
  | { readonly kind: 'input' };

/** What the user has said of one table, where its own rows leave it open. */
export type TableAnswers = Partial<Pick<Settings, 'urlColumn' | 'dateColumn' | 'dateOrder'>>;

export interface Settings {
  readonly baseUrl: string | undefined;

  readonly root: Uri | undefined;
  readonly sources: readonly NamedSource[];
  readonly exclude: readonly string[];
  readonly routes: readonly string[];
  readonly hosting: (typeof HOSTS)[number];
  readonly urlStyle: UrlStyle;
  readonly lastmod: 'auto' | 'content' | 'git' | 'mtime' | 'none';
  readonly urlColumn: string | undefined;
  readonly dateColumn: string | undefined;
  readonly dateOrder: 'auto' | 'dmy' | 'mdy';
  /** By the table's path, and once resolved by its URI. */
  readonly tables: Readonly<Record<string, TableAnswers>>;
  readonly maxUrls: number;
  readonly maxBytes: number;
  readonly images: boolean;
  readonly pages: readonly PageDefaults[];
  readonly servedAt: string | undefined;
  readonly maxPages: number;
  readonly concurrency: number;
  /** Absolute globs with forward slashes, once resolved. */
  readonly ignoreFiles: readonly string[];
  /** By the rule's id. */
  readonly ignoreUrls: Readonly<Record<string, readonly string[]>>;
  readonly rules: Readonly<Record<string, Level>>;
}

/** As a file, the editor or the flags give them. */
export type GivenSettings = Partial<
  Omit<Settings, 'root' | 'sources'> & { readonly root: string; readonly sources: readonly string[] }
>;

/** The part of JSON Schema that the settings use. */
export interface Schema {
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly patternErrorMessage?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | false;
}

export interface SettingDefinition<T> {
  readonly description: string;
  readonly schema: Schema;
  readonly default: T;
}

const GLOBS: Schema = { type: 'array', items: { type: 'string' } };

const DATE_ORDER: Schema = { type: 'string', enum: ['auto', 'dmy', 'mdy'] };

function address(example: string): Schema {
  return {
    type: 'string',
    pattern: '^$|^[Hh][Tt][Tt][Pp][Ss]?://[^\\s/?#]+(/[^?#]*)?$',
    patternErrorMessage: `a full address such as ${example}, with no query or fragment`,
  };
}

export const SETTINGS: { readonly [Key in keyof Settings]: SettingDefinition<Settings[Key]> } = {
  baseUrl: {
    description: 'The public address of `root`, such as `https://example.com` or `https://example.com/docs`.',
    schema: address('https://example.com'),
    default: undefined,
  },
  root: {
    description: 'The folder that is deployed, such as `dist`.',
    schema: { type: 'string' },
    default: undefined,
  },
  sources: {
    description:
      'What Generate and Update read: folders of HTML pages, addresses of running sites, and tables of URLs. By default, the `root` folder.',
    schema: { type: 'array', items: { type: 'string' } },
    default: [],
  },
  exclude: {
    description: 'Globs of pages to leave out, relative to `root`, such as `drafts/**`. `!` makes an exception.',
    schema: GLOBS,
    default: [],
  },
  routes: {
    description:
      'Globs of URL paths below the site’s address that a program serves, such as `shop/**`. ' +
      'They are never missing, and never dropped.',
    schema: GLOBS,
    default: [],
  },
  hosting: {
    description:
      'The service that serves `root`, which decides what a URL gets: a page, a redirect or a 404. ' +
      '`auto` goes by the host’s name and its files, and `other` assumes nothing.',
    schema: { type: 'string', enum: HOSTS },
    default: 'auto',
  },
  urlStyle: {
    description:
      'How `a.html` and `b/index.html` are addressed: `file` gives `/a.html` and `/b/`, `clean` gives `/a` and `/b/`, ' +
      '`bare` gives `/a` and `/b`, and `slash` gives `/a/` and `/b/`. ' +
      '`auto` follows the page’s canonical link, then the existing sitemap, then `file`.',
    schema: { type: 'string', enum: ['auto', 'file', 'clean', 'bare', 'slash'] },
    default: 'auto',
  },
  lastmod: {
    description:
      'Where dates come from. `auto` takes the page’s own metadata, then git, and otherwise writes none. ' +
      '`content` takes the page’s own metadata, and otherwise dates a page when its text changes. ' +
      '`mtime` takes file times, which a build or a checkout makes false.',
    schema: { type: 'string', enum: ['auto', 'content', 'git', 'mtime', 'none'] },
    default: 'auto',
  },
  urlColumn: {
    description: 'The column of a table that holds the URLs, by its header or its number. By default, it is found.',
    schema: { type: 'string' },
    default: undefined,
  },
  dateColumn: {
    description: 'The column of a table that holds the date of the last change, or `none`. By default, it is found.',
    schema: { type: 'string' },
    default: undefined,
  },
  dateOrder: {
    description:
      'Whether `05/03/2024` in a table has the day first (`dmy`) or the month (`mdy`). `auto` goes by its other dates.',
    schema: DATE_ORDER,
    default: 'auto',
  },
  tables: {
    description:
      'The `urlColumn`, `dateColumn` and `dateOrder` of single tables, such as `{ "data/us.csv": { "dateOrder": "mdy" } }`. ' +
      'Those three settings are for the other tables in `sources`, or for any table if it names none.',
    schema: {
      type: 'object',
      additionalProperties: {
        type: 'object',
        properties: { urlColumn: { type: 'string' }, dateColumn: { type: 'string' }, dateOrder: DATE_ORDER },
        additionalProperties: false,
      },
    },
    default: {},
  },
  maxUrls: {
    description: 'The most URLs to write into one sitemap. Lower it for smaller parts.',
    schema: { type: 'integer', minimum: 1, maximum: MAX_ENTRIES },
    default: MAX_ENTRIES,
  },
  maxBytes: {
    description: 'The most bytes to write into one sitemap, before compression.',
    schema: { type: 'integer', minimum: 1, maximum: MAX_BYTES },
    default: MAX_BYTES,
  },
  images: {
    description: 'List each page’s images when generating.',
    schema: { type: 'boolean' },
    default: false,
  },
  pages: {
    description: 'A `changefreq` and a `priority` for new entries whose file matches a glob. The last match wins.',
    schema: {
      type: 'array',
      items: {
        type: 'object',
        properties: {
          match: { type: 'string' },
          changefreq: { type: 'string', enum: Object.keys(CHANGE_FREQUENCIES) },
          priority: { type: 'number', minimum: 0, maximum: 1 },
        },
        required: ['match'],
        additionalProperties: false,
      },
    },
    default: [],
  },
  servedAt: {
    description:
      'Where to request the site’s URLs instead, such as `http://localhost:3000`. Results are worded in the public address.',
    schema: address('http://localhost:3000'),
    default: undefined,
  },
  maxPages: {
    description: 'The most pages that one crawl requests.',
    schema: { type: 'integer', minimum: 1, maximum: 1_000_000 },
    default: 200_000,
  },
  concurrency: {
    description: 'How many requests are sent at a time.',
    schema: { type: 'integer', minimum: 1, maximum: 64 },
    default: 4,
  },
  ignoreFiles: { description: 'Globs of sitemaps not to check.', schema: GLOBS, default: [] },
  ignoreUrls: {
    description:
      'The URLs for which a rule reports nothing, by its id, such as `{ "page-noindex": ["legal/**"] }`. ' +
      'The globs are matched as those of `routes` are.',
    schema: { type: 'object', additionalProperties: GLOBS },
    default: {},
  },
  rules: {
    description: 'The level of each rule, by its id: `error`, `warning`, `info`, `hint` or `off`.',
    schema: { type: 'object', additionalProperties: { type: 'string', enum: LEVELS } },
    default: {},
  },
};

export const DEFAULT_SETTINGS = Object.fromEntries(
  Object.entries(SETTINGS).map(([key, definition]) => [key, definition.default]),
) as unknown as Settings;
