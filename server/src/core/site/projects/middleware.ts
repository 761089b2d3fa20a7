/** Code that sees each request before the routes do. It is not followed: its words tell what it may do. */
import type { Uri } from '../../../base/uri';
import type { Evaluator } from './code/evaluator';
import { nameOf, nodesIn, stringsIn, textOf, type ParsedFile } from './code/syntax';
import { hasParameters, joinPaths, unknownRoute, type Route } from './route';

const MENTIONS_SIGN_IN = /auth|session|clerk|token|(?:log|sign)[-_]?in/i;
const MOVES_URLS = /rewrite\s*\(|reroute|locale|i18n|intl|paraglide|\b30[18]\b|redirects/i;
const ANSWERS = /redirect|new (?:Next)?Response\b|Response\.json|navigateTo|\.end\(|\bsend\(/i;
/** Imports that cannot answer a request by themselves. */
const FRAMEWORK_IMPORT = /^(?:next\/|astro\b|@sveltejs\/kit|\$(?:app|env)\b|#|h3$|node:)/;

/**
 * Adds the URLs that the middleware in `uri` may answer, and marks the routes that it guards as private.
 * `matchers` are the paths that it is run for, where the framework lets it name some.
 */
export async function withMiddleware(
  routes: readonly Route[],
  evaluator: Evaluator,
  uri: Uri | undefined,
  matchers: readonly string[] = [],
): Promise<readonly Route[]> {
  if (!uri) return routes;
  const prefixes = matchers.map(fixedStartOf);
  const isForAll = prefixes.length === 0 || matchers.some((each) => fixedStartOf(each) === '/' && each !== '/');
  const mayAnswer = (paths: readonly string[]): Route[] =>
    paths.map((path) => unknownRoute(path, { uri, line: 0 }, 'is middleware that may answer it'));
  const reach = isForAll ? ['/*'] : matchers.map((each) => (hasParameters(each) ? `${fixedStartOf(each)}*` : each));

  const file = await evaluator.files.parsed(uri);
  if (!('program' in file)) return [...routes, ...mayAnswer(reach)];
  const { code, packages } = await withImports(file, evaluator);
  const signsIn = MENTIONS_SIGN_IN.test(code);
  const { named, open } = pathsIn(file);
  const isOpaque = MOVES_URLS.test(code) || (!signsIn && (ANSWERS.test(code) || packages.length > 0));
  const areas = mayAnswer(isOpaque ? reach : named.map((path) => `${fixedStartOf(path)}*`));
  if (!signsIn) return [...routes, ...areas];

  const isUnder = (path: string, folders: readonly string[]): boolean =>
    folders.some((folder) => `${path}/`.startsWith(`${fixedStartOf(folder)}/`));
  const guarded = isForAll ? named : prefixes;
  const guardsAllOthers = isForAll && open.includes('/');
  const isGuarded = (path: string): boolean =>
    path !== '/' && !isUnder(path, open) && (guardsAllOthers || isUnder(path, guarded));
  const privateBecause = 'is behind the middleware’s sign-in';
  return [...routes.map((route) => (isGuarded(route.path) ? { ...route, privateBecause } : route)), ...areas];
}

/** `/admin` for `/admin/:path*` and for `/(admin)(.*)`. */
function fixedStartOf(pattern: string): string {
  return joinPaths(pattern.replace(/\(([\w/-]+)\)/g, '$1').split(/[:*(?]/)[0] ?? '');
}

/** The file's code without its comments, with that of the project's files that it imports. */
async function withImports(file: ParsedFile, evaluator: Evaluator): Promise<{ code: string; packages: string[] }> {
  const texts = [file.text];
  const packages: string[] = [];
  for (const statement of file.program.body) {
    const specifier = 'source' in statement ? statement.source?.value : undefined;
    if (specifier === undefined || FRAMEWORK_IMPORT.test(specifier) || /^import type/.test(textOf(file, statement)))
      continue;
    const uri = await evaluator.resolveImport(specifier, file.uri);
    if (uri) texts.push((await evaluator.files.text(uri)) ?? '');
    else packages.push(specifier);
  }
  return { code: texts.join('\n').replace(/^\s*\/\/.*|^\s*\/\*[^]*?\*\//gm, ''), packages };
}

/** The paths that the code compares a request with: those in a list of public ones, and the others. */
function pathsIn({ program }: ParsedFile): { named: string[]; open: string[] } {
  const isPath = (text: string): boolean => text.startsWith('/');
  const nodes = nodesIn(program);
  const open = nodes.flatMap((node) =>
    /public|open|allow/i.test(nameOf('id' in node ? node.id : 'key' in node ? node.key : null)) ? stringsIn(node) : [],
  );
  // A redirect's target, and the matchers, are no such paths.
  const compared = nodesIn(program, (node) => {
    const name = nameOf('callee' in node ? node.callee : 'key' in node ? node.key : null);
    return !/^(?:URL|redirect|matcher)$/.test(name) && node.type !== 'AssignmentExpression';
  }).flatMap((node) => (node.type === 'StringLiteral' ? node.value : []));
  return {
    named: compared.filter((path) => isPath(path) && fixedStartOf(path) !== '/' && !open.includes(path)),
    open: open.filter(isPath),
  };
}
