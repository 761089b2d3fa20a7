import { w3cInstant } from '../../base/w3c-date';

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:[.,]\d+)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?)?$/i;

/** A page's ISO 8601 date in a form that every reader of sitemaps accepts. A time with no zone gives the day alone. */
export function portableDate(text: string): string | undefined {
  const [, day = '', minute, second = ':00', utc, zoneHours, zoneMinutes = '00'] = ISO_DATE.exec(text.trim()) ?? [];
  const zone = utc ? 'Z' : zoneHours && `${zoneHours}:${zoneMinutes}`;
  const date = minute && zone ? `${day}T${minute}${second}${zone}` : day;
  // Generators print the epoch, or the year 1, for a page that has no date.
  return w3cInstant(date) > 0 && day > '1970-01-01' ? date : undefined;
}

/** The page's own `dateModified` in a JSON-LD script; those of nested things, such as comments, are not the page's. */
export function dateModifiedIn(script: string): string | undefined {
  if (!script.includes('dateModified')) return undefined;
  const things = [parseJson(script)].flat().flatMap((thing) => [thing, member(thing, '@graph')].flat());
  // A date on the whole site is not the page's either.
  const own = things.filter((thing) => member(thing, '@type') !== 'WebSite');
  for (const thing of [...own, ...own.map((thing) => member(thing, 'mainEntity'))]) {
    const [written] = [member(thing, 'dateModified')].flat();
    const date = typeof written === 'string' ? portableDate(written) : undefined;
    if (date) return date;
  }
  return undefined;
}

function member(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[key] : undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
