import { registerCommand, targetFileOf } from '../commands';
import type { Module } from '../extension';
import { checkOnline } from './check';
import { registerOpenUrl } from './open-url';
import { submit, type SubmitOptions } from './submit';

export const registerOnline: Module = (server, context) => [
  registerCommand('sitemap.checkOnline', (uri, options) => checkOnline(server, targetFileOf(uri), options)),
  registerCommand<SubmitOptions>('sitemap.submit', (uri, options) => submit(server, targetFileOf(uri), options)),
  ...registerOpenUrl(server, context),
];
