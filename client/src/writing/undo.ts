import type { WriteOptions, WriteResult } from '../../../server/src/protocol/messages';
import { registerCommand } from '../commands';
import type { Module } from '../server';
import { announce } from './announce';

/** Undo Last Change to Files, which also stands behind each notification's Undo button. */
export const registerUndo: Module = (server) => [
  registerCommand<WriteOptions>('sitemap.undo', async (_, options) => {
    const result = await server.run<WriteResult>('undo', undefined, options, 'Undo');
    void announce(result);
    return result;
  }),
];
