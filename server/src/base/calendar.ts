/** The Gregorian calendar, with no time zone or locale. Months count from 1. */

export const MINUTE = 60_000;
export const DAY = 86_400_000;

export const MONTH_NAMES: readonly string[] = [
  'January',
  'February',
  'March',
  'April',
  'May',
  'June',
  'July',
  'August',
  'September',
  'October',
  'November',
  'December',
];

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

export function isRealDay(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
}

/** The instant at which a day starts in UTC. `Date.UTC` would take the year 1 for 1901. */
export function startOfDay(year: number, month: number, day: number): number {
  // Years that start in March have their leap day last.
  const years = month > 2 ? year : year - 1;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  const sinceMarch = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day - 1;
  const daysToEpoch = 719_468;
  return (years * 365 + leapDays + sinceMarch - daysToEpoch) * DAY;
}
