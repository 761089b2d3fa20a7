/**
 * A large sitemap comes from a program, so its entries differ in their values alone. The markup of a clean
 * entry is kept as a stencil; an entry that fits it needs no scan and no structure check, only its values checked.
 * A stencil can only pass an entry: at the first doubt, the entry goes the full way.
 */

import { factsOf, markupFactsOf, type MarkupFacts } from '../sitemap/facts';
import { MASK } from '../sitemap/template';
import type { Entry, Unit } from '../sitemap/unit';
import { parseUrl } from '../sitemap/url';
import type { Value } from '../sitemap/value';
import type { BlockReader } from '../xml/block-reader';
import { decodeReferences } from '../xml/characters';
import { textIn, type Scope } from '../xml/nodes';
import { soundBlock, type CheckedBlock } from './checked-block';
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
  const run = `[^<>&${quotes}\\0-\\x1f\\ufffe\\uffff${MASK}]*`;
  return `((?=[^\\s<\\]${quotes}])${run}(?:&amp;${run}){0,64})(?<! )`;
}

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A value that may differ from entry to entry. */
interface Slot {
  /** Its place among the unit's values. */
  readonly index: number;
  readonly role: 'loc' | 'lastmod' | undefined;
  /** The model's value. */
  readonly like: Value;
  /** The length of the markup between it and the slot before. */
  readonly lead: number;
  /** Values that have passed. No URL is kept, as none comes twice. */
  readonly passed: Map<string, Value> | undefined;
}

class Stencil {
  readonly pattern: RegExp;
  private readonly slots: Slot[] = [];
  /** The model, into which each matched entry's values are put in turn. */
  private readonly unit: Omit<Unit, 'entry'> & { readonly values: Value[]; readonly entry: Writable<Entry> };
  private readonly markup: MarkupFacts;
  private hasLastPassed = true;

  constructor(model: Unit, entry: Entry) {
    const { block, values } = model;
    const markup = (start: number, end: number): string =>
      textIn(block, start, end).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    let source = '';
    let offset = block.start;
    for (const value of values.filter(mayVary).sort((a, b) => a.start - b.start)) {
      const role = value === entry.loc ? 'loc' : value === entry.lastmod ? 'lastmod' : undefined;
      const passed = value.spec.type === 'url' ? undefined : new Map<string, Value>();
      this.slots.push({ index: values.indexOf(value), role, like: value, lead: value.start - offset, passed });
      source += markup(offset, value.start) + (value.attribute ? ATTRIBUTE_VALUE : ELEMENT_VALUE);
      offset = value.end;
    }
    this.pattern = new RegExp(source + markup(offset, block.end) + FOLLOWER, 'y');
    this.unit = { ...model, values: [...values], entry: { ...entry } };
    this.markup = markupFactsOf(model);
  }

  get scope(): Scope {
    return this.unit.block.scope;
  }

  /** The matched entry, if it has no problem. Only its URLs get offsets of their own, as no others are kept. */
  pass(match: RegExpExecArray, start: number, runner: RuleRunner, now: number): CheckedBlock | undefined {
    const { unit, slots } = this;
    const unseen: Value[] = [];
    let end = start;
    let hasNewValues = false;
    for (let group = 1; group <= slots.length; group++) {
      const { index, role, like, lead, passed } = slots[group - 1] as Slot;
      const raw = match[group] as string;
      end += lead + raw.length;
      const last = unit.values[index];
      let value = passed && this.hasLastPassed && last?.raw === raw ? last : passed?.get(raw);
      if (!value) {
        value = passed ? valueLike(like, raw, like.start, like.end) : valueLike(like, raw, end - raw.length, end);
        hasNewValues ||= passed !== undefined;
        unseen.push(value);
      }
      unit.values[index] = value;
      if (role) unit.entry[role] = value;
      if (like.node && !like.attribute) like.node.value = value;
    }
    if (!(this.hasLastPassed = runner.passesValues(unit, unseen, now))) return undefined;
    if (hasNewValues) this.remember();

    const checked = soundBlock(start, start + match[0].length, FOLLOWER_REACH, unit.block.scope);
    checked.entry = factsOf(unit, checked, this.markup);
    return checked;
  }

  private remember(): void {
    for (const { index, passed } of this.slots) {
      const value = this.unit.values[index];
      if (value && passed && passed.size < MAX_REMEMBERED_VALUES) passed.set(value.raw, value);
    }
  }
}

function valueLike({ spec, setting, node, attribute }: Value, raw: string, start: number, end: number): Value {
  const text = setting === 'cdata' ? raw : decodeReferences(raw);
  return {
    spec,
    text,
    raw,
    start,
    end,
    setting,
    node,
    attribute,
    url: spec.type === 'url' ? parseUrl(text) : undefined,
  };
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
    if (++this.fullChecks < ENTRIES_PER_STENCIL || !unit.entry || !isModel(unit)) return;
    this.fullChecks = 0;
    const stencil = new Stencil(unit, unit.entry);
    const isKnown = this.known.some(({ pattern }) => pattern.source === stencil.pattern.source);
    if (!isKnown) this.known = [stencil, ...this.known].slice(0, MAX_STENCILS);
  }

  /** Takes the next entry from the reader, if it fits a stencil and has no problem. */
  take(reader: BlockReader, now: number): CheckedBlock | undefined {
    for (let index = 0, stencil; (stencil = this.known[index]); index++) {
      const match = reader.peek(stencil.pattern, stencil.scope);
      const checked = match && stencil.pass(match, reader.offset, this.runner, now);
      if (checked) reader.offset = checked.end;
      if (match) return checked;
    }
    return undefined;
  }
}
