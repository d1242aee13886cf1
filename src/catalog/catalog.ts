import { DEFAULT_SCHEMA, quoteIdentifier, quoteString, quoteTable, STORE_ALIAS } from '../core/duck/quote.js';
import { DuckblindError } from '../core/errors.js';
import { foldName, formatName, type ObjectName, storedName } from '../core/names.js';
import { didYouMean } from '../core/suggest.js';
import type { Engine } from '../engine/engine.js';
import type { Detailed, Details } from '../sql/analyze/statements/details.js';
import {
  type CatalogReader,
  creationTime,
  type RoutineDefinition,
  type TableDefinition,
  type ViewDefinition,
} from '../sql/ir/catalog.js';
import {
  BOOKKEEPING_SCHEMA,
  checkFormat,
  createNotesSql,
  type Entry,
  holdsNotes,
  isBookkeeping,
  type Note,
  notesTable,
  readNotes,
  UPGRADE_FORMAT_SQL,
} from './notes.js';

const VIEW_TOPIC = 'view';
const ROUTINE_TOPIC = 'routine';
const DETAILS_TOPIC = 'details';
const CREATED_TOPIC = 'created';

const KEY_SEPARATOR = '\0';

/** The key of a temporary object has no dataset, and so starts with the separator. */
const keyOf = ({ dataset, name, temporary }: ObjectName): string =>
  foldName(`${temporary ? '' : (dataset ?? DEFAULT_SCHEMA)}${KEY_SEPARATOR}${name}`);

const rowsAbout = ({ dataset, name }: ObjectName): string =>
  `lower(dataset) = lower(${quoteString(dataset ?? DEFAULT_SCHEMA)}) AND lower(name) = lower(${quoteString(name)})`;

/** `define` keeps the name out of the body. */
const definitionIn = <T>({ name, body }: Note): T => ({ ...(body as object), name }) as T;

/**
 * The tables, views and routines of a workspace, and notes about them: receipts, lineage, column options.
 * Reading is synchronous, from a snapshot. Writing goes to the database, in the caller's transaction.
 */
export class Catalog implements CatalogReader {
  readonly #engine: Engine;
  #tables = new Map<string, TableDefinition>();
  #notes = new Map<string, Map<string, Note>>();
  #datasets: string[] = [];
  #isOfEarlierFormat = false;

  /** Why the stored objects cannot be read just now. Work that needs none of them goes on. */
  unavailable: DuckblindError | undefined;

  /** The state of the file from which the snapshot was taken, for as long as the snapshot is known to match it. */
  stamp: string | undefined;

  /** While it is set, it is given the SQL of every `write` that has not been undone. */
  journal: string[] | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  findTable(path: readonly string[]): Detailed | undefined {
    return this.#find(path, (name) => {
      const table = this.#tables.get(keyOf(name));
      return table ? this.#detailed(table) : this.#definition<ViewDefinition>(name, VIEW_TOPIC);
    });
  }

  /** The table or view that a user named as `[dataset.]name`. */
  requireTable(text: string): TableDefinition | ViewDefinition {
    const table = this.findTable(text.replaceAll('`', '').split('.'));
    if (table) return table;
    const names = this.tables().map(({ name }) => formatName(name));
    throw new DuckblindError('UNKNOWN_TABLE', `No table named ${text}`, {
      hint: didYouMean(text, names) ?? 'List the tables with: duckblind tables',
    });
  }

  findRoutine(path: readonly string[]): RoutineDefinition | undefined {
    return this.#find(path, (name) => this.#definition(name, ROUTINE_TOPIC));
  }

  tables(): Detailed[] {
    if (this.unavailable) throw this.unavailable;
    const tables = [...this.#tables.values()].map((table) => this.#detailed(table));
    return [...tables, ...this.#definitions<ViewDefinition>(VIEW_TOPIC)];
  }

  /** These are known even when the stored objects are unavailable. */
  temporaryTables(): TableDefinition[] {
    return [...this.#tables.values()].filter(({ name }) => name.temporary);
  }

  routines(): RoutineDefinition[] {
    return this.#definitions(ROUTINE_TOPIC);
  }

  datasets(): string[] {
    return this.#datasets;
  }

  /** What was last noted about an object under this topic. The caller that owns the topic knows its shape. */
  note<Body>(name: ObjectName, topic: string): Body | undefined {
    return this.#notes.get(keyOf(name))?.get(topic)?.body as Body | undefined;
  }

  /** Keeps `body` as JSON beside the object, until it is replaced or the object is dropped. */
  async setNote(name: ObjectName, topic: string, body: unknown): Promise<void> {
    if (this.notesAbout(name).has(topic)) await this.removeNotes(name, [topic]);
    await this.addNotes(name, new Map([[topic, body]]));
  }

  /** By topic, of which the object has none yet. */
  async addNotes(name: ObjectName, bodies: ReadonlyMap<string, unknown>): Promise<void> {
    if (bodies.size === 0) return;
    if (!this.#hasNotes(name.temporary)) await this.write(createNotesSql(name.temporary));
    const rows = [...bodies].map(([topic, body]) =>
      [name.dataset ?? DEFAULT_SCHEMA, name.name, topic, JSON.stringify(body)].map(quoteString).join(', '),
    );
    const insert = `INSERT INTO ${notesTable(name.temporary)} VALUES (${rows.join('), (')})`;
    await this.write(this.#isOfEarlierFormat && !name.temporary ? `${UPGRADE_FORMAT_SQL}; ${insert}` : insert);
    for (const [topic, body] of bodies) this.#remember({ name, topic, body });
  }

  async removeNotes(name: ObjectName, topics: readonly string[]): Promise<void> {
    if (topics.length === 0) return;
    const listed = `topic IN (${topics.map(quoteString).join(', ')})`;
    await this.write(`DELETE FROM ${notesTable(name.temporary)} WHERE ${rowsAbout(name)} AND ${listed}`);
    for (const topic of topics) this.#notes.get(keyOf(name))?.delete(topic);
  }

  /** By topic. */
  notesAbout(name: ObjectName): ReadonlyMap<string, Note> {
    return this.#notes.get(keyOf(name)) ?? new Map();
  }

  allNotes(): Note[] {
    return [...this.#notes.values()].flatMap((topics) => [...topics.values()]);
  }

  /** Keeps what DDL said about a table, which `findTable` then hands out with it. */
  async setDetails(name: ObjectName, details: Details): Promise<void> {
    const saysNothing = JSON.stringify(details) === JSON.stringify({ columns: [] });
    if (!saysNothing || this.note(name, DETAILS_TOPIC)) await this.setNote(name, DETAILS_TOPIC, details);
  }

  /** It must be empty. */
  async dropDataset(dataset: string): Promise<void> {
    await this.write(`DROP SCHEMA ${STORE_ALIAS}.${quoteIdentifier(dataset)}`);
    this.#datasets = this.#datasets.filter((known) => foldName(known) !== foldName(dataset));
  }

  async createDataset(dataset: string): Promise<void> {
    if ([BOOKKEEPING_SCHEMA, 'information_schema', 'pg_catalog'].includes(foldName(dataset))) {
      throw new DuckblindError('INVALID_QUERY', `${dataset} is a reserved dataset name`);
    }
    if ([DEFAULT_SCHEMA, ...this.#datasets].some((known) => foldName(known) === foldName(dataset))) return;
    await this.write(`CREATE SCHEMA ${STORE_ALIAS}.${quoteIdentifier(dataset)}`);
    this.#datasets.push(dataset);
  }

  /**
   * Creates a table, and its dataset if that is new. `definition` is what follows the name in DuckDB's CREATE TABLE.
   * A table of that name is replaced, and its notes are forgotten. Returns the number of rows written.
   */
  async createTable(name: ObjectName, definition: string): Promise<number> {
    if (name.dataset !== null) await this.createDataset(name.dataset);
    const table = `${name.temporary ? 'TEMP ' : ''}TABLE ${quoteTable(name)}`;
    const rows = await this.write(`CREATE OR REPLACE ${table} ${definition}`);
    await this.#forget(name);
    if (!name.temporary) await this.setNote(name, CREATED_TOPIC, creationTime());
    await this.rereadTable(name);
    return rows;
  }

  /** Like `createTable`, for a table that takes the place of `old`, perhaps under another name, and keeps its notes. */
  async rebuildTable(old: TableDefinition, name: ObjectName, definition: string): Promise<void> {
    const notes = [...this.notesAbout(old.name).values()];
    await this.createTable(name, definition);
    if (keyOf(name) !== keyOf(old.name)) await this.drop(old);
    for (const { topic, body } of notes) if (topic !== ROUTINE_TOPIC) await this.setNote(name, topic, body);
    await this.rereadTable(name);
  }

  /** Brings the snapshot up to date after a table's columns were altered. */
  async rereadTable(name: ObjectName): Promise<void> {
    const columns = await this.#engine.columns(`FROM ${quoteTable(name)}`);
    this.#tables.set(keyOf(name), { kind: 'table', name, columns, createdAt: this.note(name, CREATED_TOPIC) });
  }

  /** Stores a view or a routine, replacing one of the same name. */
  async define({ name, ...definition }: ViewDefinition | RoutineDefinition): Promise<void> {
    if (name.dataset !== null) await this.createDataset(name.dataset);
    if (definition.kind === 'view') await this.#forget(name);
    await this.setNote(name, definition.kind === 'view' ? VIEW_TOPIC : ROUTINE_TOPIC, definition);
  }

  async drop({ kind, name }: TableDefinition | ViewDefinition | RoutineDefinition): Promise<void> {
    if (kind === 'table') {
      await this.write(`DROP TABLE ${quoteTable(name)}`);
      this.#tables.delete(keyOf(name));
    }
    if (kind === 'table' || kind === 'view') return this.#forget(name);
    await this.removeNotes(name, [ROUTINE_TOPIC]);
  }

  /** Runs SQL that changes something, and returns how many rows it did. */
  async write(sql: string): Promise<number> {
    const rows = await this.#engine.run(sql);
    this.journal?.push(sql);
    return rows;
  }

  /** Runs `work` as one transaction, or as part of the one that is open. */
  async atomically<T>(work: () => Promise<T>): Promise<T> {
    if (this.#engine.inTransaction) {
      const before = this.journal?.length ?? 0;
      return work().catch((error) => {
        this.journal?.splice(before);
        throw error;
      });
    }
    await this.#engine.begin();
    try {
      const result = await work();
      await this.#engine.commit();
      return result;
    } catch (error) {
      await this.rollback();
      throw error;
    }
  }

  async rollback(): Promise<void> {
    await this.#engine.rollback();
    await this.#engine.uninterrupted(() => this.refresh());
  }

  hasStoredObjects(): boolean {
    return this.#datasets.length > 0 || [...this.tables(), ...this.routines()].some(({ name }) => !name.temporary);
  }

  hasTemporaryObjects(): boolean {
    return this.temporaryTables().length > 0 || this.#hasNotes(true);
  }

  /** Leaves only the temporary objects in the snapshot, for when there is no database to read. */
  forgetStored(): void {
    this.stamp = undefined;
    this.#isOfEarlierFormat = false;
    this.#datasets = [];
    for (const objects of [this.#tables, this.#notes]) {
      for (const key of objects.keys()) if (!key.startsWith(KEY_SEPARATOR)) objects.delete(key);
    }
  }

  /** Takes a new snapshot. */
  async refresh(): Promise<void> {
    this.stamp = undefined;
    const entries = await this.#engine.rows<Entry>(`
      SELECT temporary, schema_name AS schema, table_name AS name FROM duckdb_tables()
      UNION ALL SELECT false, schema_name, NULL FROM duckdb_schemas() WHERE database_name = '${STORE_ALIAS}' AND NOT internal`);
    this.#tables = new Map();
    this.#notes = new Map();
    this.#datasets = [];
    for (const { temporary } of entries.filter(holdsNotes)) {
      if (!temporary) this.#isOfEarlierFormat = await checkFormat(this.#engine);
      for (const note of await readNotes(this.#engine, temporary)) this.#remember(note);
    }
    for (const { temporary, schema, name } of entries.filter((entry) => !isBookkeeping(entry))) {
      const dataset = schema === DEFAULT_SCHEMA ? null : schema;
      if (name !== null) await this.rereadTable({ dataset, name, temporary });
      else if (dataset !== null) this.#datasets.push(dataset);
    }
  }

  #find<T>(path: readonly string[], lookUp: (name: ObjectName) => T | undefined): T | undefined {
    const name = storedName(path);
    const mayBeTemporary = name.dataset === null || foldName(name.dataset) === '_session';
    const found = (mayBeTemporary ? lookUp({ ...name, temporary: true }) : undefined) ?? lookUp(name);
    if (!found && this.unavailable) throw this.unavailable;
    return found;
  }

  #detailed(table: TableDefinition): Detailed<TableDefinition> {
    const details = this.note<Details>(table.name, DETAILS_TOPIC);
    return details ? { ...table, details } : table;
  }

  #definition<T>(name: ObjectName, topic: string): T | undefined {
    const note = this.#notes.get(keyOf(name))?.get(topic);
    return note && definitionIn<T>(note);
  }

  #definitions<T>(topic: string): T[] {
    return [...this.#notes.values()].flatMap((topics) => {
      const note = topics.get(topic);
      return note ? [definitionIn<T>(note)] : [];
    });
  }

  #hasNotes(temporary: boolean): boolean {
    for (const [key, topics] of this.#notes)
      if (topics.size > 0 && key.startsWith(KEY_SEPARATOR) === temporary) return true;
    return false;
  }

  #remember(note: Note): void {
    const topics = this.#notes.get(keyOf(note.name)) ?? new Map<string, Note>();
    this.#notes.set(keyOf(note.name), topics.set(note.topic, note));
  }

  /** A routine may share a table's name, and outlives it. */
  async #forget(name: ObjectName): Promise<void> {
    const topics = [...this.notesAbout(name).keys()];
    await this.removeNotes(
      name,
      topics.filter((topic) => topic !== ROUTINE_TOPIC),
    );
  }
}
