import type { Store } from '../catalog/store.js';
import { present } from '../core/errors.js';
import { formatType } from '../core/types.js';
import { type Finding, lookUp } from '../policy/look-up.js';
import { readPolicy } from '../policy/policy-file.js';
import { leavesWithTraces, ownLeaves, traceRows } from '../script/lineage/traced-rows.js';
import type { TableDefinition, ViewDefinition } from '../sql/ir/catalog.js';
import { type Origin, originId, originName, type TableLeaf } from '../sql/lineage/origin.js';
import { DENY, type TransformFields, transformFields } from '../transforms/transform.js';
import { Gate, type LeafRuling, mayLeave, type Objection } from './gate.js';
import { reasonFor } from './objections.js';

/** Where one leaf of a table or view stands with the gate. Its `action` is `deny` if it may not leave, for whatever reason. */
export interface FieldStatus extends TransformFields {
  readonly path: string;
  readonly type: string;
  /**
   * - `approved`: a person chose its action, which may be `deny`, or let it choose rows.
   * - `inherited`: it may leave by the approvals of its sources.
   * - `lapsed`: it was approved, and has changed since.
   * - `unreviewed`: none of these.
   */
  readonly state: 'approved' | 'inherited' | 'lapsed' | 'unreviewed';
  /** Whether it has `--filter`, of its own or from its sources. A field that is kept needs none. */
  readonly filter: boolean;
  readonly allow: readonly string[];
  /** The other fields that its values came from. */
  readonly sources: readonly string[];
  /** Why it lapsed, or why it inherits nothing. */
  readonly reason: string | null;
  readonly by: string | null;
  readonly at: string | null;
  /** What that person gave as `--reason`. */
  readonly decisionReason: string | null;
}

function stateOf({ approval, lapse }: Finding, leaves: boolean): FieldStatus['state'] {
  if (approval?.action) return 'approved';
  if (leaves) return 'inherited';
  if (lapse?.approval.action) return lapse.approval.action === 'deny' ? 'approved' : 'lapsed';
  // What is left is an approval to choose rows and no more.
  if (approval) return 'approved';
  return lapse ? 'lapsed' : 'unreviewed';
}

export function fieldStatus(gate: Gate, origin: TableLeaf, ruling: LeafRuling): FieldStatus {
  const finding = lookUp(gate.policy, origin);
  const leaves = mayLeave(ruling);
  const state = stateOf(finding, leaves);
  const approval = finding.approval ?? (state === 'approved' ? finding.lapse?.approval : undefined);
  const isOther = (source: Origin): boolean => originId(source) !== originId(origin);
  const objection = ruling.objections.find((each) => isOther(each.origin));
  const inheritsFilter = ruling.copied.length > 0 && ruling.copied.every((source) => gate.approval(source)?.filter);
  const inheritedProblem = objection ? `it ${reasonFor(gate, objection)}` : null;
  return {
    path: ruling.leaf.path,
    type: origin.type,
    state,
    ...transformFields(leaves ? ruling.leavesAs : DENY),
    filter: finding.approval?.filter || inheritsFilter,
    allow: ruling.allow,
    sources: ruling.sources.filter(isOther).map(originName),
    reason: leaves ? null : state === 'lapsed' ? present(finding.lapse).reason : inheritedProblem,
    by: approval?.by ?? null,
    at: approval?.at ?? null,
    decisionReason: approval?.reason ?? null,
  };
}

/** A query's field has no approval of its own: it inherits, unless it or the choice of rows is objected to. */
export function resultStatus(gate: Gate, ruling: LeafRuling, rowObjections: readonly Objection[]): FieldStatus {
  const [objection] = [...ruling.objections, ...rowObjections];
  return {
    path: ruling.leaf.path,
    type: formatType(ruling.leaf.type),
    state: objection ? 'unreviewed' : 'inherited',
    ...transformFields(objection ? DENY : ruling.leavesAs),
    filter: false,
    allow: ruling.allow,
    sources: ruling.sources.map(originName),
    reason: objection ? `it ${reasonFor(gate, objection)}` : null,
    by: null,
    at: null,
    decisionReason: null,
  };
}

/** The status of each leaf of a table or view, in the order of `leavesOf`. No row is read. One gate for many tables rules on their common sources once. */
export async function fieldStatuses(
  store: Store,
  table: TableDefinition | ViewDefinition,
  gate = new Gate(readPolicy(store)),
): Promise<FieldStatus[]> {
  const rows = traceRows(store, table);
  const { leaves } = gate.rule(leavesWithTraces(rows), rows.lineage.rows, { isTable: true });
  return ownLeaves(rows).map(({ origin }, index) => fieldStatus(gate, origin, present(leaves[index])));
}
