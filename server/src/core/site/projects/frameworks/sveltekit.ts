import { join } from '../../../../base/uri';
import { stringOf } from '../code/values';
import { Config, scriptNames } from '../config';
import { CONVENTIONS, readFileRoutes } from '../file-routes';
import type { App, ProjectSource } from '../framework';
import { withMiddleware } from '../middleware';

export async function readSvelteKit(source: ProjectSource): Promise<App> {
  const { root, files, evaluator } = source;
  const config = await optionsOf(source);
  const src = (await config.folder(root, 'files', 'src')) ?? join(root, 'src');
  const folder = (await config.folder(root, 'files', 'routes')) ?? join(src, 'routes');
  let routes = await readFileRoutes(files, folder, CONVENTIONS.svelteKit);
  for (const hooks of ['hooks', 'hooks.server', 'hooks.server/index'])
    routes = [...(await withMiddleware(routes, evaluator, await files.first(src, scriptNames(hooks))))];
  const slashes: (string | undefined)[] = [];
  for (const name of scriptNames('+layout', '+layout.server')) {
    const layout = await files.first(folder, [name]);
    const option = layout && (await evaluator.export(layout, 'trailingSlash'));
    if (option) slashes.push(stringOf(option));
  }
  const [slash = 'never'] = slashes;
  return {
    routes: [...routes, ...(await config.unknownIfSet('files', 'hooks'))],
    publicFolder: (await config.folder(root, 'files', 'assets')) ?? join(root, 'static'),
    basePath: await config.string('paths', 'base'),
    trailingSlash: slash === 'ignore' ? undefined : slash === 'always',
    writesHtml: true,
  };
}

/** SvelteKit's options are passed to the Vite plugin, or else are the `kit` of svelte.config.js. */
async function optionsOf({ root, files, evaluator }: ProjectSource): Promise<Config> {
  const vite = await Config.in(evaluator, await files.first(root, scriptNames('vite.config')));
  const plugin = (await vite.plugins('plugins')).find(({ name }) => name === '@sveltejs/kit/vite')?.value;
  const [options] = plugin?.kind === 'call' ? plugin.args : [];
  if (options) return new Config(evaluator, [await evaluator.evaluate(options)]);
  const svelte = await Config.in(evaluator, await files.first(root, scriptNames('svelte.config')));
  return new Config(evaluator, await svelte.items('kit'));
}
