// What a request to approve makes of the policy. It does no I/O, so that a remedy can be tried before it is offered.
import { timeNow, userName } from '../catalog/audit.js';
import { ACTIONS, type ApproveOptions, optionsFor, type Transform } from '../core/approval.js';
import { badOption, DuckblindError } from '../core/errors.js';
import { groupBy } from '../core/group-by.js';
import { formatName, type ObjectName } from '../core/names.js';
import { oncePer } from '../core/once.js';
import { didYouMean } from '../core/suggest.js';
import type { OwnLeaf } from '../script/lineage/traced-rows.js';
import { distinctOrigins, type Origin, sameTable, type TableLeaf } from '../sql/lineage/origin.js';
import type { Use } from '../sql/lineage/trace.js';
import { contentOf } from '../sql/lineage/uses.js';
import { standsBeside } from '../transforms/columns.js';
import { isLossy, transformIn, transformProblem } from '../transforms/transform.js';
import { approveCommandLine } from './approve-command.js';
import { approvalOf, filedApproval, isNamedBy, lookUp, namesakes, plainName, roughName, slotOf } from './look-up.js';
import { type Approval, approvalsIn, type Entry, letsOut, type Policy, SECTIONS, transformOf } from './policy.js';

/** A table or view, as far as approvals are concerned. */
export interface ApprovableTable {
  readonly name: ObjectName;
  readonly leaves: readonly OwnLeaf[];
  /** What chose its rows. */
  readonly rows: readonly Use[];
}

/** Definitions and JSON paths are as yet unsealed. */
export interface Change {
  readonly path: string;
  readonly approval: Approval;
  /** Undefined for a field that is gone. */
  readonly own?: OwnLeaf | undefined;
  /** The first is the field's own. */
  readonly entries: readonly Entry[];
}

/** For what is typed where the name of one field should be. */
function slipHint(name: string): string | undefined {
  if (name.includes('*')) return 'There are no wildcard approvals: name each field.';
  if (name.includes(',')) return 'Put spaces between the fields, not commas.';
  return ACTIONS.some((action) => action === name) ? `An action needs its flag: --as ${name}` : undefined;
}

export function noSuchField({ name: table, leaves }: ApprovableTable, name: string): DuckblindError {
  const paths = leaves.map(({ leaf }) => leaf.path);
  const hint =
    slipHint(name) ?? didYouMean(name, paths) ?? `List the fields with: duckblind describe ${formatName(table)}`;
  return new DuckblindError('UNKNOWN_COLUMN', `No field named ${name} in ${formatName(table)}`, { hint });
}

const byPlainPath = oncePer(({ leaves }: ApprovableTable) => groupBy(leaves, ({ leaf }) => plainName(leaf.path)));

/** The leaf of this path, or all that lie below it. */
export function leavesNamed(table: ApprovableTable, name: string): readonly OwnLeaf[] {
  return byPlainPath(table).get(plainName(name)) ?? table.leaves.filter(({ leaf }) => isNamedBy(name, leaf.path));
}

function personOf(table: ApprovableTable, { leaf }: OwnLeaf, name: string): string {
  const [person, ...others] = leavesNamed(table, name).map((own) => own.leaf.path);
  if (person === undefined) throw noSuchField(table, name);
  if (others.length === 0 && standsBeside(person, leaf.path)) return person;
  throw badOption(`${leaf.path}: --by takes another field of its row, which has one value for each date`);
}

function askedTransform(table: ApprovableTable, own: OwnLeaf, { as = 'keep', ...options }: ApproveOptions): Transform {
  const to = options.to?.toString().toLowerCase();
  const [form, region] = options.normalize?.split(/:(.*)/s) ?? [];
  return {
    action: as,
    to: as === 'mask' && Number(to) === 0 ? undefined : to,
    link: options.link,
    normalize: form && `${form.toLowerCase()}${region === undefined ? '' : `:${region.toUpperCase()}`}`,
    shiftBy: options.by !== undefined && as === 'shift' ? personOf(table, own, options.by) : options.by,
  };
}

/** With only `filter` a field keeps its action, and so it does with `allow` if it is transformed and still scanned. */
function transformFor(policy: Policy, table: ApprovableTable, own: OwnLeaf, options: ApproveOptions) {
  if (options.as) return askedTransform(table, own, options);
  const { approval, lapse } = lookUp(policy, own.origin);
  const lapsed = lapse?.isOwn ? transformOf(lapse.approval) : undefined;
  const earlier = approval ? transformOf(approval) : lapsed;
  if (options.allow?.length && earlier && isLossy(earlier)) return earlier;
  if (options.filter === undefined) return askedTransform(table, own, options);
  if (!lapsed) return earlier;
  const request = { table: formatName(table.name), fields: [own.leaf.path] };
  throw badOption(
    `${own.leaf.path} needs its action decided again, since ${lapse?.reason}`,
    `For the same as before: ${approveCommandLine({ ...request, options: { ...options, ...optionsFor(lapsed) } })}`,
  );
}

function entryFor(policy: Policy, table: ApprovableTable, own: OwnLeaf, options: ApproveOptions) {
  const { leaf, origin } = own;
  const transform = transformFor(policy, table, own, options);
  const problem = transform && transformProblem(transform, leaf.type);
  if (problem) throw badOption(`${leaf.path}: ${problem}`);
  const earlier = approvalOf(policy, origin);
  // What went with another action does not carry over.
  const carried = transform?.action === earlier?.action ? earlier : undefined;
  const allow = [...new Set([...(carried?.allow ?? []), ...(options.allow ?? [])])];
  const approval: Approval = {
    ...(transform && transformIn(transform)),
    // Denying a field outright also stops it from choosing rows.
    filter: options.filter ?? (options.as !== 'deny' && earlier?.filter),
    allow: allow.length > 0 ? allow : undefined,
    type: origin.type,
    definition: origin.kind === 'derived' ? origin.definition : undefined,
    // Only with this does the approval of a table that format 1 made outlive the same SQL.
    formerly: origin.kind === 'derived' && origin.isFormat1 ? origin.definition : undefined,
    load: origin.kind === 'loaded' ? origin.load : undefined,
    exact: origin.kind === 'loaded' && origin.exact,
    paths: carried?.paths,
    reliesOn: options.as ? undefined : carried?.reliesOn,
    by: userName(),
    at: timeNow(),
    reason: options.reason ?? (options.as ? undefined : carried?.reason),
  };
  return { ...slotOf(policy, origin), approval };
}

/**
 * A leaf that SQL has changed still holds loaded values. They get the decision too if it cannot release anything that
 * the person has not seen, and they always get `filter`, since they may have chosen this table's rows.
 */
function loadedShares(policy: Policy, table: ApprovableTable, origin: TableLeaf, options: ApproveOptions) {
  if (origin.kind !== 'derived' || !origin.trace) return [];
  const content = contentOf(origin.trace);
  const choosers: Origin[] = options.filter === undefined ? [] : table.rows.flatMap(({ origins }) => origins);
  return distinctOrigins([...content, ...choosers]).flatMap((own) => {
    if (own.kind !== 'loaded' || !sameTable(own.table, origin.table) || own.path !== origin.path) return [];
    if (own.type !== origin.type) return [];
    const tightens =
      options.as === 'deny' || (options.as && options.as !== 'keep' && approvalOf(policy, own)?.action === 'keep');
    const isAll = content.length === 1 && content[0] === own && !origin.trace?.computed;
    if (tightens || isAll) return [{ origin: own, options }];
    const takesFilter = options.filter !== undefined && !lookUp(policy, own).lapse?.isOwn;
    return takesFilter ? [{ origin: own, options: { filter: options.filter } }] : [];
  });
}

const denied = (approval: Approval, { reason }: ApproveOptions): Approval => ({
  action: 'deny',
  type: approval.type,
  exact: approval.exact,
  by: userName(),
  at: timeNow(),
  reason,
});

const filedIn = (policy: Policy, table: string, section: Entry['section']) =>
  [...(approvalsIn(policy, section, table) ?? [])].map(([field, approval]) => ({ section, table, field, approval }));

/**
 * A table can hold loaded values today and derived ones tomorrow, and the other section's decision then wakes up.
 * It must not undo this one, nor an old denial override it.
 */
function otherSection(policy: Policy, { leaf, origin }: OwnLeaf, options: ApproveOptions): Entry[] {
  if (!options.as && options.filter !== undefined) return [];
  const section = SECTIONS[origin.kind === 'loaded' ? 'derived' : 'loaded'];
  return filedIn(policy, formatName(origin.table), section).flatMap((entry): Entry[] => {
    const { field, approval } = entry;
    if (field !== leaf.path && roughName(field) !== roughName(leaf.path)) return [];
    if (options.as === 'deny') return [{ ...entry, approval: denied(approval, options) }];
    const isLooser = approval.action === 'keep' && (options.as ?? 'keep') !== 'keep';
    return isLooser || (section === 'derived' && approval.action === 'deny') ? [{ ...entry, approval: null }] : [];
  });
}

const isHere = (policy: Policy, table: ApprovableTable, field: string): boolean =>
  table.leaves.some(({ leaf, origin }) => leaf.path === field || slotOf(policy, origin).field === field);

/** A loaded field that has become an array or a struct, or has ceased to be one, is not also gone. */
function earlierShapes(policy: Policy, table: ApprovableTable, { leaf, origin }: OwnLeaf): Entry[] {
  if (
    origin.kind !== 'loaded' ||
    namesakes(policy, 'tables', origin).every((each) => each === filedApproval(policy, origin))
  )
    return [];
  return filedIn(policy, formatName(table.name), 'tables')
    .filter(({ field, approval }) => letsOut(approval) && (isNamedBy(field, leaf.path) || isNamedBy(leaf.path, field)))
    .filter(({ field }) => !isHere(policy, table, field))
    .map((entry) => ({ ...entry, approval: null }));
}

function changeOf(policy: Policy, table: ApprovableTable, own: OwnLeaf, options: ApproveOptions): Change {
  const entry = entryFor(policy, table, own, options);
  const shares = loadedShares(policy, table, own.origin, options).map((share) =>
    entryFor(policy, table, { leaf: own.leaf, origin: share.origin }, share.options),
  );
  const others = otherSection(policy, own, options).filter(
    ({ field }) => !shares.some((share) => share.field === field),
  );
  return {
    path: own.leaf.path,
    approval: entry.approval,
    own,
    entries: [entry, ...others, ...shares, ...(entry.approval.action ? earlierShapes(policy, table, own) : [])],
  };
}

/** `--as deny` also gives up fields that are gone. */
function givenUp(policy: Policy, table: ApprovableTable, name: string, options: ApproveOptions): Change[] {
  if (options.as !== 'deny') return [];
  return Object.values(SECTIONS)
    .flatMap((section) => filedIn(policy, formatName(table.name), section))
    .filter(({ field }) => isNamedBy(name, field) && !isHere(policy, table, field))
    .map((entry) => {
      const approval = denied(entry.approval, options);
      return { path: entry.field, approval, entries: [{ ...entry, approval }] };
    });
}

export function changesFor(
  policy: Policy,
  table: ApprovableTable,
  fields: readonly string[],
  options: ApproveOptions,
): Change[] {
  const leaves = new Set<OwnLeaf>();
  const gone: Change[] = [];
  for (const name of fields) {
    const [here, absent] = [leavesNamed(table, name), givenUp(policy, table, name, options)];
    if (here.length + absent.length === 0) throw noSuchField(table, name);
    for (const own of here) leaves.add(own);
    gone.push(...absent);
  }
  return [...gone, ...[...leaves].map((own) => changeOf(policy, table, own, options))];
}
