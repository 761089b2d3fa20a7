/**
 * The README or the changelog, for the Extensions view. That view keeps a picture or a link only if it is on the web, and shows any other
 * as broken. vsce makes them so from the project's public address. Without one, they are left out.
 *
 * @param {string} markdown
 * @param {{ repository?: unknown, vsce?: { baseContentUrl?: string } }} manifest
 * @returns {string}
 */
export function extensionPage(markdown, { repository, vsce }) {
  if (repository || vsce?.baseContentUrl) return markdown;
  return markdown.replace(/^!\[.*\s*/gm, '').replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');
}
