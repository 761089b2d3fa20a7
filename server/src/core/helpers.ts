/**
 * What a frontend needs to read an argument or word a result as the core does. `index.ts` exports it all.
 * None of it has state or reads a file, and all of it is loaded at start-up: keep it small.
 */

// Errors and progress
export { ErrorInFile, keepUserError, PartlyDone, TextChanged, UserError } from './workspace/errors';
export { throttled } from './workspace/task';

// Wording
export { lossBeyond } from './features/compare/diff';
export { explanationLines } from './operations/generate/report';
export { withoutByteOrderMark } from './text/strings';
export { count, formatNumber, list, megabytes, printable, someOf } from './text/words';

// Files and their names
export { stemOf } from './operations/parts/names';
export { isPageName, mayBeRouteFile, PUBLIC_FOLDERS, ROUTE_FILES } from './site/paths';
export {
  CONFIG_NAME,
  hasSitemapRoot,
  isRobotsName,
  isSitemapName,
  SNIFF_LENGTH,
  TEMPLATE_ENDINGS,
} from './sitemap/recognise';
export { gunzip } from './workspace/gzip';
export { withFile } from './workspace/memory';
export { fileUri, isGzipName, pathOf, toUri } from './workspace/uri';

// What users type: settings, addresses and dates
export { withScheme } from './http/address';
export { OUTPUT_FORMATS } from './operations/generate/request';
export { SETTINGS } from './settings/settings';
export { DAY } from './sitemap/dates/calendar';
export { isW3cDate, today } from './sitemap/dates/w3c';
export { MAX_URL_LENGTH } from './sitemap/protocol';
export { hasWebScheme, standardUrl } from './sitemap/url';

// An editor's documents
export * from './editor/uris';
export { asPlainText, asSnippet, COMPLETION_TRIGGERS } from './features/completion/suggestion';
export { editedPieces, inOrder } from './text/edits';
export { remember } from './text/memo';
export { collect, readWhole } from './workspace/text-file';
