/** https://vercel.com/docs/project-configuration/vercel-json */

import { join } from '../../../base/uri';
import type { Url } from '../../sitemap/url';
import { CHECK_ONLINE, unknown, type Redirected } from '../resolution';
import { functionAt, functionInFile } from './functions';
import { ifReadable, isUnreadable, type HostFiles, type HostReader } from './host-files';
import { answerByRule, noindexFinder, ruleFinder, type HostRule } from './rules';
import { staticFiles, withPath } from './static-files';
import { parseVercelJson, type VercelConfig } from './vercel-json';

const NAME = 'Vercel';
const OTHER_ROUTES = unknown('may be served by the routes or the bulk redirects of vercel.json', CHECK_ONLINE);

/**
 * In Vercel's order: `cleanUrls`, `trailingSlash`, redirects, files, rewrites.
 * `/a` is taken to get `a.html` even without `cleanUrls`, as a framework's preset may see to that.
 */
export const VERCEL: HostReader = {
  id: 'vercel',
  domains: ['vercel.app'],
  async read(files) {
    const json = await files.config('vercel.json', parseVercelJson);
    const config = ifReadable(json);
    const [findRedirect, findRewrite] = [ruleFinder(config?.redirects ?? []), ruleFinder(config?.rewrites ?? [])];
    return {
      name: NAME,
      detectedBy: json && 'config',
      unreadable: isUnreadable(json) ? json : undefined,
      functions: await functionsOf(files),
      beforeFiles(url) {
        const respelling = config && (cleanUrl(url, config) ?? trailingSlash(url, config));
        const [redirect] = respelling ? [] : findRedirect(url);
        return redirect ? answerByRule(redirect, url, NAME) : respelling;
      },
      files: staticFiles(),
      afterFiles(url) {
        const [rewrite] = findRewrite(url);
        return config?.hasOtherRoutes ? OTHER_ROUTES : rewrite && answerByRule(rewrite, url, NAME);
      },
      noindexRule: noindexFinder(config?.headers ?? []),
    };
  },
};

/** Each script in `api/` answers at its own path. A project's own middleware is read with its routes. */
async function functionsOf(files: HostFiles): Promise<HostRule[]> {
  const rules = Array.from(await files.scriptsIn('api'), ([name, { uri }]) => functionInFile(`api/${name}`, uri));
  for (const name of files.deployment.project ? [] : ['middleware.js', 'middleware.ts']) {
    const folder = await files.folderWith(name);
    if (folder) rules.push(functionAt('*', { uri: join(folder, name), line: 0 }));
  }
  return rules;
}

function cleanUrl(url: Url, { cleanUrls, trailingSlash }: VercelConfig): Redirected | undefined {
  const stem = url.path.replace(/(?:\/index(?:\.html)?|\.html)\/?$/, '');
  if (!cleanUrls?.isOn || stem === url.path) return undefined;
  const target = withPath(url, trailingSlash?.isOn ? `${stem}/` : stem);
  return { kind: 'redirect', target, status: 308, at: cleanUrls.at, isRespelling: true };
}

function trailingSlash(url: Url, { trailingSlash: option }: VercelConfig): Redirected | undefined {
  if (!option || url.path === '/' || url.path.startsWith('/.well-known')) return undefined;
  const hasSlash = url.path.endsWith('/');
  const bare = hasSlash ? url.path.slice(0, -1) : url.path;
  const name = bare.slice(bare.lastIndexOf('/') + 1);
  // A name with an ending, even `v1.2`, passes for a file and loses its slash. One with any other dot is left alone.
  const changes = hasSlash ? !option.isOn || /.\.\w+$/.test(name) : option.isOn && !name.includes('.');
  if (!changes) return undefined;
  const target = withPath(url, hasSlash ? bare : `${bare}/`);
  return { kind: 'redirect', target, status: 308, at: option.at, isRespelling: true };
}
