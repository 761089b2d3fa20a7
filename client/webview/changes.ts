import { count, formatNumber } from '../../server/src/base/words';
import type { ChangeCounts, ChangeKind, Filter, Summary, WholeSection } from '../../server/src/protocol/messages';
import { button, card, element, isSame, setText, span } from './dom';
import { host } from './host';
import { Toolbar } from './toolbar';
import type { Choose, View } from './view';

interface Wording {
  readonly title: string;
  readonly sign: string;
  readonly meaning: string;
}

const KINDS: Readonly<Record<ChangeKind, Wording>> = {
  lost: { title: 'Lost', sign: '−', meaning: 'Removed, with no permanent redirect to a listed page' },
  moved: { title: 'Moved', sign: '→', meaning: 'Removed, and permanently redirected to a listed page' },
  added: { title: 'Added', sign: '+', meaning: 'Not listed before' },
  redated: { title: 'Redated', sign: '~', meaning: 'Listed with another lastmod' },
};

/** A URL is called lost only once something has told that no redirect takes its place. */
function wordingOf(kind: ChangeKind, isUnknown: boolean): Wording {
  return kind === 'lost' && isUnknown ? { title: 'Removed', sign: '−', meaning: 'No longer listed' } : KINDS[kind];
}

/** Each kind has a sign of its own, so that colour is never the only one. */
export function changeLabel(kind: ChangeKind, isUnknown: boolean): HTMLElement[] {
  const { sign, title } = wordingOf(kind, isUnknown);
  return [element('span', { class: `sign ${kind}`, 'aria-hidden': true }, sign), span('kind', title)];
}

/** How many URLs changed in each way, and the sections that changed whole. Each narrows the page to its URLs. */
export class ChangesView implements View {
  private readonly totals = element('p', { class: 'dim' });
  private readonly problem = element('p', { class: 'problem', role: 'alert' });
  private readonly kinds = new Toolbar('kinds', 'Kinds of change');
  private readonly sections = new Toolbar('list', 'Sections that changed whole');
  private readonly notes = element('p', { class: 'dim' });
  private readonly unknown = element('p', { class: 'dim' });
  private readonly askServer = button(
    { class: 'link' },
    () => host.postMessage({ type: 'askServer' }),
    'Ask the server',
  );
  private readonly pathsOnly = button({ class: 'link' }, () => this.choose({ ignoreOrigin: true }, 'Paths only'));
  private readonly redirect = button(
    { class: 'link' },
    () => host.postMessage({ type: 'addRedirects' }),
    'Add Redirects…',
  );
  private readonly submit = button(
    { class: 'link' },
    () => host.postMessage({ type: 'submitChanges' }),
    'Submit Changes…',
  );
  readonly element = card(
    'changes',
    'Changes',
    button({ class: 'link' }, () => host.postMessage({ type: 'endComparison' }), 'Stop comparing'),
    this.totals,
    this.problem,
    this.kinds.element,
    this.sections.element,
    this.unknown,
    this.askServer,
    this.notes,
    element('div', { class: 'actions' }, this.redirect, this.submit, this.pathsOnly),
  );

  constructor(private readonly choose: Choose) {
    this.pathsOnly.append('Compare paths only');
  }

  show({ comparison, origin }: Summary, filter: Filter): void {
    this.element.hidden = !comparison;
    if (!comparison) return;
    const { against, counts, canAskServer, problem = '' } = comparison;
    const sizes = counts ? `: ${count(counts.old, 'URL')} before, ${formatNumber(counts.new)} now` : '';
    setText(this.totals, `Compared with ${against}${sizes}.`);
    setText(this.problem, problem);
    setText(this.notes, counts?.notes.join(' ') ?? '');
    const unknown = counts?.unknown ?? 0;
    setText(this.unknown, unknown > 0 ? `No build here tells what became of ${count(unknown, 'removed URL')}.` : '');
    this.askServer.hidden = unknown === 0 || !canAskServer;
    this.pathsOnly.hidden = !counts?.hasOtherOrigin || filter.ignoreOrigin === true;
    this.redirect.hidden = !counts?.hasSuggestions;
    this.submit.hidden = !Object.values(counts?.byKind ?? {}).some(Boolean);
    const kinds = Object.keys(KINDS) as ChangeKind[];
    this.kinds.fill(counts ? kinds.map((kind) => this.drawKind(kind, counts, filter)) : []);
    this.sections.fill(counts?.sections.map((section) => this.drawSection(section, counts, origin, filter)) ?? []);
  }

  private drawKind(kind: ChangeKind, { byKind, unknown }: ChangeCounts, filter: Filter): HTMLElement {
    const { title, meaning } = wordingOf(kind, unknown > 0);
    const isChosen = filter.change === kind;
    const attributes = { class: byKind[kind] > 0 ? kind : 'none', name: kind, title: meaning };
    return button(
      { ...attributes, 'aria-label': `${title}, ${count(byKind[kind], 'URL')}`, 'aria-pressed': isChosen },
      () => this.choose({ change: isChosen ? undefined : kind }, title),
      element('strong', {}, formatNumber(byKind[kind])),
      span('name', ...changeLabel(kind, unknown > 0)),
    );
  }

  private drawSection(whole: WholeSection, { unknown }: ChangeCounts, origin: string, filter: Filter): HTMLElement {
    const { kind, folder, label } = whole;
    const section = { folder, isDeep: true };
    const isChosen = filter.change === kind && isSame(section, filter.section);
    const name = label.startsWith(`${origin}/`) ? label.slice(origin.length) : label;
    const toggle = (): void => {
      this.choose({ change: isChosen ? undefined : kind }, wordingOf(kind, unknown > 0).title);
      this.choose({ section: isChosen ? undefined : section }, name);
    };
    const choice = button(
      { class: 'choice', name: kind + folder, title: label, 'aria-pressed': isChosen },
      toggle,
      ...changeLabel(kind, unknown > 0),
      span('detail', `All of ${name}`),
      span('count', formatNumber(whole.count)),
    );
    return element('div', { class: 'item' }, choice);
  }
}
