import type { Host } from '../ports/host';
import { nodeFiles } from './files';
import { nodeWriter } from './writer';

export const nodeHost: Host = { files: nodeFiles, writer: nodeWriter, now: Date.now };
