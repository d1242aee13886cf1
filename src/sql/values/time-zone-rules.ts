// The offsets of named zones. `scripts/time-zones.mjs` takes them from DuckDB, so that JavaScript and SQL agree.
import { createRequire } from 'node:module';
import { present } from '../../core/errors.js';
import { dateOfDays, daysOfDate } from './calendar.js';

export interface ZoneRules {
  readonly name: string;
  /** Set if its clocks have always shown UTC. */
  readonly isUtc: boolean;
  /** Seconds ahead of UTC, at a second since 1970. */
  offsetAt(second: number): number;
}

const DAY = 86_400;

const firstDay = (year: number): number => daysOfDate(year, 1, 1);

const sameCalendar = (year: number, other: number): boolean =>
  [0, 1].every((later) => (firstDay(year + later) - firstDay(other + later)) % 7 === 0);

/** Past its table a zone follows a yearly rule, so the same second of a year with the same calendar will do. */
function withinTable(second: number, lastYear: number): number {
  const { year } = dateOfDays(Math.floor(second / DAY));
  let like = lastYear;
  while (!sameCalendar(year, like)) like--;
  return second - (firstDay(year) - firstDay(like)) * DAY;
}

function unpack(name: string, packed: string): ZoneRules {
  const [year, distinct = '', steps = ''] = packed.split(' ');
  const [lastYear, offsets] = [Number(year), distinct.split(',').map(Number)];
  const end = firstDay(lastYear + 1) * DAY;
  let at = 0;
  const changes = [...steps.matchAll(/([^A-Z]+)([A-Z])/g)].map(([, wait = '', letter = '']) => {
    at += Number.parseInt(wait, 36);
    return { at, offset: present(offsets[letter.charCodeAt(0) - 65]) };
  });
  function offsetAt(second: number): number {
    const wanted = second < end ? second : withinTable(second, lastYear);
    let [low, high] = [0, changes.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (present(changes[middle]).at <= wanted) low = middle;
      else high = middle;
    }
    return present(changes[low]).offset;
  }
  return { name, isUtc: distinct === '0', offsetAt };
}

/** The rules of the zone with this name, in any letter case. */
export function findZoneRules(written: string): ZoneRules | undefined {
  const wanted = written.toLowerCase();
  const zones: Record<string, string> = createRequire(import.meta.url)('./time-zone-rules.json');
  for (const [names, packed] of Object.entries(zones)) {
    const name = names.split(' ').find((each) => each.toLowerCase() === wanted);
    if (name) return unpack(name, packed);
  }
  return undefined;
}
