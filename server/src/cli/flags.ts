import { InvalidArgumentError, Option, type Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasWebScheme } from '../base/address';
import { SETTINGS } from '../core';

type PlainSetting = Exclude<keyof typeof SETTINGS, 'sources' | 'tables' | 'pages' | 'ignoreUrls' | 'rules'>;

const PLACEHOLDERS: Readonly<Record<PlainSetting, string>> = {
  baseUrl: '<url>',
  root: '<folder>',
  exclude: '<glob>',
  routes: '<glob>',
  hosting: '<host>',
  urlStyle: '<style>',
  lastmod: '<source>',
  urlColumn: '<name>',
  dateColumn: '<name>',
  dateOrder: '<order>',
  maxUrls: '<count>',
  maxBytes: '<count>',
  images: '',
  servedAt: '<url>',
  maxPages: '<count>',
  concurrency: '<count>',
  ignoreFiles: '<glob>',
};

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function parseLocalPath(value: string): string {
  if (hasWebScheme(value)) throw new InvalidArgumentError('This command reads from disk, so give a path.');
  return value;
}

/** Takes only a plain file for `--out`. Writing renames a new file into place, which would replace a device or a pipe. */
export function parseOutput(value: string): string {
  const stats = existsSync(value) ? statSync(value) : undefined;
  if (stats?.isDirectory() || /(^|[\\/])$/.test(value)) {
    throw new InvalidArgumentError(`Name a file, such as ${join(value, 'sitemap.xml')}.`);
  }
  if (value === '-' || stats?.isFile() === false) {
    throw new InvalidArgumentError('Name a file: the result cannot go to standard output or a device.');
  }
  return value;
}

export function addSettingFlags(command: Command, keys: readonly PlainSetting[]): Command {
  for (const key of keys) {
    const { description, schema } = SETTINGS[key];
    const help = description.replaceAll('`', '') + (schema.type === 'array' ? ' May be repeated.' : '');
    const option = new Option(`${flagOf(key)} ${PLACEHOLDERS[key]}`.trim(), help).helpGroup('Settings:');
    if (schema.type === 'array') option.argParser(repeatable);
    if (schema.type === 'integer') option.argParser((value) => (/^\d+$/.test(value) ? Number(value) : value));
    command.addOption(option);
  }
  return command;
}

/** Adds the flags that every command has which requests pages. */
export function addRequestFlags(command: Command, keys: readonly PlainSetting[] = []): Command {
  const options = [
    new Option('--header <line>', 'send "Name: value" to the site’s own origin; may be repeated').argParser(withHeader),
    new Option('--user-agent <name>', 'in place of sitemap-tools'),
    new Option('--ignore-robots', 'also request what the live robots.txt disallows'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Requests:'));
  return addSettingFlags(command, ['servedAt', 'concurrency', ...keys]);
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Without its quotes, a header ends at the colon, and an error would show the secret after it as a path. */
function withHeader(line: string, earlier?: string[]): string[] {
  if (/^[\w-]+:$/.test(line)) throw new InvalidArgumentError('Put the whole "Name: value" in quotes.');
  return repeatable(line, earlier);
}
