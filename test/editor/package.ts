import { createVSIX } from '@vscode/vsce';
import path from 'node:path';
import type { TestProject } from 'vitest/node';
import { temporaryFolder } from '../../client/launcher/environment';

/** Packages the last build, for the tests to install. */
export default async function setup(project: TestProject) {
  const packagePath = path.join(temporaryFolder(), 'extension.vsix');
  await createVSIX({ packagePath });
  project.provide('vsix', packagePath);
}
