/** The pages that Jekyll adds to a folder of HTML files. GitHub Pages runs it, and a `_config.yml` shows it on any host. */
import { CHECK_ONLINE, unknown, type Handler } from './resolution';

const MARKDOWN = unknown('may be made from Markdown by Jekyll', CHECK_ONLINE);

/** A post's address is made of its date and its categories, so it may be any. */
export const madeByJekyll: Handler = (url, folder) => {
  const stem = folder.nameOf(url)?.replace(/(?:(?:^|\/)index)?\.html$|\/$/, '') ?? '';
  const inside = stem && `${stem}/`;
  const sources = [stem, `${inside}index`, `${inside}README`].flatMap((name) => [`${name}.md`, `${name}.markdown`]);
  return folder.folders.has('_posts') || sources.some((name) => folder.has(name)) ? MARKDOWN : undefined;
};
