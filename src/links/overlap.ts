// How many values two fields share. A few values of one are looked for among all of the other's, in one pass for each field.
import { quoteString } from '../core/duck/quote.js';
import { oncePer } from '../core/once.js';
import type { Engine } from '../engine/engine.js';
import { elementsSql, valueSql } from '../pii/leaf-values.js';
import { memoize } from '../pii/values/memoize.js';
import { type Candidate, keyTextSql } from './candidates.js';

const PROBES = 100;
/** What a phone number has in every spelling, whatever its country and trunk prefix. */
const PHONE_DIGITS = 8;

export interface Overlap {
  /** How many of the probes were found. */
  readonly found: number;
  readonly share: number;
}

const phoneEnd = (value: string): string => value.replace(/\D/g, '').slice(-PHONE_DIGITS);

const probesOf = oncePer(({ values }: Candidate): readonly string[] => {
  const stride = Math.ceil(values.length / PROBES);
  return values.filter((_, index) => index % stride === 0);
});

const probesFor = (probed: Candidate, searched: Candidate): readonly string[] =>
  searched.form === 'phone' ? probesOf(probed).map(phoneEnd) : probesOf(probed);

function foldedSql({ leaf, form, prefix }: Candidate): string {
  const text = keyTextSql(leaf);
  if (form === 'phone') return `right(regexp_replace(${text}, '\\D', '', 'g'), ${PHONE_DIGITS})`;
  if (leaf.type.kind !== 'STRING') return text;
  return `lower(trim(${prefix ? `regexp_extract(${text}, '[^/:|]*$')` : text}))`;
}

async function foundIn(engine: Engine, field: Candidate, probes: readonly string[]): Promise<string[]> {
  const isInteger = field.leaf.type.kind === 'INT64' && field.form === 'number';
  const value = isInteger ? valueSql(field.leaf) : foldedSql(field);
  const wanted = `unnest(from_json(${quoteString(JSON.stringify(probes))}, '["VARCHAR"]'))`;
  const [row] = await engine.rows<{ found: string | null }>(
    `SELECT to_json(list(DISTINCT value::VARCHAR)) AS found
     FROM (SELECT ${value} AS value FROM ${elementsSql(field.table.rows, field.leaf)})
     WHERE value IN (SELECT ${isInteger ? `TRY_CAST(${wanted} AS BIGINT)` : wanted})`,
  );
  return JSON.parse(row?.found ?? 'null') ?? [];
}

/** It has every number of its range, or nearly, so there is no need to look. */
const isSerial = ({ form, isWhole, isUnique, count, range }: Candidate): boolean =>
  form === 'number' && !isWhole && isUnique && Math.abs(count / (range.high - range.low + 1) - 1) < 0.05;

/** What is known of each field's values: at first those of its first rows, and more once it has been searched. */
export class Overlaps {
  readonly #engine: Engine;
  readonly #known = memoize(
    (field: Candidate) => new Set(field.form === 'phone' ? field.values.map(phoneEnd) : field.values),
  );

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Looks for the others' probes in every row of a field. Returns whether there was anything to learn. */
  async search(field: Candidate, others: readonly Candidate[]): Promise<boolean> {
    if (field.isWhole || isSerial(field)) return false;
    const known = this.#known(field);
    const probes = [...new Set(others.flatMap((other) => probesFor(other, field)))].filter(
      (probe) => !known.has(probe),
    );
    for (const value of probes.length > 0 ? await foundIn(this.#engine, field, probes) : []) known.add(value);
    return probes.length > 0;
  }

  /** How far the values of `probed` are known to be among those of `searched`. */
  of(probed: Candidate, searched: Candidate): Overlap {
    const probes = probesFor(probed, searched);
    const [known, { low, high }] = [this.#known(searched), searched.range];
    const isInRange = (probe: string): boolean => Number(probe) >= low && Number(probe) <= high;
    const found = probes.filter(isSerial(searched) ? isInRange : (probe) => known.has(probe)).length;
    return { found, share: found / probes.length };
  }
}
