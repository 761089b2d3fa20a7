import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import { formatNumber } from '../../server/src/base/words';
import type { Filter, Summary, Tile } from '../../server/src/protocol/messages';
import { button, card, element, isSame, span, withVariables } from './dom';
import { Toolbar } from './toolbar';
import { countEntries, type Choose, type View } from './view';

/** Blues, greens and purples. Red and yellow are kept for problems. */
const HUES = [255, 190, 295, 155, 230, 325, 275, 175, 210];

/** The site's sections. A tile narrows the page to its section, and is then divided in turn. */
export class TreemapView implements View {
  private readonly trail = new Toolbar('trail', 'Enclosing sections');
  private readonly map = new Toolbar('treemap', 'Sections by size');
  readonly element = card('sections', 'Sections', this.trail.element, this.map.element);
  private tiles: readonly Tile[] = [];

  constructor(private readonly choose: Choose) {
    new ResizeObserver(() => this.layOut()).observe(this.map.element);
  }

  show(summary: Summary, filter: Filter): void {
    const { trail, tiles } = summary.sections;
    const path = (labels: string[]): string => labels.slice(1).join('');
    const labels = trail.map(({ label }) => label);
    this.trail.fill(
      trail.map(({ label, section }, index) => {
        const current = index === trail.length - 1 ? 'location' : undefined;
        const choose = (): void => this.choose({ section }, path(labels.slice(0, index + 1)));
        return button({ class: 'link', name: section?.folder, 'aria-current': current }, choose, label);
      }),
    );
    this.tiles = tiles;
    const drawn = tiles.map(({ label, count, section }, index) => {
      const name = `${label}, ${countEntries(count, summary)}`;
      const text = [span('label', label), span('count', formatNumber(count))];
      if (!section)
        return element('div', { class: 'tile rest', role: 'img', 'aria-label': name, title: name }, ...text);
      const isChosen = isSame(section, filter.section);
      const chip = path([...labels, section.isDeep || trail.length === 1 ? label : ' (this level)']);
      const tile = button(
        { class: 'tile', name: label, title: name, 'aria-label': name, 'aria-pressed': isChosen },
        () =>
          isChosen ? this.choose({ section: trail.at(-1)?.section }, path(labels)) : this.choose({ section }, chip),
        ...text,
      );
      return withVariables(tile, { hue: HUES[index % HUES.length] ?? 0 });
    });
    this.map.fill(drawn.length > 0 ? drawn : [element('p', { class: 'empty' }, 'No URLs')]);
    this.layOut();
  }

  private layOut(): void {
    const { clientWidth, clientHeight, children } = this.map.element;
    type Datum = Partial<Tile> & { children?: readonly Tile[] };
    const root = hierarchy<Datum>({ children: this.tiles }, (datum) => datum.children).sum(({ count = 0 }) => count);
    const layout = treemap<Datum>().tile(treemapSquarify.ratio(1)).size([clientWidth, clientHeight]).round(true);
    layout(root).children?.forEach(({ x0, y0, x1, y1 }, index) => {
      const box = { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` };
      Object.assign((children[index] as HTMLElement).style, box);
    });
  }
}
