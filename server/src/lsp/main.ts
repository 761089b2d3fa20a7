/** The server in Node. It runs from `dist/`, beside `docs/`. */

import { resolve } from 'node:path';
import { createConnection } from 'vscode-languageserver/node';
import { fileUri } from '../base/uri';
import { nodeWorkspace } from '../hosts/node';
import { serve } from './serve';

serve(createConnection(), { workspace: nodeWorkspace, rulesPage: fileUri(resolve(__dirname, '../docs/rules.md')) });
