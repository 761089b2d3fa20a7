/** What an overview shows. It crosses the protocol to the panel, so it is plain data. */

import type { Position } from '../../../base/lines';
import type { Severity } from '../../settings/settings';
import type { Kind } from '../../sitemap/parsed-block';
import type { ChangeKind } from '../compare/model';

/** A stretch of one line. */
export interface Place extends Position {
  readonly uri: string;
  readonly length: number;
}

export interface Section {
  /** A URL that ends in a slash. It is empty for the entries that have no valid URL. */
  readonly folder: string;
  /** Whether the folders below it belong to it. */
  readonly isDeep: boolean;
}

/** Days as `2024-03-05`, both included. The entries without a valid date have the empty day. */
export interface Period {
  readonly from: string;
  readonly to: string;
}

/** An entry has to meet all that is given. */
export interface Filter {
  /** Words that the URL holds, in any order and letter case. */
  readonly search?: string;
  readonly section?: Section;
  readonly period?: Period;
  readonly rule?: string;
  /** The URI of one file of an index. */
  readonly file?: string;
  /** These two are for a comparison. */
  readonly change?: ChangeKind;
  readonly ignoreOrigin?: boolean;
}

/** In a comparison, `position` goes by the kind of change. */
export type Column = 'position' | 'loc' | 'lastmod' | 'priority' | 'problems' | 'details';

export interface Order {
  readonly column: Column;
  readonly isDescending: boolean;
}

export interface Gauge {
  readonly uri: string;
  readonly kind: Kind;
  readonly measure: 'entries' | 'bytes';
  readonly value: number;
  readonly limit: number;
  /** In an index: the name of the listed file that comes closest to this limit. */
  readonly part?: string | undefined;
}

export interface Tile {
  readonly label: string;
  readonly count: number;
  /** Absent for the tile that stands for all the smallest sections. */
  readonly section?: Section;
}

export interface SectionMap {
  /** The way from the whole site down to the folder that the tiles divide. */
  readonly trail: readonly Omit<Tile, 'count'>[];
  /** The largest first. */
  readonly tiles: readonly Tile[];
}

export interface Bar {
  readonly label: string;
  readonly count: number;
  readonly period: Period;
}

export interface Histogram {
  readonly bars: readonly Bar[];
  readonly undated: number;
}

export interface RuleCount {
  readonly rule: string;
  readonly count: number;
  /** These three are of the first of its gravest problems. */
  readonly severity: Severity;
  readonly message: string;
  readonly place: Place;
}

/** A file that an index lists. */
export interface Part {
  readonly name: string;
  readonly content?: { readonly uri: string; readonly entries: number; readonly bytes: number };
  /** Why there is no content. */
  readonly note?: string;
}

/** A folder in which every URL changed in one way. */
export interface WholeSection {
  readonly kind: ChangeKind;
  readonly folder: string;
  readonly label: string;
  readonly count: number;
}

/** Of all changes, whatever the filter. */
export interface ChangeCounts {
  readonly old: number;
  readonly new: number;
  readonly byKind: Readonly<Record<ChangeKind, number>>;
  /** Some lost URLs have a likely new one. */
  readonly hasSuggestions: boolean;
  /** How many of the removed URLs neither a build nor the server has told anything about. */
  readonly unknown: number;
  readonly sections: readonly WholeSection[];
  /** Some removed URLs have another scheme or host than the sitemap has now. */
  readonly hasOtherOrigin: boolean;
  readonly notes: readonly string[];
}

export interface ComparisonSummary {
  /** Completes "Compared with". */
  readonly against: string;
  readonly counts?: ChangeCounts | undefined;
  /** Whether the network is at hand, to ask what became of the removed URLs. */
  readonly canAskServer?: boolean | undefined;
  /** Why there are no counts. */
  readonly problem?: string | undefined;
}

export interface Summary {
  /** While there is one, the table and the sections show the changed URLs. */
  readonly comparison?: ComparisonSummary | undefined;
  /** Whether the table's rows can be removed. */
  readonly isEditable: boolean;
  readonly kind: Kind;
  /** That of most URLs; empty if there is none. */
  readonly origin: string;
  /** What the table lists when nothing is filtered. */
  readonly lists: 'pages' | 'sitemaps';
  readonly total: number;
  readonly matches: number;
  readonly gauges: readonly Gauge[];
  /** Each of the two charts follows every filter but its own. */
  readonly sections: SectionMap;
  readonly histogram: Histogram;
  /** If not, as for an ignored file, a lack of problems says nothing. */
  readonly isChecked: boolean;
  /** How many URLs were compared with the site, and why the others were not. Empty where no page is listed. */
  readonly coverage: string;
  /** Of all entries, whatever the filter; the gravest first. */
  readonly rules: readonly RuleCount[];
  /** The first parts of an index, and the numbers of all, of those read and of those still being read. */
  readonly parts: readonly Part[];
  readonly partCount: number;
  readonly readCount: number;
  readonly pendingCount: number;
}

export interface TableRow {
  readonly loc: string;
  /** With its escaped letters decoded. */
  readonly readableLoc: string;
  readonly lastmod: string;
  readonly priority: string;
  /** The gravest first. */
  readonly problems: readonly Pick<RuleCount, 'rule' | 'severity'>[];
  readonly change?: { readonly kind: ChangeKind; readonly isUnknown: boolean; readonly details: string } | undefined;
  readonly place: Place;
}
