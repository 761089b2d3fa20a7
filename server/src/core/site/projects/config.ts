/** Reads what a framework's config file says in so many words. */
import { resolvePath, type Uri } from '../../../base/uri';
import type { LineInFile } from '../resolution';
import type { Evaluator } from './code/evaluator';
import { isFunction, stringsIn } from './code/syntax';
import { isAbsent, stringOf, whereIs, type Value } from './code/values';
import { unreadRoutes, type Route } from './route';

const CONFIG_EXTENSIONS = ['ts', 'mts', 'js', 'mjs', 'cjs'];

export function scriptNames(...stems: readonly string[]): string[] {
  return stems.flatMap((stem) => CONFIG_EXTENSIONS.map((extension) => `${stem}.${extension}`));
}

/** A config's options. Where there is no such file, every option is absent. */
export class Config {
  constructor(
    readonly evaluator: Evaluator,
    /** The objects of options: several, where they are merged or one is chosen. The first to set an option counts. */
    private readonly objects: readonly Value[],
    /** The calls that it is passed through. */
    readonly wrappers: readonly Value[] = [],
    /** Whether a condition chooses among several, so that an option which one of them sets may not hold. */
    readonly isChosen = false,
  ) {}

  /** The default export of the file, out of any `defineConfig(…)` or `withPlugin(…)`. */
  static async in(evaluator: Evaluator, uri: Uri | undefined): Promise<Config> {
    const exported = uri && (await evaluator.export(uri, 'default'));
    const [objects, wrappers]: [Value[], Value[]] = [[], []];
    const pending = exported ? [exported] : [];
    for (const value of pending) {
      if (value.kind === 'object') objects.push(value);
      else if (value.kind === 'either') pending.push(...(await evaluator.items(value)));
      else if (value.kind === 'function' && isFunction(value.code.node)) pending.push(await evaluator.result(value));
      else if (value.kind === 'call') {
        wrappers.push(value);
        for (const argument of value.args) pending.push(await evaluator.evaluate(argument));
      }
    }
    // What cannot be read may set any option that the rest leaves out.
    const unread = objects.length > 0 ? pending.filter(({ kind }) => kind === 'unknown') : pending.slice(0, 1);
    const areSeveral = new Set([...objects, ...unread].map(({ code }) => code.node)).size > 1;
    const isChosen = areSeveral && pending.some(({ kind }) => kind === 'either');
    return new Config(evaluator, [...objects, ...unread], wrappers, isChosen);
  }

  /** `undefined` if it is not set. */
  async get(...path: readonly string[]): Promise<Value | undefined> {
    return (await this.all(path))[0];
  }

  async string(...path: readonly string[]): Promise<string | undefined> {
    const value = await this.get(...path);
    return value && stringOf(value);
  }

  async isOn(...path: readonly string[]): Promise<boolean> {
    const value = await this.get(...path);
    return value?.kind === 'literal' && value.value === true;
  }

  /** The items of an option that is a list, or a function that gives one. */
  async items(...path: readonly string[]): Promise<Value[]> {
    const lists = (await this.all(path)).map(async (value) => this.evaluator.items(await this.evaluator.result(value)));
    return (await Promise.all(lists)).flat();
  }

  /** A test of whether one of the option's `items` is there whatever the environment, as a rule for maintenance is not. */
  async certaintyOf(option: string): Promise<(item: Value) => boolean> {
    const { evaluator } = this;
    const lists = (await this.all([option])).map(async (each) =>
      evaluator.conditionalItems(await evaluator.result(each)),
    );
    const conditional = new Set((await Promise.all(lists)).flat().map(({ code }) => code.node));
    return ({ code }) => !this.isChosen && !conditional.has(code.node);
  }

  /** A folder, written as a string or as `path.resolve(__dirname, 'client', 'public')`. */
  async folder(from: Uri, ...path: readonly string[]): Promise<Uri | undefined> {
    const value = await this.get(...path);
    const parts = value?.kind === 'call' ? stringsIn(value.code.node) : [value && stringOf(value)];
    const name = parts.filter(Boolean).join('/');
    return name ? resolvePath(from, name) : undefined;
  }

  async lineOf(...path: readonly string[]): Promise<LineInFile | undefined> {
    const value = await this.get(...path);
    return value && whereIs(value);
  }

  /** Every URL is unknown if the option is set, or may be. */
  async unknownIfSet(...path: readonly string[]): Promise<Route[]> {
    const at = await this.lineOf(...path);
    return at ? [unreadRoutes(at, `may add routes by “${path.join('.')}”`)] : [];
  }

  /** Every URL is unknown for each plugin in a list that is not known to leave the routes alone. */
  async unknownByPlugins(option: string, harmless: RegExp): Promise<Route[]> {
    return (await this.plugins(option)).flatMap(({ name, at }) =>
      harmless.test(name) ? [] : unreadRoutes(at, `has a plugin that may add routes${name && `, ${name}`}`),
    );
  }

  /** A list of packages' names, or of calls of what they export. */
  async plugins(option: string): Promise<{ name: string; at: LineInFile; value: Value }[]> {
    // Nuxt takes a module's options in a list with its name.
    const values = (await this.items(option)).filter(({ kind }) => kind !== 'object' || option !== 'modules');
    return values.map((value) => ({ name: stringOf(value) ?? packageOf(value), at: whereIs(value), value }));
  }

  private async all(path: readonly string[]): Promise<Value[]> {
    const values = await Promise.all(this.objects.map((object) => this.evaluator.get(object, ...path)));
    return values.filter((value) => !isAbsent(value));
  }
}

/** The package that a value comes from, through any calls. */
export function packageOf(value: Value): string {
  return value.kind === 'call' ? packageOf(value.callee) : value.kind === 'external' ? value.from : '';
}
