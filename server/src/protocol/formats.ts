/** The values of each command's `format` option. A frontend lists them without loading the code that writes them. */

export const CHECK_FORMATS = ['text', 'json', 'github', 'sarif', 'csv', 'html'] as const;
export type CheckFormat = (typeof CHECK_FORMATS)[number];

export const GENERATE_FORMATS = ['xml', 'text', 'html'] as const;
export type GenerateFormat = (typeof GENERATE_FORMATS)[number];

export const DIFF_FORMATS = ['text', 'json', 'markdown', 'csv'] as const;
export type DiffFormat = (typeof DIFF_FORMATS)[number];

/** The hosts that Diff writes redirects for. */
export const REDIRECT_FORMATS = ['netlify', 'vercel', 'apache', 'nginx'] as const;
export type RedirectFormat = (typeof REDIRECT_FORMATS)[number];
