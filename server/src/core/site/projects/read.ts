/** A module of its own, so that a site which is no project does not load the code that reads one. */
import { withBuildSteps } from './build-steps';
import { Evaluator } from './code/evaluator';
import { importResolver } from './code/imports';
import type { Framework, ProjectFolder } from './framework';
import { RoutedProject } from './project';

/** The routes that its framework gives a project, with those that its own build steps may add. */
export async function readProject(framework: Framework, folder: ProjectFolder): Promise<RoutedProject> {
  const { root, files } = folder;
  const source = { ...folder, evaluator: new Evaluator(files, importResolver(files, root)) };
  return new RoutedProject(framework.name, root, await withBuildSteps(await framework.read(source), source));
}
