/** How the projects of each framework are known. A reader is loaded only for a project that needs it. */
import type { Framework, ProjectFolder } from '../framework';
import { unreadFrameworks } from './unread';

const BUNDLER = /^(?:vite|react-scripts|@craco\/craco|@vue\/cli-service|webpack|parcel|@rsbuild\/core)$/;
const VIEW_LIBRARY = /^(?:react|preact|vue|svelte|solid-js|lit)$/;

/** The first that fits counts. A framework comes before the router that it is built on. */
export const FRAMEWORKS: readonly Framework[] = [
  {
    name: 'Next.js',
    isIn: hasPackageOrConfig('next'),
    read: async (source) => (await import('./next')).readNext(source),
  },
  { name: 'Nuxt', isIn: hasPackageOrConfig('nuxt'), read: async (source) => (await import('./nuxt')).readNuxt(source) },
  {
    name: 'SvelteKit',
    isIn: ({ packages }) => packages.has('@sveltejs/kit'),
    read: async (source) => (await import('./sveltekit')).readSvelteKit(source),
  },
  {
    name: 'Astro',
    isIn: hasPackageOrConfig('astro'),
    read: async (source) => (await import('./astro')).readAstro(source),
  },
  ...unreadFrameworks,
  {
    name: 'Angular',
    isIn: ({ packages, names }) => packages.has('@angular/core') || names.has('angular.json'),
    read: async (source) => (await import('./angular')).readAngular(source),
  },
  {
    name: 'React Router',
    isIn: ({ packages }) => packages.has('react-router') || packages.has('react-router-dom'),
    read: async (source) => (await import('./single-page')).readReactApp(source),
  },
  {
    name: 'Vue Router',
    isIn: ({ packages }) => packages.has('vue-router'),
    read: async (source) => (await import('./single-page')).readVueApp(source),
  },
  {
    name: 'JavaScript',
    isIn: isSinglePageApp,
    read: async (source) => (await import('./single-page')).readOtherApp(source),
  },
];

/** By a package that it depends on, or by a config file, as an app in a monorepo may have no manifest of its own. */
function hasPackageOrConfig(name: string): Framework['isIn'] {
  const config = `${name}.config.`;
  return ({ packages, names }) => packages.has(name) || [...names].some((each) => each.startsWith(config));
}

/** A site of HTML pages that only bundles its scripts is no such app. */
function isSinglePageApp({ packages, names }: ProjectFolder): boolean {
  return (
    [BUNDLER, VIEW_LIBRARY].every((pattern) => [...packages.keys()].some((name) => pattern.test(name))) &&
    ![...names].some((name) => /^(?!index\.|404\.|google).*\.html$/.test(name))
  );
}
