import { basename, type Uri } from '../../../base/uri';
import { count, formatNumber, list } from '../../../base/words';
import type { EditCounts } from '../../features/edit/entry-editor';
import type { Project } from '../context';
import type { Plan, PlanSummary } from '../plan';
import type { EditRequest } from './request';
import type { SiteFile } from './site-files';

export interface EditSummary extends PlanSummary {
  /** In a move: what followed beside the sitemaps, such as robots.txt. */
  readonly siteFiles: readonly string[];
}

interface EditOutcome {
  readonly counts: EditCounts & { readonly sortedFiles: number };
  readonly request: EditRequest;
  /** The plan for the sitemaps, without `siteFiles`. */
  readonly plan: Plan;
  readonly siteFiles: readonly SiteFile[];
  /** The emptied parts that another index lists too. */
  readonly shared: readonly Uri[];
  readonly notes: readonly string[];
}

export function summariseEdit(uri: Uri, outcome: EditOutcome, isDryRun: boolean, project: Project): EditSummary {
  const { counts, plan, request } = outcome;
  const siteFiles = outcome.siteFiles.map(({ label }) => label);
  const step = (amount: number, [planned, done]: [string, string], what: string): string[] =>
    amount > 0 ? [`${isDryRun ? planned : done} ${what}`] : [];
  const { moved, dropped, unlinked, stripped, sortedFiles } = counts;
  const steps = [
    ...step(moved, ['move', 'moved'], count(moved, 'URL')),
    ...step(
      dropped,
      ['drop', 'dropped'],
      `${formatNumber(dropped)} of ${count(dropped + counts.kept, 'entry', 'entries')}`,
    ),
    ...step(unlinked, ['remove', 'removed'], `${count(unlinked, 'hreflang link')} to ${dropped > 1 ? 'them' : 'it'}`),
    ...step(plan.removals.length, ['delete', 'deleted'], count(plan.removals.length, 'empty part')),
    ...step(stripped, ['strip', 'stripped'], count(stripped, 'element')),
    ...step(sortedFiles, ['sort', 'sorted'], count(sortedFiles, 'file')),
  ];
  if (steps.length === 0) steps.push(...step(plan.writes.length, ['move', 'moved'], 'the addresses of the parts'));
  if (request.wholeSite) steps.push(...siteFiles.flatMap((label) => step(1, ['update', 'updated'], label)));
  const sentence = `${isDryRun ? 'would ' : ''}${list(steps, 'and')}.`;
  const summary =
    steps.length > 0 ? sentence.charAt(0).toUpperCase() + sentence.slice(1) : `Nothing to change in ${basename(uri)}.`;
  const warnings = warningsOf(outcome);
  // No warning if the user has turned `wholeSite` off on purpose.
  if (siteFiles.length > 0 && project.options.wholeSite === undefined) {
    warnings.push(
      `The old address is still in ${list(siteFiles, 'and')}. ${project.nameOption('wholeSite')} moves that too.`,
    );
  }
  return { summary, warnings, siteFiles: request.wholeSite ? siteFiles : [] };
}

function warningsOf({ counts, request, plan, shared, notes }: EditOutcome): string[] {
  const warnings = [
    ...notes,
    ...shared.map((part) => `${basename(part)} is left as it is, as another index lists it.`),
  ];
  if (request.move && plan.writes.length === 0) warnings.push('No URL starts with the old address.');
  if (counts.moved > 0 && counts.duplicates > 0) {
    warnings.push(
      `After the move, ${count(counts.duplicates, 'entry repeats', 'entries repeat')} a URL (duplicate-url).`,
    );
  }
  return warnings;
}
