import type { Uri } from '../../../base/uri';
import type { GenerateFormat } from '../../../protocol/formats';
import type { Settings } from '../../settings/settings';
import type { Choices } from './reconcile';
import type { ResolvedSource } from './sources';

/** The command line's flags, and the options of the editor's commands. */
export interface GenerateOptions extends Choices {
  /** In place of the `sources` setting. */
  readonly sources?: readonly string[];
  /** The text of the table that the source `-` stands for, where there is no standard input. */
  readonly input?: string;
  readonly root?: string;
  readonly baseUrl?: string;
  readonly out?: string;
  /** Under `lastmod: content`, the last deploy: the site's address, or a folder. */
  readonly previous?: string;
  readonly format?: GenerateFormat;
  readonly gzip?: boolean;
  /** Build afresh, instead of updating. */
  readonly overwrite?: boolean;
  /** URLs of pages that are to get no entry. */
  readonly skip?: readonly string[];
  readonly dryRun?: boolean;
  readonly check?: boolean;
}

export interface GenerateRequest extends Omit<GenerateOptions, 'sources' | 'root' | 'out'> {
  readonly sources: readonly ResolvedSource[];
  /** The folder that is deployed: the first among the sources, or else that of the sitemap. */
  readonly root: Uri;
  readonly settings: Settings;
  readonly out?: Uri | undefined;
  /** A page's file: no entry but its own is added or redated, and none is dropped. */
  readonly only?: Uri | undefined;
  /** The only places where anything may be written: the workspace, and what the user named. */
  readonly writable: readonly Uri[];
}
