import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fileUri, nameUnder } from '../../server/src/base/uri';
import { DEFAULT_SETTINGS } from '../../server/src/core/settings/settings';
import { SiteLoader } from '../../server/src/core/site/loader';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { documentOf } from '../support/check';
import { folderWith, write } from '../support/files';
import { NOINDEX, PAGES, pagesAnd } from '../support/site';
import { listing, page } from '../support/sitemaps';

function watchedLoader(sitemap: string, files = PAGES) {
  const root = folderWith(files);
  const read = vi.fn(nodeWorkspace.read);
  const loader = new SiteLoader({ ...nodeWorkspace, read }, 'editor');
  return {
    load: async () =>
      (await loader.load(documentOf(sitemap, join(root, 'sitemap.xml')), DEFAULT_SETTINGS))?.audit?.site,
    namesRead: () => read.mock.calls.map(([uri]) => nameUnder(fileUri(root), uri)),
    change(name: string, content: string) {
      write(root, { [name]: content });
      loader.cache.forget(fileUri(join(root, name)));
    },
  };
}

test('a page is read once, and again only when it changes', async () => {
  const { load, namesRead, change } = watchedLoader(pagesAnd());
  await load();
  await load();
  change('a.html', NOINDEX);
  change('style.css', '');
  expect((await load())?.files.pages.get('a.html')?.signals?.noindex).toBeDefined();
  expect(namesRead()).toEqual(['a.html', 'b/index.html', 'index.html', 'a.html']);
});

test('the folder is not searched for an app whose routes are not files', async () => {
  const { load, namesRead } = watchedLoader(listing('/', '/pricing', '/blog', '/blog/one'), {
    'mail/welcome.html': page(),
  });
  expect(await load()).toBeUndefined();
  expect(namesRead()).toEqual([]);
});
