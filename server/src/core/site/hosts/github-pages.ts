import { domainInCname } from '../address';
import { CHECK_ONLINE, unknown, type Handler } from '../resolution';
import { ifReadable, type HostReader } from './host-files';
import { staticFiles } from './static-files';

const NAME = 'GitHub Pages';
const FILES = staticFiles({ host: NAME, redirects: { '/b': '/b/' }, notFound: { '/a/': '/a' }, status: 301 });

const MARKDOWN = unknown('may be made from Markdown by Jekyll, which GitHub Pages runs', CHECK_ONLINE);
const UNDERSCORED = unknown(
  'may be left out by Jekyll, which publishes no name that starts with an underscore',
  'Add an empty file ".nojekyll" to publish such names.',
);

/**
 * GitHub Pages has no rules for redirects or headers. Without a `.nojekyll`, a deploy from a branch runs Jekyll, and one by
 * Actions does not. The files do not tell which it is, so what Jekyll would add or leave out is unknown.
 */
export const GITHUB_PAGES: HostReader = {
  id: 'github-pages',
  domains: ['github.io'],
  async read(files) {
    const cname = await files.deployed('CNAME');
    const name = domainInCname(ifReadable(cname)?.text ?? '');
    const domain = cname && name ? { name, uri: cname.uri } : undefined;
    const host = { name: NAME, detectedBy: cname && ('leftover' as const), files: FILES, domain };
    return (await files.deployed('.nojekyll')) ? host : { ...host, files: publishedByJekyll, afterFiles: madeByJekyll };
  },
};

const publishedByJekyll: Handler = (url, folder) =>
  /(?:^|\/)_/.test(folder.nameOf(url) ?? '') ? UNDERSCORED : FILES(url, folder);

/** A post's address is made of its date and its categories, so it may be any. */
const madeByJekyll: Handler = (url, folder) => {
  const stem = folder.nameOf(url)?.replace(/(?:(?:^|\/)index)?\.html$|\/$/, '') ?? '';
  const inside = stem && `${stem}/`;
  const sources = [stem, `${inside}index`, `${inside}README`].flatMap((name) => [`${name}.md`, `${name}.markdown`]);
  return folder.folders.has('_posts') || sources.some((name) => folder.has(name)) ? MARKDOWN : undefined;
};
