import { RULES } from '../src/core/rules';
import { LEVELS, SETTINGS } from '../src/core/settings/settings';

/** Settings that only the editor has. */
const EDITOR_SETTINGS = {
  updateOnSave: {
    type: 'boolean',
    default: false,
    scope: 'resource',
    markdownDescription:
      'Update the sitemap when you save one of the site’s HTML files or routes. This never drops an entry.',
  },
  'indexNow.endpoint': {
    type: 'string',
    default: 'https://api.indexnow.org/indexnow',
    scope: 'machine',
    markdownDescription: 'Where Submit sends URLs. A user setting alone: a workspace cannot change it.',
  },
};

function sharedSettings(): [string, { default: unknown; markdownDescription: string }][] {
  return Object.entries(SETTINGS).map(([key, { description, schema, default: fallback = '' }]) => [
    key,
    { ...schema, default: fallback, markdownDescription: description, ...(key === 'rules' && ruleLevels()) },
  ]);
}

function ruleLevels(): object {
  const properties = RULES.map(({ id, severity, about }) => [
    id,
    { type: 'string', enum: LEVELS, default: severity, markdownDescription: about.finds },
  ]);
  return { properties: Object.fromEntries(properties) as object, additionalProperties: false };
}

/** `contributes.configuration` of the manifest. */
export function editorConfiguration(): object {
  const shared = sharedSettings().map(([key, setting]) => [key, { ...setting, scope: 'resource' }] as const);
  const all = [...shared, ...Object.entries(EDITOR_SETTINGS)];
  return {
    title: 'Sitemap Tools',
    properties: Object.fromEntries(all.map(([key, setting]) => [`sitemap.${key}`, setting])),
  };
}

export function configFileSchema(): object {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'sitemap.config.json',
    type: 'object',
    allowTrailingCommas: true,
    properties: { $schema: { type: 'string' }, ...Object.fromEntries(sharedSettings()) },
    additionalProperties: false,
  };
}

export function settingsPage(): string {
  const row = ([key, setting]: [string, { default: unknown; markdownDescription: string }]): string =>
    `| \`${key}\` | ${setting.default === '' ? 'none' : `\`${JSON.stringify(setting.default)}\``} | ${setting.markdownDescription} |`;
  const table = (rows: string[]): string => ['| Key | Default | Meaning |', '|---|---|---|', ...rows].join('\n');
  return `# Settings

Checking a file needs no setting. There are three places to give one, and the first that has it wins:

1. A flag, such as \`--base-url\` or \`--max-urls\`. A list repeats its flag; \`pages\`, \`tables\` and \`ignoreUrls\` have none, and \`rules\` is \`--rule ID=LEVEL\`.
2. The nearest \`sitemap.config.json\` in or above the sitemap's folder. The editor and the CLI both read it, so they agree. Give each site of a repository its own.
3. The editor's settings, under \`sitemap.\`.

\`rules\` and \`ignoreUrls\` are merged key by key. A path starts from the config file's folder, the workspace folder or, in a flag, the working folder. The editor saves your answers in the config file, and makes one if need be. Until then, \`rules\` and settings that the editor already holds go into the editor's. It names and ignores a bad value.

In a list of globs, a folder's name stands for all that is in it, \`!\` makes an exception, and the last match decides. A glob for URLs may name a query: \`shop?colour=*\`, or \`?s=*\` on any path.

\`\`\`jsonc
// sitemap.config.json; comments and trailing commas are fine
{
  "baseUrl": "https://example.com",
  "root": "dist",
  "exclude": ["drafts/**"],
  "pages": [{ "match": "blog/**", "changefreq": "monthly" }],
  "rules": { "url-fragment": "off" }
}
\`\`\`

${table(sharedSettings().map(row))}

## In the editor alone

${table(Object.entries(EDITOR_SETTINGS).map(row))}
`;
}
