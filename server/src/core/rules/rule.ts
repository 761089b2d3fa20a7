import type { Edit } from '../../base/edits';
import type { MemoOwner } from '../../base/memo';
import type { Span } from '../../base/span';
import type { Uri } from '../../base/uri';
import type { GivenSettings, Settings, Severity } from '../settings/settings';
import type { LiveResults } from '../site/live';
import type { SiteSnapshot } from '../site/snapshot';
import type { EntryFacts, FileFacts } from '../sitemap/facts';
import type { Entry, Node, Root, ParsedBlock, Value } from '../sitemap/parsed-block';
import type { ValueSpec, ValueType } from '../sitemap/vocabulary/spec';
import type { TextBuffer } from '../text/text-buffer';
import type { EncodingFault } from '../workspace/text-file';
import type { Block } from '../xml/nodes';

export interface Fix {
  /** For this one problem: `Change to 2005-07-04`. */
  readonly title: string;
  /** For all that are like it, without their values: `Write as a W3C date`. The title, if not given. */
  readonly kind?: string;
  /** A safe fix keeps the meaning and runs in Fix All. */
  readonly safe: boolean;
  /** The unsafe fix that `--unsafe-fixes` takes. One that removes an entry is never preferred. */
  readonly preferred?: boolean;
  readonly edits: readonly Edit[];
  /** A command to run on the file, in place of edits. */
  readonly command?: 'split' | 'remember' | 'moveToPublic';
  /** The settings that `remember` saves. */
  readonly options?: GivenSettings;
}

export interface Finding {
  readonly at: Span;
  /** Names the value, the fault and the way out. With a `cause`, a function is called only if the problem is shown. */
  readonly message: string | (() => string);
  /** Where this case is milder than the rule's own level. The user's setting beats both. */
  readonly severity?: Severity;
  /** A rule's findings with the same key are one problem: only the first counts, and its fixes mend them all. */
  readonly once?: string;
  /**
   * What the findings have in common that one mistake in a template would explain; by default, the whole message.
   * Many with the same cause are shown as one, with their number. Each still counts, and JSON lists each.
   */
  readonly cause?: string | undefined;
  /** For reports, from a file-wide check: the HTTP status that the URL answers with, or that its host will give. */
  readonly status?: number;
  /** Likewise: where its redirect or its canonical link leads. */
  readonly target?: string;
  /** Likewise: all the URLs that one finding stands for. */
  readonly urls?: readonly string[];
  /** It speaks of many entries or of the whole file, and is only shown at one entry. */
  readonly isSummary?: boolean;
  /** Another place in this file, or a place in another. */
  readonly related?: Related;
  /** A function can look at the rest of the file. It is called when a report counts the fixes, so a list is quicker. */
  readonly fixes?: readonly Fix[] | ((file: CheckedFile) => readonly Fix[]) | undefined;
  /** In place of `fixes`, where there is just one and it is safe. A report counts it without calling it. */
  readonly safeFix?: (() => Fix) | undefined;
  /** In place of `fixes`, where none is safe. It is called only when the user asks. */
  readonly unsafeFixes?: ((file: CheckedFile) => readonly Fix[]) | undefined;
}

export type Related =
  | { readonly message: string; readonly at: Span }
  | { readonly message: string; readonly uri: Uri; readonly line: number; readonly character: number };

export type ReportFinding = (finding: Finding) => void;

/** Why a file is checked as a sitemap: only for its content, for its name, or at the request of the user or an index. */
export type RecognisedBy = 'content' | 'name' | 'request';

/** All that a check knows beyond the text. None of it makes a rule wait. */
export interface CheckContext {
  readonly settings: Settings;
  readonly recognisedBy: RecognisedBy;
  /** Why the bytes that the text came from are not UTF-8, if they are not. */
  readonly encodingFault?: EncodingFault | undefined;
  readonly site?: SiteSnapshot | undefined;
  readonly live?: LiveResults | undefined;
}

/** The file as a whole, for file-wide rules and for fixes. */
export interface CheckedFile extends CheckContext, MemoOwner {
  readonly uri: Uri;
  readonly text: TextBuffer;
  readonly root: Root;
  readonly facts: FileFacts;
  readonly now: number;
  /** Whether bytes that are not UTF-8 were read as if they were, so that saving this text would destroy them. */
  readonly hasLostCharacters: boolean;
  /** In document order. They are listed anew after each edit, when first asked for. */
  readonly entries: readonly EntryFacts[];
  /** Whether the root is closed and holds nothing but entries, none of them damaged. */
  readonly isSound: boolean;
  /** Stops at the first entry that fails, where `entries` would first list them all. */
  everyEntry(test: (entry: EntryFacts) => boolean): boolean;
  /** Scans one block again. That is cheap once, but not for every entry on every keystroke. */
  parsedBlockAt(offset: number): ParsedBlock;
}

/** What a rule knows while it looks at one block. Its findings are kept until that block changes. */
export interface BlockContext {
  readonly parsed: ParsedBlock;
  readonly now: number;
  readonly report: ReportFinding;
}

export type ValueOf<Type extends ValueType> = Value<ValueSpec & { type: Type }>;

/** The XML of one block, which is most often one entry. */
export interface Markup {
  /** As it was scanned, damaged or not. */
  readonly block: Block;
  /** Its elements below the root, unless it is damaged or a template writes their tags. */
  readonly elements: readonly Node[];
  /** Those that may hold elements, such as `<url>` or a video, unless a template decides their children. */
  readonly containers: readonly Node[];
}

/** A rule has one or more of these functions, and each is called with every part of its kind. */
export interface Checks {
  /** Each URL, date or other value, by its type. Most rules need nothing else. */
  readonly value?: { readonly [Type in ValueType]?: (value: ValueOf<Type>, context: BlockContext) => void };
  /** Each entry that is well-formed and holds no template tag. */
  readonly entry?: (entry: Entry, context: BlockContext) => void;
  /** The tags and their order, whatever text they hold. Markup that passes is not shown again for each entry that has it. */
  readonly markup?: (markup: Markup, context: BlockContext) => void;
  /** The whole sitemap, with its settings and its site. It runs after every edit, so it starts from `file.facts`. */
  readonly file?: (file: CheckedFile, report: ReportFinding) => void;
  /** A robots.txt, which no other check sees. */
  readonly robots?: (file: CheckedFile, report: ReportFinding) => void;
}

export interface Rule extends Checks {
  readonly id: string;
  readonly severity: Severity;
  /** For the rule's page, in Markdown: what it finds, why that matters, and what the fixes do. */
  readonly about: { readonly finds: string; readonly why: string; readonly fixes?: string; readonly source: string };
  /** Shown on the rule's page, and tested where they can stand alone. */
  readonly examples: { readonly bad: string; readonly good: string };
  /** Its `file` check holds for a template too, whose entries are not known. */
  readonly checksTemplates?: boolean;
  /** Its problems are shown struck through. */
  readonly strikesThrough?: boolean;
}
