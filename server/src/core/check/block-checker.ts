import type { EntryPatterns } from '../sitemap/entry-patterns';
import { parseBlock } from '../sitemap/parse-block';
import type { ParsedBlock, Root } from '../sitemap/parsed-block';
import type { TextBuffer } from '../text/text-buffer';
import type { BlockReader } from '../xml/block-reader';
import type { Block } from '../xml/nodes';
import type { BlockProblems } from './block-problems';
import { checkedBlock, type CheckedBlock } from './checked-block';
import { OrdinaryEntries } from './ordinary-entries';
import type { BlockChecks, RuleRunner } from './run-rules';

/** How the entries that fit one pattern are checked. */
export interface PatternChecks {
  readonly checks: BlockChecks;
  ordinary?: OrdinaryEntries | undefined;
}

interface Job {
  readonly reader: BlockReader;
  readonly source: TextBuffer;
  readonly root: Root;
  readonly patterns: EntryPatterns<PatternChecks>;
  readonly runner: RuleRunner;
  readonly problems: BlockProblems;
  readonly now: number;
}

/** Checks the blocks of a document one after another, each in the quickest way that it allows. */
export class BlockChecker {
  private latest: CheckedBlock | undefined;
  private ordinary: OrdinaryEntries | undefined;

  constructor(private readonly job: Job) {}

  /** Given the message for a limit that is reached, it gives a last block that says so. */
  next(limit: string | undefined): CheckedBlock {
    const { reader, source } = this.job;
    if (reader.needsText) reader.readFrom(source);
    const matched = limit ? undefined : (this.asOrdinary() ?? this.byPattern());
    return (this.latest = matched ?? this.byScanner(limit));
  }

  private asOrdinary(): CheckedBlock | undefined {
    const { ordinary } = this;
    const { reader, root, runner, problems, now } = this.job;
    const start = reader.offset;
    const groups = ordinary?.take(reader, now);
    if (!ordinary || !groups) return undefined;
    const { checksLeft, pattern } = ordinary;
    if (checksLeft) {
      const parsed = pattern.parse(groups, start, root);
      const found = runner.checkBlock(parsed, now, checksLeft);
      if (found.length > 0) return checkedBlock(parsed, found, problems, this.latest);
    }
    return ordinary.keep(groups, start);
  }

  private byPattern(): CheckedBlock | undefined {
    const { reader, root, patterns } = this.job;
    const match = patterns.take(reader);
    if (!match) return undefined;
    const { pattern, prepared } = match;
    const checked = this.check(pattern.parse(match.groups, match.start, root), prepared.checks);
    this.ordinary = prepared.ordinary ??= OrdinaryEntries.of(pattern, prepared.checks, checked);
    return checked;
  }

  private byScanner(limit: string | undefined): CheckedBlock {
    const { reader, source, root, patterns, runner, now } = this.job;
    let block: Block | undefined;
    while (!(block = limit ? reader.refuse(limit) : reader.next())) reader.readFrom(source);
    const parsed = parseBlock(block, root);
    patterns.learn(parsed, () => ({ checks: runner.checksForEntriesLike(parsed, now) }));
    return this.check(parsed);
  }

  private check(parsed: ParsedBlock, checks?: BlockChecks): CheckedBlock {
    const { runner, problems, now } = this.job;
    return checkedBlock(parsed, runner.checkBlock(parsed, now, checks), problems, this.latest);
  }
}
