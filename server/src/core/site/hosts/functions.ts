/** The code that a host runs beside a site's files. Where it is called can be read, but not what it answers. */

import type { Uri } from '../../../base/uri';
import { encodeName } from '../../sitemap/encode-url';
import { CHECK_ONLINE, unknown, type Handler, type LineInFile } from '../resolution';
import { anyUrlFitting, ruleFinder, type HostRule } from './rules';

/** Cloudflare, Netlify and Vercel keep these paths for their own services, such as resizing an image. */
const SERVICE_PATH = /^\/(?:cdn-cgi|\.netlify|_vercel)\//;
const BY_SERVICE = unknown('may be answered by a service of the host', CHECK_ONLINE);

export function functionsHandler(functions: readonly HostRule[]): Handler {
  const find = ruleFinder(functions);
  return (url) => {
    if (SERVICE_PATH.test(url.path)) return BY_SERVICE;
    const [match] = functions.length > 0 ? find(url) : [];
    return match && unknown('may be answered by a function', CHECK_ONLINE, match.rule.at);
  };
}

/** A function for a path such as `/quote` or `/shop/:id`. From its first placeholder on, it may answer anything. */
export function functionAt(path: string, at: LineInFile): HostRule {
  const [start = '', ...rest] = path.split(/\/?[:*([{?]/);
  return { pattern: anyUrlFitting(encodeName(start) + (rest.length > 0 ? '*' : '')), at };
}

/** A function whose file's name is its path: `shop/[id].ts`, `index.js`, or `_middleware.js` for all in its folder. */
export function functionInFile(name: string, uri: Uri): HostRule {
  const path = `/${name}`.replace(/(?:\/index)?\.\w+$/, '').replace(/_middleware$/, '*');
  return functionAt(path, { uri, line: 0 });
}
