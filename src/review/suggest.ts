// What a careful person might do with each field of a workspace. It is advice, and approves nothing.
import type { Store } from '../catalog/store.js';
import { type ApprovalRequest, optionsFor, type Transform } from '../core/approval.js';
import { present } from '../core/errors.js';
import { leavesOf } from '../core/field-path.js';
import { groupBy } from '../core/group-by.js';
import { formatName } from '../core/names.js';
import { type FieldStatus, fieldStatuses } from '../gate/field-status.js';
import { Gate } from '../gate/gate.js';
import { isUndecided } from '../gate/status-counts.js';
import type { NamedRows } from '../links/candidates.js';
import { discoverKeys, type FieldName, storedTables } from '../links/discover.js';
import { readKeyName, readTableName } from '../links/key-names.js';
import type { Policy } from '../policy/policy.js';
import { readPolicy } from '../policy/policy-file.js';
import { type ColumnProfile, profileRows } from '../profile/profile.js';
import { tableSource } from '../script/table-source.js';
import { transformIn } from '../transforms/transform.js';
import { type Advice, deny, fieldLabel, type KnownField } from './field.js';
import { judgeFields } from './judge.js';
import type { KeyAdvice } from './keys.js';
import { mergeApprovals } from './merge-approvals.js';

export interface SuggestOptions {
  /** Also gives the fields that have been decided, each as it is now. */
  readonly all?: boolean | undefined;
  /** Gives the values of direct fields as they are, and not as shapes. */
  readonly showValues?: boolean | undefined;
}

export interface Suggestion {
  readonly transform: Transform;
  /** In a few words. */
  readonly why: string;
  /** The arguments of `approve` that accept it. There are none for a field that is best left out of the policy. */
  readonly approvals: readonly ApprovalRequest[];
}

export interface FieldSuggestion extends Suggestion, FieldName {
  readonly column: ColumnProfile;
  readonly status: FieldStatus;
  /** Someone who has read the text may prefer `redact`. */
  readonly offersRedact: boolean;
}

/** One decision for all the fields that hold a key. */
export interface LinkSuggestion extends Suggestion {
  /** Such as `customer` or `email`. */
  readonly name: string;
  readonly isOfPeople: boolean;
  readonly fields: readonly FieldSuggestion[];
  /** The key's other fields, which have been decided or are in a table that was not asked for. */
  readonly others: readonly FieldName[];
}

export interface TableSuggestions {
  readonly name: string;
  /** Those that are in no link, in the table's order. */
  readonly fields: readonly FieldSuggestion[];
}

/** Each field that waits for a decision is in one link, or under its table. */
export interface Suggestions {
  readonly links: readonly LinkSuggestion[];
  readonly tables: readonly TableSuggestions[];
}

interface TableState extends NamedRows {
  readonly statuses: readonly FieldStatus[];
}

async function stateOf(store: Store, gate: Gate, name: string): Promise<TableState> {
  const table = store.catalog.requireTable(name);
  const statuses = await fieldStatuses(store, table, gate);
  return { name: formatName(table.name), rows: await tableSource(store, table), statuses };
}

async function knownFields(store: Store, policy: Policy, table: TableState, { showValues }: SuggestOptions) {
  const { columns } = await profileRows(store.engine, table.name, table.rows, {
    showValues,
    customKinds: policy.kinds,
  });
  const tableName = readTableName(table.name);
  const neighbours: KnownField[] = [];
  for (const [index, leaf] of leavesOf(table.rows.fields).entries()) {
    const [column, status] = [present(columns[index]), present(table.statuses[index])];
    neighbours.push({ table, leaf, column, status, tableName, name: readKeyName(tableName, leaf), neighbours });
  }
  return neighbours;
}

function finalAdvice({ status }: KnownField, advice: Advice): Advice {
  if (!isUndecided(status)) return { transform: transformIn(status), why: 'as it is now' };
  // No detector sees that a harmless-looking value was worked out from a protected one.
  if (advice.transform.action !== 'keep' || status.sources.length === 0) return advice;
  return deny(`it comes from ${status.sources.join(', ')}: keep it only on purpose`);
}

function fieldSuggestion(field: KnownField, advice: Advice): FieldSuggestion {
  const { transform, why, offersRedact = false } = finalAdvice(field, advice);
  const { table, column, status } = field;
  const approval = { table: table.name, fields: [column.path], options: optionsFor(transform) };
  const approvals = column.isNamedAfterPerson ? [] : [approval];
  return {
    table: table.name,
    path: column.path,
    transform: transformIn(transform),
    why,
    offersRedact,
    column,
    status,
    approvals,
  };
}

function linkSuggestion(key: KeyAdvice, asked: readonly KnownField[]): LinkSuggestion {
  const fields = asked.map((field) => fieldSuggestion(field, key));
  const isDecided = asked.every(({ status }) => !isUndecided(status));
  const { transform, why } = isDecided ? present(fields[0]) : key;
  return {
    name: transform.link ?? key.name,
    isOfPeople: key.isOfPeople,
    transform: transformIn(transform),
    why,
    fields,
    others: key.fields
      .filter((field) => !asked.includes(field))
      .map(({ table, leaf }) => ({ table: table.name, path: leaf.path })),
    approvals: mergeApprovals(fields),
  };
}

/** A field that SQL made may inherit once its sources are decided, so it waits for them. */
function withoutWaiting(open: readonly KnownField[]): KnownField[] {
  const undecided = new Set(open.filter(({ status }) => isUndecided(status)).map(fieldLabel));
  const waits = (field: KnownField): boolean =>
    field.status.sources.some((source) => source !== fieldLabel(field) && undecided.has(source));
  return open.filter((field) => !waits(field));
}

/** Whichever table is asked for, it is judged by all that are stored. */
export async function suggest(
  store: Store,
  tableName: string | undefined,
  options: SuggestOptions,
): Promise<Suggestions> {
  const policy = readPolicy(store);
  const storedNames = (await storedTables(store)).map(({ name }) => name);
  const askedNames = tableName === undefined ? storedNames : [formatName(store.catalog.requireTable(tableName).name)];
  const tables: TableState[] = [];
  const gate = new Gate(policy);
  for (const name of new Set([...storedNames, ...askedNames])) tables.push(await stateOf(store, gate, name));
  const isOpen = (status: FieldStatus): boolean => options.all || isUndecided(status);
  if (!tables.some(({ name, statuses }) => askedNames.includes(name) && statuses.some(isOpen)))
    return { links: [], tables: askedNames.map((name) => ({ name, fields: [] })) };

  const fields: KnownField[] = [];
  for (const table of tables) fields.push(...(await knownFields(store, policy, table, options)));
  const { keys, adviceOf } = await judgeFields(store, policy, fields, await discoverKeys(store.engine, tables));
  const open = fields.filter(({ table, status }) => askedNames.includes(table.name) && isOpen(status));
  const asked = new Set(tableName === undefined ? withoutWaiting(open) : open);

  // A key of no person that joins nothing is one field among the others.
  const links = keys.filter((key) => key.fields.length > 1 || key.isOfPeople);
  const linked = new Set(links.flatMap((key) => key.fields));
  const rest = groupBy(
    [...asked].filter((field) => !linked.has(field)),
    ({ table }) => table.name,
  );
  return {
    links: links
      .sort((left, right) => Number(right.isOfPeople) - Number(left.isOfPeople))
      .map((key) => ({ key, members: key.fields.filter((field) => asked.has(field)) }))
      .flatMap(({ key, members }) => (members.length > 0 ? linkSuggestion(key, members) : [])),
    tables: askedNames.map((name) => ({
      name,
      fields: (rest.get(name) ?? []).map((field) => fieldSuggestion(field, adviceOf(field))),
    })),
  };
}
