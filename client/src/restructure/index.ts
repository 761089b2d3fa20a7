import { registerCommand, targetFileOf } from '../commands';
import type { Module } from '../extension';
import { convert } from './convert';
import { merge } from './merge';
import { Run, type Name, type Options } from './run';
import { split } from './split';

export const registerRestructure: Module = (server) =>
  Object.entries({ split, merge, convert }).map(([name, prompt]) =>
    registerCommand<Options>(`sitemap.${name}`, async (uri, options) => {
      const run = new Run(server, name as Name, targetFileOf(uri));
      await run.saveFirst(options === undefined);
      return run.announce(await (options ? run.once(options) : prompt(run)));
    }),
  );
