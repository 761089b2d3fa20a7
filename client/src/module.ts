import type { Disposable, ExtensionContext } from 'vscode';
import type { Server } from './server';

/** One part of the client. It must not start the server by itself. */
export type Module = (server: Server, context: ExtensionContext) => Disposable[];
