// The tables in which duckblind keeps what it knows about a database's objects.

import { DEFAULT_SCHEMA, STORE_ALIAS } from '../core/duck/quote.js';
import { checkFormatVersion } from '../core/errors.js';
import type { ObjectName } from '../core/names.js';
import type { Engine } from '../engine/engine.js';

const DATABASE_FORMAT_VERSION = 2;
export const BOOKKEEPING_SCHEMA = '_duckblind';
/** No GoogleSQL name can hold a dot, so no query can reach a temporary table whose name starts like this. */
const WORK_TABLE_PREFIX = 'duckblind.';

/** The SQL name of a temporary table of our own, which the catalog does not list. */
export const workTable = (name: string): string => `temp.main."${WORK_TABLE_PREFIX}${name}"`;

const BOOKKEEPING = `${STORE_ALIAS}.${BOOKKEEPING_SCHEMA}`;
const NOTE_COLUMNS = '(dataset VARCHAR, name VARCHAR, topic VARCHAR, body VARCHAR)';

export interface Note {
  readonly name: ObjectName;
  readonly topic: string;
  readonly body: unknown;
}

/** One of DuckDB's tables or, with no name, one of its schemas. */
export interface Entry {
  readonly temporary: boolean;
  readonly schema: string;
  readonly name: string | null;
}

export const isBookkeeping = ({ temporary, schema, name }: Entry): boolean =>
  temporary ? name?.startsWith(WORK_TABLE_PREFIX) === true : schema === BOOKKEEPING_SCHEMA;

/** For stored notes the schema is enough, since a newer format may have other tables and must still be noticed. */
export const holdsNotes = ({ temporary, schema, name }: Entry): boolean =>
  temporary ? name === `${WORK_TABLE_PREFIX}notes` : schema === BOOKKEEPING_SCHEMA && name === null;

export const notesTable = (temporary: boolean): string => (temporary ? workTable('notes') : `${BOOKKEEPING}.notes`);

export function createNotesSql(temporary: boolean): string {
  if (temporary) return `CREATE TEMP TABLE IF NOT EXISTS ${notesTable(true)} ${NOTE_COLUMNS}`;
  return `CREATE SCHEMA IF NOT EXISTS ${BOOKKEEPING};
    CREATE TABLE IF NOT EXISTS ${BOOKKEEPING}.format AS SELECT ${DATABASE_FORMAT_VERSION} AS version;
    CREATE TABLE IF NOT EXISTS ${notesTable(false)} ${NOTE_COLUMNS}`;
}

/** Format 1 opens as it is. Once a note is added, a release that would misread it must not open the file. */
export const UPGRADE_FORMAT_SQL = `UPDATE ${BOOKKEEPING}.format SET version = ${DATABASE_FORMAT_VERSION} WHERE version < ${DATABASE_FORMAT_VERSION}`;

/** Whether the stored notes are of an earlier format. Those of a later one are refused. */
export async function checkFormat(engine: Engine): Promise<boolean> {
  const [row] = await engine.rows<{ version: number }>(`FROM ${BOOKKEEPING}.format`);
  if (row) checkFormatVersion('The database', row.version, DATABASE_FORMAT_VERSION);
  return row !== undefined && row.version < DATABASE_FORMAT_VERSION;
}

export async function readNotes(engine: Engine, temporary: boolean): Promise<Note[]> {
  const rows = await engine.rows<Record<'dataset' | 'name' | 'topic' | 'body', string>>(
    `FROM ${notesTable(temporary)}`,
  );
  return rows.map(({ dataset, name, topic, body }) => ({
    name: { dataset: dataset === DEFAULT_SCHEMA ? null : dataset, name, temporary },
    topic,
    body: JSON.parse(body),
  }));
}
