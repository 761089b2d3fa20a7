import { count, formatNumber } from '../../server/src/base/words';
import type { Filter, Part, Summary } from '../../server/src/protocol/messages';
import { button, card, element, span } from './dom';
import { Toolbar } from './toolbar';
import { formatBytes, type Choose, type View } from './view';

/** The files of an index. One narrows the page to its entries. */
export class PartsView implements View {
  private readonly progress = span('dim');
  private readonly list = new Toolbar('list', 'Listed files');
  readonly element = card('parts', 'Files', this.progress, this.list.element);

  constructor(private readonly choose: Choose) {}

  show({ parts, partCount, readCount }: Summary, filter: Filter): void {
    this.element.hidden = partCount === 0;
    this.progress.textContent = `${formatNumber(readCount)} of ${formatNumber(partCount)} read`;
    const unlisted = partCount - parts.length;
    this.list.fill([
      ...parts.map((part) => element('div', { class: 'item' }, this.draw(part, filter))),
      ...(unlisted > 0 ? [element('p', { class: 'dim' }, `And ${count(unlisted, 'more file')}.`)] : []),
    ]);
  }

  private draw({ name, content, note }: Part, filter: Filter): HTMLElement {
    if (!content) {
      const attributes = { class: 'choice', name, title: `${name}: ${note ?? ''}`, 'aria-disabled': true };
      return element('button', attributes, span('name', name), span('detail dim', note));
    }
    const isChosen = content.uri === filter.file;
    return button(
      { class: 'choice', name, title: name, 'aria-pressed': isChosen },
      () => this.choose({ file: isChosen ? undefined : content.uri }, name),
      span('name', name),
      span('detail dim', formatBytes(content.bytes)),
      span('count', count(content.entries, 'URL')),
    );
  }
}
