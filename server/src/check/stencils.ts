/**
 * A large sitemap comes from a program, so its entries differ in their values alone. The markup of a clean
 * entry is kept as a stencil; an entry that fits it needs no scan and no structure check, only its values checked.
 * A stencil can only pass an entry: at the first doubt, the entry goes the full way.
 */

import { entryOf } from '../sitemap/bind';
import type { Unit } from '../sitemap/unit';
import { readValue, type Value } from '../sitemap/value';
import type { BlockReader } from '../xml/block-reader';
import type { RuleRunner } from './run-rules';

/** Making a stencil costs as much as checking some dozen entries, so it waits for this many full checks. */
const ENTRIES_PER_STENCIL = 48;
const MAX_STENCILS = 6;
const MAX_MODEL_LENGTH = 8192;
/** For each slot. */
const MAX_REMEMBERED_VALUES = 8192;

/** Text that is well-formed as it stands, with no space at either end. */
const ELEMENT_VALUE = slotPattern('');
const ATTRIBUTE_VALUE = slotPattern(`"'`);
/** The next tag is near, and is no comment, which might belong to this entry. */
const FOLLOWER = '(?=[ \\t\\r\\n]{0,62}<[^!])';
const FOLLOWER_REACH = 64;

function slotPattern(quotes: string): string {
  const run = `[^<>&${quotes}\\0-\\x1f\\ufffe\\uffff]{0,4096}`;
  return `((?=[^\\s<\\]${quotes}])${run}(?:&amp;${run}){0,64})(?<! )`;
}

/** A value that may differ from entry to entry. */
interface Slot {
  /** Its place among the unit's values. */
  readonly index: number;
  readonly model: Value;
  /** The length of the markup between it and the slot before. */
  readonly lead: number;
  /** Values that have passed. No URL is kept, as none comes twice. */
  readonly passed: Map<string, Value> | undefined;
}

class Stencil {
  readonly pattern: RegExp;
  private readonly slots: Slot[] = [];

  constructor(readonly model: Unit) {
    const { block, values } = model;
    const markup = (start: number, end: number): string =>
      block.text.slice(start - block.start, end - block.start).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    let source = '';
    let offset = block.start;
    for (const value of values.filter(mayVary).sort((a, b) => a.start - b.start)) {
      const passed = value.spec.type === 'url' ? undefined : new Map<string, Value>();
      this.slots.push({ index: values.indexOf(value), model: value, lead: value.start - offset, passed });
      source += markup(offset, value.start) + (value.attribute ? ATTRIBUTE_VALUE : ELEMENT_VALUE);
      offset = value.end;
    }
    this.pattern = new RegExp(source + markup(offset, block.end) + FOLLOWER, 'y');
  }

  /**
   * The matched entry, if it has no problem. The rules see the model with the new values in it.
   * Only URLs get offsets of their own, as no others are kept.
   */
  pass(match: RegExpExecArray, start: number, runner: RuleRunner, now: number): Unit | undefined {
    const { model, slots } = this;
    const { role, scope, element, faults } = model.block;
    const [text] = match;
    const end = start + text.length;
    const block = { role, start, end, text, reach: end + FOLLOWER_REACH, scope, next: scope, element, faults };
    const values = model.values.slice();
    const unseen: Value[] = [];
    let offset = start;
    let group = 0;
    for (const { index, model: like, lead, passed } of slots) {
      const raw = match[++group] ?? '';
      offset += lead + raw.length;
      let value = passed?.get(raw);
      if (!value) {
        const span = { start: offset - raw.length, end: offset };
        if (!(value = readValue(block, span, like.setting, like.spec, like.node, like.attribute))) return undefined;
        if (passed) value = { ...value, start: like.start, end: like.end };
        unseen.push(value);
      }
      values[index] = value;
      if (like.node && !like.attribute) like.node.value = value;
    }

    const { root, node, nodes } = model;
    const entry = node && entryOf(node, values);
    if (!runner.passesValues({ block: model.block, root, node, nodes, values, entry }, unseen, now)) return undefined;
    if (unseen.some(({ url }) => !url)) this.remember(values);
    return { block, root, node, nodes, values, entry };
  }

  private remember(values: readonly Value[]): void {
    for (const { index, passed } of this.slots) {
      const value = values[index];
      if (value && passed && passed.size < MAX_REMEMBERED_VALUES) passed.set(value.raw, value);
    }
  }
}

/** An attribute that is no URL, such as `rel`, counts as markup. */
function mayVary({ setting, spec, raw }: Value): boolean {
  return raw !== '' && (setting === 'attribute' ? spec.type === 'url' : setting !== 'mixed');
}

function isModel({ block, root, entry, values }: Unit): boolean {
  return (
    (root.kind === 'urlset' || root.kind === 'index') &&
    !root.isTemplate &&
    entry?.loc !== undefined &&
    entry.node !== undefined &&
    entry.end === block.end &&
    block.faults.length === 0 &&
    block.text.length <= MAX_MODEL_LENGTH &&
    values.every((value) => value.spec.type !== 'url' || mayVary(value))
  );
}

/** The stencils of one document, the newest first. */
export class Stencils {
  private known: Stencil[] = [];
  private fullChecks = 0;

  constructor(private readonly runner: RuleRunner) {}

  /** Takes note of a unit that went the full way and has no problem. */
  learn(unit: Unit): void {
    if (++this.fullChecks < ENTRIES_PER_STENCIL || !isModel(unit)) return;
    this.fullChecks = 0;
    const stencil = new Stencil(unit);
    const isKnown = this.known.some(({ pattern }) => pattern.source === stencil.pattern.source);
    if (!isKnown) this.known = [stencil, ...this.known].slice(0, MAX_STENCILS);
  }

  /** Takes the next entry from the reader, if it fits a stencil and has no problem. */
  take(reader: BlockReader, now: number): Unit | undefined {
    for (const stencil of this.known) {
      const match = reader.peek(stencil.pattern, stencil.model.block.scope);
      const unit = match && stencil.pass(match, reader.offset, this.runner, now);
      if (unit) reader.offset = unit.block.end;
      if (match) return unit;
    }
    return undefined;
  }
}
