import type { Summary } from '../../server/src/protocol/messages';
import { button, element } from './dom';
import { countEntries, type View } from './view';

/** What can be done with the rows that the table shows. */
export function rowActionsView(act: (type: 'remove' | 'export') => void): View {
  const remove = button({ class: 'link' }, () => act('remove'), 'Remove…');
  const save = button({ class: 'link' }, () => act('export'), 'Export…');
  return {
    element: element('div', { class: 'row-actions' }, remove, save),
    show(summary: Summary) {
      const { matches, total, isEditable, pendingCount } = summary;
      const rows = countEntries(matches, summary);
      save.hidden = matches === 0 || pendingCount > 0;
      save.title = `Save the ${rows} shown as CSV`;
      remove.hidden = save.hidden || !isEditable || matches >= total;
      remove.title = `Remove the ${rows} shown from the sitemap, after a preview`;
    },
  };
}
