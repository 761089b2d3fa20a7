import { asArray, asRecord, asString, field } from '../../text/untyped';
import type { LineInFile } from '../resolution';
import { parseJson } from './config-syntax';
import { isUnreadable, type HostFile, type UnreadableFile } from './host-files';
import { pathPattern, type PathToRegexp } from './path-pattern';
import {
  rewriteRule,
  robotsHeaderRule,
  uncertain,
  type HostRule,
  type RedirectRule,
  type RobotsHeaderRule,
  type UrlPattern,
} from './rules';

export interface VercelConfig {
  /** The folder that is deployed, relative to this config file. */
  readonly outputFolder: string | undefined;
  readonly cleanUrls: Option | undefined;
  readonly trailingSlash: Option | undefined;
  readonly redirects: readonly RedirectRule[];
  readonly rewrites: readonly RedirectRule[];
  readonly headers: readonly RobotsHeaderRule[];
  /** It routes in a way that is not read here: by `routes`, or by a file of bulk redirects. */
  readonly hasOtherRoutes: boolean;
}

interface Option {
  readonly isOn: boolean;
  readonly at: LineInFile;
}

export async function parseVercelJson(file: HostFile): Promise<VercelConfig | UnreadableFile> {
  const [json, library] = await Promise.all([parseJson(file, true), import('path-to-regexp')]);
  if (isUnreadable(json)) return json;
  const [config, placeOf] = [asRecord(json.value), json.placeOf];
  const option = (name: string): Option | undefined => {
    const isOn = config[name];
    return typeof isOn === 'boolean' ? { isOn, at: placeOf(name) } : undefined;
  };
  const rules = (name: string): (HostRule & { values: Readonly<Record<string, unknown>> })[] =>
    asArray(config[name]).flatMap((rule, index) => {
      const pattern = patternOf(rule, library);
      return pattern ? { pattern, at: placeOf(name, index, 'source'), values: asRecord(rule) } : [];
    });

  return {
    outputFolder: asString(config.outputDirectory),
    cleanUrls: option('cleanUrls'),
    trailingSlash: option('trailingSlash'),
    redirects: rules('redirects').flatMap(({ values: { destination: to, permanent, statusCode }, ...rule }) => {
      const status = typeof permanent === 'boolean' ? (permanent ? 308 : 307) : Number(statusCode) || 308;
      return typeof to === 'string' ? { ...rule, to, status } : [];
    }),
    rewrites: rules('rewrites').map(({ values, ...rule }) => rewriteRule(rule, values.destination)),
    headers: rules('headers').flatMap(({ values, ...rule }) => robotsHeaderRule(rule, values.headers)),
    hasOtherRoutes: 'routes' in config || 'bulkRedirectsPath' in config,
  };
}

/** Of the things that a rule `has` or is `missing`, a URL shows only the host. */
function patternOf(rule: unknown, library: PathToRegexp): UrlPattern | undefined {
  const { source, has, missing } = asRecord(rule);
  const hosts = asArray(has).flatMap((each) =>
    field(each, 'type') === 'host' ? (asString(field(each, 'value')) ?? []) : [],
  );
  const pattern = typeof source === 'string' ? pathPattern(source, library) : undefined;
  if (!pattern) return undefined;
  const onHost: UrlPattern = {
    glob: pattern.glob,
    match: (url) =>
      hosts.every((host) => url.origin.endsWith(`//${host.replaceAll('\\.', '.')}`)) ? pattern.match(url) : undefined,
  };
  return asArray(has).length > hosts.length || asArray(missing).length > 0 ? uncertain(onHost) : onHost;
}
