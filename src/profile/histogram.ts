import type { RowSource } from '../core/duck/row-source.js';
import { present } from '../core/errors.js';
import type { Leaf } from '../core/field-path.js';
import { isNumeric, type SqlType } from '../core/types.js';
import type { Engine } from '../engine/engine.js';
import { elementsSql, magnitudeSql, siblingGroups, valueSql } from '../pii/leaf-values.js';

const BINS = 12;
/** Up to this many integers get a bin each, since bins that hold unlike numbers of them would make a false comb. */
const MOST_INTEGER_BINS = 20;
/** The time to plan a query of histograms grows faster than their number. */
const LEAVES_PER_QUERY = 25;

/** Where a leaf's finite values start and end on the number line. */
export interface Extent {
  readonly low: number;
  readonly high: number;
}

interface BinEntry {
  readonly key: number;
  readonly value: bigint;
}

/** A value's place on the number line, NULL if it is infinite or its type has none. */
export function positionSql(type: SqlType, sql: string): string {
  if (type.kind === 'FLOAT64') return `CASE WHEN isfinite(${sql}) THEN ${sql} END`;
  if (isNumeric(type)) return `CAST(${magnitudeSql(type, sql)} AS DOUBLE)`;
  const isTime = ['DATE', 'TIME', 'DATETIME', 'TIMESTAMP'].includes(type.kind);
  return `CAST(${isTime ? `epoch_us(${sql})` : 'NULL'} AS DOUBLE)`;
}

function binsOf(type: SqlType, { low, high }: Extent): { low: number; width: number; count: number } {
  const integers = high - low + 1;
  if (type.kind === 'INT64' && integers <= MOST_INTEGER_BINS) return { low, width: 1, count: integers };
  // Dividing first keeps the widest range of FLOAT64 finite.
  return { low, width: high / BINS - low / BINS || 1, count: BINS };
}

/** The greatest value lies on the last bin's far edge, and rounding can move the least one. */
function fillBins(count: number, entries: readonly BinEntry[]): number[] {
  const counts = new Array<number>(count).fill(0);
  for (const { key, value } of entries) {
    const bin = Math.max(0, Math.min(key, count - 1));
    counts[bin] = (counts[bin] ?? 0) + Number(value);
  }
  return counts;
}

/** For each leaf, how many of its values fall in each of the equal bins of its extent. */
export async function histogramsOf(
  engine: Engine,
  rows: RowSource,
  extents: ReadonlyMap<Leaf, Extent>,
): Promise<Map<Leaf, number[]>> {
  const histograms = new Map<Leaf, number[]>();
  for (const siblings of siblingGroups([...extents.keys()], LEAVES_PER_QUERY)) {
    const binned = siblings.map((leaf) => ({ leaf, ...binsOf(leaf.type, present(extents.get(leaf))) }));
    const counters = binned.map(({ leaf, low, width }) => {
      const bin = `floor(${positionSql(leaf.type, valueSql(leaf))} / '${width}'::DOUBLE - '${low / width}'::DOUBLE)`;
      return `map_entries(histogram(CAST(${bin} AS SMALLINT)))`;
    });
    const [found] = await engine.rows<{ bins: (BinEntry[] | null)[] }>(
      `SELECT [${counters.join(', ')}] AS bins FROM ${elementsSql(rows, ...siblings)}`,
    );
    for (const [index, { leaf, count }] of binned.entries())
      histograms.set(leaf, fillBins(count, found?.bins[index] ?? []));
  }
  return histograms;
}
