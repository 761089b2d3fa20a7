import { formatNumber } from '../../server/src/base/words';
import type { Gauge } from '../../server/src/protocol/messages';
import { button, element, isSame, span, withVariables } from './dom';
import { host } from './host';
import { formatBytes, type View } from './view';

const NEARLY_FULL = 0.9;

export function gaugesView(): View {
  const root = element('section', { class: 'gauges', 'aria-label': 'Limits' });
  let shown: readonly Gauge[] = [];
  return {
    element: root,
    show({ gauges }) {
      if (!isSame(gauges, shown)) root.replaceChildren(...gauges.map(draw));
      shown = gauges;
    },
  };
}

function draw(gauge: Gauge): HTMLElement {
  const { measure, value, limit, kind, uri } = gauge;
  const format = measure === 'bytes' ? formatBytes : formatNumber;
  const share = value / limit;
  const standing =
    share > 1 ? `${format(value - limit)} over` : share > 0 && share < 0.01 ? '<1%' : `${Math.floor(share * 100)}%`;
  const label = labelOf(gauge);
  const meter = element('div', {
    class: 'meter',
    role: 'meter',
    'aria-label': label,
    'aria-valuemax': limit,
    'aria-valuenow': Math.min(value, limit),
    'aria-valuetext': `${format(value)} of ${format(limit)}, ${standing}`,
  });
  const split = (): void => host.postMessage({ type: 'split', uri });
  return element(
    'div',
    { class: `gauge ${kind} ${share > 1 ? 'error' : share >= NEARLY_FULL ? 'warning' : ''}` },
    element('div', { class: 'heading' }, element('h2', { title: label }, label), span('standing', standing)),
    element(
      'div',
      { class: 'amount' },
      element('strong', {}, format(value)),
      span('dim', `of ${format(limit)}`),
      share > 1 && (kind === 'urlset' || kind === 'text') ? button({ class: 'action' }, split, 'Split…') : undefined,
    ),
    withVariables(meter, { share: Math.min(share, 1) }),
  );
}

function labelOf({ measure, kind, part }: Gauge): string {
  if (part !== undefined) return `${measure === 'bytes' ? 'Largest' : 'Most URLs'}: ${part}`;
  if (kind === 'index') return measure === 'bytes' ? 'Index size' : 'Sitemaps';
  return measure === 'bytes' ? 'Uncompressed size' : 'URLs';
}
