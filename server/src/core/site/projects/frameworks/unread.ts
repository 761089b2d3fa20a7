/** Frameworks and site generators whose routes are not read. Knowing them keeps their templates from passing for pages. */
import { join } from '../../../../base/uri';
import type { Framework, ProjectFolder } from '../framework';
import { unreadRoutes } from '../route';

interface Unread {
  readonly name: string;
  /** A package that its projects depend on. */
  readonly package?: RegExp;
  /** Or a file or a folder at their top, from each of these lists. */
  readonly names?: readonly (readonly string[])[];
  /** The folder that it publishes as it is, where a config cannot be expected to change that. */
  readonly publicFolder?: string;
  readonly builds?: readonly string[];
}

const UNREAD: readonly Unread[] = [
  { name: 'Gatsby', package: /^gatsby$/, publicFolder: 'static', builds: ['public'] },
  { name: 'Docusaurus', package: /^@docusaurus\/core$/, publicFolder: 'static' },
  { name: 'Remix', package: /^@remix-run\/dev$/, publicFolder: 'public' },
  { name: 'React Router framework', package: /^@react-router\/dev$/, publicFolder: 'public' },
  { name: 'TanStack', package: /^@tanstack\/\w+-(?:router|start)$/, publicFolder: 'public' },
  { name: 'SolidStart', package: /^(?:@solidjs\/start|solid-start)$/, publicFolder: 'public' },
  { name: 'Qwik', package: /^(?:@builder\.io\/qwik-city|@qwik\.dev\/router)$/, publicFolder: 'public' },
  { name: 'Analog', package: /^@analogjs\/router$/, publicFolder: 'public' },
  { name: 'Vike', package: /^(?:vike|vite-plugin-ssr)$/, publicFolder: 'public' },
  { name: 'Expo', package: /^expo-router$/, publicFolder: 'public' },
  { name: 'Ember', package: /^ember-source$/, publicFolder: 'public' },
  { name: 'Gridsome', package: /^gridsome$/, publicFolder: 'static' },
  { name: 'VitePress', names: [['.vitepress']] },
  { name: 'VuePress', names: [['.vuepress']] },
  { name: 'Eleventy', package: /^@11ty\/eleventy$/ },
  { name: 'Hexo', package: /^hexo$/, builds: ['public'] },
  {
    name: 'Hugo',
    names: [['hugo.toml', 'hugo.yaml', 'hugo.yml', 'hugo.json']],
    publicFolder: 'static',
    builds: ['public'],
  },
  {
    name: 'Hugo or Zola',
    names: [['config.toml', 'config.yaml', 'config.yml', 'config'], ['content'], ['layouts', 'themes', 'templates']],
    publicFolder: 'static',
    builds: ['public'],
  },
  {
    name: 'Jekyll',
    names: [
      ['_config.yml', '_config.yaml'],
      ['_layouts', '_includes', '_posts', '_pages', '_data', 'index.md', 'index.markdown'],
    ],
  },
  { name: 'MkDocs', names: [['mkdocs.yml', 'mkdocs.yaml']], builds: ['site'] },
  { name: 'Pelican', names: [['pelicanconf.py']], builds: ['output'] },
  { name: 'Laravel', names: [['artisan']], publicFolder: 'public' },
  { name: 'Rails', names: [['config.ru'], ['app']], publicFolder: 'public' },
  { name: 'Django', names: [['manage.py']] },
];

export const unreadFrameworks = UNREAD.map(({ name, builds, publicFolder, ...marks }): Framework => {
  const markIn = ({ packages, names }: ProjectFolder): string | undefined => {
    if ([...packages.keys()].some((each) => marks.package?.test(each))) return 'package.json';
    const found = marks.names?.map((choices) => choices.find((each) => names.has(each)));
    return found?.every(Boolean) ? found[0] : undefined;
  };
  return {
    name,
    builds,
    isIn: (folder) => markIn(folder) !== undefined,
    read(source) {
      const at = { uri: join(source.root, markIn(source) ?? ''), line: 0 };
      return Promise.resolve({
        routes: [unreadRoutes(at, `shows a ${name} project, whose routes are not read`)],
        publicFolder: join(source.root, publicFolder ?? ''),
        copies: publicFolder ? undefined : () => false,
        mayPublish: () => true,
        isUnread: true,
      });
    },
  };
});
