export interface PageSources {
  readonly script: string;
  readonly styles: string;
}

/**
 * The empty page that the script fills. Nothing of the user's is written into it.
 * The policy admits its two files and no connection, and has the browser refuse to parse any string as markup.
 */
export function pageHtml({ script, styles }: PageSources): string {
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Sitemap overview</title>
    <link rel="stylesheet" nonce="${nonce}" href="${styles}">
  </head>
  <body><script nonce="${nonce}" src="${script}"></script></body>
</html>`;
}
