/** The documents that may be ours. A template keeps the language that its own extension gives it. */
export const SELECTOR = [
  { language: 'xml' },
  { language: 'sitemap-text' },
  { language: 'robots-txt' },
  { pattern: '**/*[sS]itemap*.xml{,.erb,.php,.liquid,.njk,.j2,.jinja,.jinja2,.ejs,.tmpl,.twig}' },
  { pattern: '**/robots.txt' },
];
