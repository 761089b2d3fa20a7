import { TEMPLATE_ENDINGS } from '../../server/src/protocol/file-kinds';

/** The documents that may be ours. A template keeps the language that its own extension gives it. */
export const SELECTOR = [
  { language: 'xml' },
  { language: 'sitemap-text' },
  { language: 'robots-txt' },
  { pattern: `**/*[sS]itemap*.{xml,xml.php,${TEMPLATE_ENDINGS.join()}}` },
  { pattern: '**/robots.txt' },
];
