import { DAY, MONTH_NAMES } from '../../../base/calendar';
import { today } from '../../../base/w3c-date';
import type { Tally } from '../../text/tally';
import type { Bar, Histogram } from './model';

const MAX_BARS = 48;
/** This share of the dates at each end may fall off the axis, so that a stray 1970 does not flatten the rest. */
const STRAY_SHARE = 0.02;

/** Numbers the days, the months or the years. */
interface Scale {
  stepOf(day: string): number;
  barAt(step: number): Omit<Bar, 'count'>;
}

const DAYS: Scale = {
  stepOf: (day) => Date.parse(day) / DAY,
  barAt(step) {
    const day = today(step * DAY);
    return { label: `${Number(day.slice(8))} ${monthLabel(day)}`, period: { from: day, to: day } };
  },
};

const MONTHS: Scale = {
  stepOf: (day) => YEARS.stepOf(day) * 12 + Number(day.slice(5, 7)) - 1,
  barAt(step) {
    const month = `${digits(Math.floor(step / 12), 4)}-${digits((step % 12) + 1, 2)}`;
    return { label: monthLabel(month), period: { from: `${month}-01`, to: `${month}-31` } };
  },
};

const YEARS: Scale = {
  stepOf: (day) => Number(day.slice(0, 4)),
  barAt(step) {
    const year = digits(step, 4);
    return { label: year, period: { from: `${year}-01-01`, to: `${year}-12-31` } };
  },
};

/** By day, month or year: the finest that fits. */
export function histogramOf(tally: Tally<string>): Histogram {
  const undated = tally.count('');
  const days = [...tally.values()].filter(Boolean).sort();
  const sum = (some: readonly string[]): number => some.reduce((total, day) => total + tally.count(day), 0);
  const pastStrays = (ordered: readonly string[]): string | undefined => {
    let strays = sum(days) * STRAY_SHARE;
    return ordered.find((day) => (strays -= tally.count(day)) < 0);
  };
  const [from, to] = [pastStrays(days), pastStrays(days.toReversed())];
  if (from === undefined || to === undefined) return { bars: [], undated };

  const scale = [DAYS, MONTHS].find((each) => each.stepOf(to) - each.stepOf(from) < MAX_BARS) ?? YEARS;
  const steps = days.map((day) => scale.stepOf(day));
  const last = steps.findLast((step) => step < scale.stepOf(from) + MAX_BARS || step <= scale.stepOf(to)) ?? 0;
  const first = steps.find((step) => step > last - MAX_BARS) ?? last;
  const daysWhere = (test: (step: number) => boolean): string[] => days.filter((_, index) => test(steps[index] ?? 0));
  const overflow = (label: string, some: readonly string[]): Bar[] =>
    some.length > 0 ? [{ label, count: sum(some), period: { from: some[0] ?? '', to: some.at(-1) ?? '' } }] : [];

  const bars = overflow(
    `Before ${scale.barAt(first).label}`,
    daysWhere((step) => step < first),
  );
  for (let at = first; at <= last; at++)
    bars.push({ ...scale.barAt(at), count: sum(daysWhere((step) => step === at)) });
  bars.push(
    ...overflow(
      `After ${scale.barAt(last).label}`,
      daysWhere((step) => step > last),
    ),
  );
  return { bars, undated };
}

function monthLabel(date: string): string {
  return `${MONTH_NAMES[Number(date.slice(5, 7)) - 1]?.slice(0, 3) ?? ''} ${date.slice(0, 4)}`;
}

function digits(value: number, length: number): string {
  return String(value).padStart(length, '0');
}
