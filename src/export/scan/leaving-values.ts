// Looks at the very values that are about to leave, since a table may have been empty when it was approved, or reloaded.

import type { Store } from '../../catalog/store.js';
import { type ApprovalRequest, type ApproveOptions, optionsFor } from '../../core/approval.js';
import type { RowSource } from '../../core/duck/row-source.js';
import { type Obstacle, present } from '../../core/errors.js';
import { leavesOf } from '../../core/field-path.js';
import { foldName, formatName } from '../../core/names.js';
import type { Engine } from '../../engine/engine.js';
import { detectLeaves, type LeafDetection } from '../../pii/detect.js';
import { kindsInName } from '../../pii/field-names/name-kinds.js';
import { sensitivityOf } from '../../pii/kinds.js';
import { scanRows } from '../../pii/scan.js';
import { protectingAction } from '../../policy/direct-data.js';
import { countNewPaths, heldPaths } from '../../policy/json-paths.js';
import type { Seal } from '../../policy/policy.js';
import { sealFor } from '../../policy/policy-file.js';
import { obstacle, refusal } from '../../policy/refusal.js';
import { isInClear } from '../../transforms/transform.js';
import type { ExportPlan, PlannedLeaf, PlannedSource } from '../plan.js';
import { type RenamedRows, sharedSourceName, underSourceNames } from './source-names.js';

export const UNAPPROVED_DATA = 'The rows hold data that was not approved';

interface Finding<Leaf = PlannedLeaf> {
  readonly leaf: Leaf;
  readonly kind: string;
  readonly row?: number;
  readonly isGuess?: boolean;
}

/** Whether a kind that a sample of a leaf suggests is borne out by other evidence. */
export type Confirm = (leaf: PlannedLeaf, kind: string) => Promise<boolean>;

/** For each leaf of the plan. Only those that leave in the clear have one. */
type Detections = readonly (LeafDetection | undefined)[];

async function detect(engine: Engine, { rows, paths }: RenamedRows, plan: ExportPlan): Promise<Detections> {
  const leaves = paths.filter((_, index) => isInClear(plan.leaves[index]?.leavesAs.action));
  if (leaves.length === 0) return [];
  const own = new Set(paths.map(foldName));
  const neighbours = [...new Set(plan.neighbours)].filter((path) => !own.has(foldName(path)));
  const found = await detectLeaves(engine, rows, { leaves, neighbours, customKinds: plan.kinds });
  const byPath = new Map(found.map((detection) => [detection.path, detection]));
  return paths.map((path) => byPath.get(path));
}

function directFindings(leaf: PlannedLeaf, detection: LeafDetection | undefined): Finding[] {
  const hasOwnName = leaf.isCopy && sharedSourceName(leaf) !== undefined;
  return (detection?.detected ?? [])
    .filter(
      ({ kind, basis }) =>
        sensitivityOf([kind]) === 'direct' && (hasOwnName || basis !== 'name') && !leaf.allow.includes(kind),
    )
    .map(({ kind, basis }) => ({ leaf, kind, isGuess: basis === 'sample' }));
}

/** Detection runs the scan's search over every distinct value, so an unchanged leaf that it found clean is done. */
function needsScan({ transform, leavesAs }: PlannedLeaf, detection: LeafDetection | undefined): boolean {
  if (leavesAs.action === 'pseudonymize') return false;
  return transform.action !== 'keep' || !detection || detection.sensitivity === 'direct';
}

async function scan(
  engine: Engine,
  { rows, paths }: RenamedRows,
  plan: ExportPlan,
  detections: Detections,
): Promise<Finding[]> {
  const leaves = new Map(paths.map((path, index) => [path, present(plan.leaves[index])]));
  const hits = await scanRows(engine, rows, {
    skip: paths.filter((_, index) => !needsScan(present(plan.leaves[index]), detections[index])),
    allowed: new Map([...leaves].map(([path, { allow }]) => [path, allow])),
    customKinds: plan.kinds,
  });
  return hits.map(({ path, kind, row }) => ({ leaf: present(leaves.get(path)), kind, row }));
}

export const approving = ({ table, path }: PlannedSource, options: ApproveOptions): ApprovalRequest => ({
  table: formatName(table),
  fields: [path],
  options,
});

export function findingObstacle(
  { leaf, kind, row }: Finding<Pick<PlannedLeaf, 'path' | 'sources' | 'isCopy'>>,
  detection: LeafDetection | undefined,
): Obstacle {
  const sources = leaf.sources.filter(({ allow }) => !allow.includes(kind));
  const reason = `holds ${kind}${row === undefined ? '' : `, first in row ${row}`}`;
  if (sources.length === 0)
    return obstacle(leaf.path, reason, 'Make it a field of a view or table, and approve that with --allow.');
  const allowing = sources.map((source) => approving(source, { ...optionsFor(source.transform), allow: [kind] }));
  const as = detection ? protectingAction(detection) : 'pseudonymize';
  // Nothing can be computed from a field once it is transformed.
  const approvals = leaf.isCopy ? leaf.sources.map((source) => approving(source, { as })) : [];
  return { field: leaf.path, reason, approvals, alternatives: [{ text: 'Allow it on purpose:', approvals: allowing }] };
}

export const newPathsObstacle = (field: string, count: number, sources: readonly PlannedSource[]): Obstacle => ({
  field,
  reason: `holds ${count === 1 ? 'a JSON path that was' : `${count} JSON paths that were`} not there when it was approved. Look at it, and approve it again:`,
  approvals: sources.map((source) => approving(source, optionsFor(source.transform))),
  alternatives: [],
});

async function newJsonPaths(engine: Engine, rows: RowSource, plan: ExportPlan, seal: Seal): Promise<Obstacle[]> {
  const obstacles: Obstacle[] = [];
  for (const [index, leaf] of leavesOf(rows.fields).entries()) {
    const { jsonPaths, sources } = present(plan.leaves[index]);
    const count = jsonPaths ? countNewPaths(await heldPaths(engine, rows, leaf), jsonPaths, seal) : 0;
    if (count > 0) obstacles.push(newPathsObstacle(leaf.path, count, sources));
  }
  return obstacles;
}

function isQuasi(leaf: PlannedLeaf, detection: LeafDetection | undefined): boolean {
  if (leaf.leavesAs.action === 'redact') return false;
  const sourceNames = detection && sharedSourceName(leaf) ? [] : leaf.sources.map(({ path }) => path);
  const names = leaf.isCopy ? sourceNames : [leaf.path];
  const kinds = [...(detection?.detected.map(({ kind }) => kind) ?? []), ...names.flatMap(kindsInName)];
  return kinds.some((kind) => sensitivityOf([kind]) === 'quasi');
}

/**
 * Refuses personal data that was not allowed, and returns the paths of the quasi-identifiers.
 * `before` and `after` are the plan's leaves before and after their transforms.
 */
export async function inspectRows(
  store: Store,
  plan: ExportPlan,
  before: RowSource,
  after: RowSource,
  confirm?: Confirm,
): Promise<string[]> {
  const { engine } = store;
  const detections = await detect(engine, underSourceNames(before, plan), plan);
  const hits = await scan(engine, underSourceNames(after, plan), plan, detections);
  const detected: Finding[] = [];
  for (const finding of plan.leaves.flatMap((leaf, index) => directFindings(leaf, detections[index]))) {
    const { leaf, kind, isGuess } = finding;
    if (hits.some((hit) => hit.leaf === leaf && hit.kind === kind)) continue;
    if (!isGuess || !confirm || (await confirm(leaf, kind))) detected.push(finding);
  }
  const describe = (finding: Finding) => findingObstacle(finding, detections[plan.leaves.indexOf(finding.leaf)]);
  const items = [
    ...[...hits, ...detected].map(describe),
    ...(await newJsonPaths(engine, before, plan, sealFor(store, plan.keyCheck))),
  ];
  if (items.length > 0) throw refusal(UNAPPROVED_DATA, items);
  return plan.leaves.filter((leaf, index) => isQuasi(leaf, detections[index])).map(({ path }) => path);
}
