/** What the source of one page or layout says of it: noindex, a redirect, "not found", or a check that one is signed in. */
import type { Node } from '@babel/types';
import type { Uri } from '../../../base/uri';
import { exportsOf } from './code/scope';
import {
  isFunction,
  isScriptName,
  isTrue,
  lineOf,
  nameOf,
  nodesIn,
  parseFile,
  propertyOf,
  stringAt,
  stringsIn,
  textOf,
} from './code/syntax';
import type { ParsedFile } from './code/syntax';
import { isNoindex, noindexInMarkup } from './noindex';
import { isGuardName, sendsToSignIn, SIGNS_IN } from './privacy';
import type { PageFacts, RouteRedirect } from './route';

export interface PageCode extends PageFacts {
  /** It shows "not found", whatever the URL. */
  readonly isNotFound?: boolean;
  /** It may undo a layout's noindex. */
  readonly mayAllowIndexing?: boolean;
}

/** A file that has none of these words is not parsed. */
const WORTH_PARSING =
  /noindex|robots|\b(?:(?:permanent)?redirect|navigateTo|notFound|middleware)\s*[(:]|error\([^)]*404|\/(?:(?:log|sign)[-_]?in|auth)\b|\bwith\w*Auth/i;
/** The exports of a page that its framework uses for each visit. */
const READ_BY_FRAMEWORK = ['default', 'metadata', 'generateMetadata', 'getServerSideProps', 'getStaticProps', 'load'];
const BRANCH = /^(?:If|Switch|Try|For\w*|While)Statement$|^(?:Conditional|Logical)Expression$/;
const DEFAULT_STATUS = new Map([
  ['redirect', 307],
  ['permanentRedirect', 308],
  ['navigateTo', 302],
]);

export async function readPageCode(text = '', uri: Uri): Promise<PageCode> {
  const mayAllowIndexing = /robots|generateMetadata|metadata\b[^=\n]*=\s*[^\s{]|\.\.\.\w*meta/i.test(text);
  if (!WORTH_PARSING.test(text)) return { mayAllowIndexing };
  const file = await parseFile(uri, text);
  const inMarkup = isScriptName(uri) ? undefined : noindexInMarkup(text, uri);
  if (!('program' in file)) return { mayAllowIndexing, noindex: inMarkup };
  const always = alwaysRun(file);
  const noindex = always.find(isNoindex);
  return {
    mayAllowIndexing,
    noindex: noindex ? lineOf(file, noindex) : inMarkup,
    redirect: always.flatMap((node) => redirectBy(file, node) ?? [])[0],
    isNotFound: always.some((node) => node.type === 'CallExpression' && isNotFoundCall(file, node)),
    privateBecause: always.some(isRedirectCall) ? 'only redirects' : guardIn(file, always),
  };
}

/** A page's own word counts before that of the layouts around it, the nearest first. */
export function withLayouts(page: PageCode, layouts: readonly PageCode[]): PageFacts {
  const sources = [page, ...layouts];
  const hiding = sources.findIndex(({ noindex }) => noindex);
  const mayBeUndone = sources.slice(0, Math.max(hiding, 0)).some(({ mayAllowIndexing }) => mayAllowIndexing);
  const guard = sources.find(({ privateBecause }) => privateBecause)?.privateBecause;
  return {
    redirect: page.redirect,
    noindex: mayBeUndone ? undefined : sources[hiding]?.noindex,
    privateBecause: guard ?? (mayBeUndone ? 'is in a layout that says noindex' : undefined),
  };
}

/** The code that every visit runs: outside any condition, and before any early return. */
export function unconditional(body: Node): Node[] {
  const statements = body.type === 'BlockStatement' || body.type === 'Program' ? body.body : [body];
  const leaves = (node: Node): boolean =>
    BRANCH.test(node.type) && nodesIn(node, (each) => !isFunction(each)).some(isExit);
  const end = statements.findIndex(leaves);
  // A constant, such as the metadata for an error, may be used only under a condition.
  const enters = (node: Node): boolean =>
    !isFunction(node) && !BRANCH.test(node.type) && node.type !== 'VariableDeclaration';
  return statements.slice(0, end < 0 ? undefined : end).flatMap((each) => (enters(each) ? nodesIn(each, enters) : []));
}

export function redirectBy(file: ParsedFile, node: Node): RouteRedirect | undefined {
  const at = lineOf(file, node);
  if (node.type === 'ObjectProperty' && nameOf(node.key) === 'redirect') {
    const to = stringAt(propertyOf(node.value, 'destination'));
    return to === undefined ? undefined : { to, at, status: isTrue(propertyOf(node.value, 'permanent')) ? 308 : 307 };
  }
  if (node.type !== 'CallExpression') return undefined;
  const usual = DEFAULT_STATUS.get(nameOf(node.callee));
  const to = node.arguments.flatMap((each) => stringAt(each) ?? [])[0];
  const status = nodesIn(node)
    .flatMap((each) => (each.type === 'NumericLiteral' ? each.value : []))
    .find((value) => value >= 300 && value < 400);
  return usual && to !== undefined ? { to, at, status: status ?? usual } : undefined;
}

function isRedirectCall(node: Node): boolean {
  return node.type === 'CallExpression' && DEFAULT_STATUS.has(nameOf(node.callee));
}

function isExit(node: Node): boolean {
  const isNotFound = node.type === 'CallExpression' && nameOf(node.callee) === 'notFound';
  return /^(?:Return|Throw)Statement$/.test(node.type) || isRedirectCall(node) || isNotFound;
}

function alwaysRun(file: ParsedFile): Node[] {
  const { names } = exportsOf(file);
  const exported = READ_BY_FRAMEWORK.flatMap((name) => {
    const source = names.get(name)?.source;
    return typeof source === 'object' && 'node' in source ? bodyOf(file, source.node) : [];
  });
  // The script of a component file runs for each visit too.
  return [...(isScriptName(file.uri) ? [] : [file.program]), ...exported].flatMap(unconditional);
}

/** The body of a function or the value of a constant, which is written here or declared under this name. */
function bodyOf(file: ParsedFile, node: Node): Node {
  const declares = (each: Node): boolean => node.type === 'Identifier' && 'id' in each && nameOf(each.id) === node.name;
  const declaration = nodesIn(file.program, (each) => !isFunction(each)).find(declares) ?? node;
  const value = (declaration.type === 'VariableDeclarator' && declaration.init) || declaration;
  return isFunction(value) ? value.body : value;
}

function isNotFoundCall(file: ParsedFile, node: Node): boolean {
  return /^(?:notFound\(|error\(\s*404|(?:create|show)Error\([^]*404)/.test(textOf(file, node));
}

function guardIn(file: ParsedFile, always: readonly Node[]): string | undefined {
  for (const node of always) {
    const isMiddleware = node.type === 'ObjectProperty' && nameOf(node.key) === 'middleware';
    const wrapper = node.type === 'CallExpression' ? nameOf(node.callee) : '';
    const [name] = (isMiddleware ? stringsIn(node.value) : wrapper.startsWith('with') ? [wrapper] : []).filter(
      isGuardName,
    );
    if (name) return `is behind ${name}`;
  }
  return sendsToSignIn(file, file.program) ? SIGNS_IN : undefined;
}
