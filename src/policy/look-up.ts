// Which of the policy's decisions are about a leaf, and whether they still fit it.
import { foldName, formatName } from '../core/names.js';
import { oncePer } from '../core/once.js';
import type { DerivedLeaf, TableLeaf } from '../sql/lineage/origin.js';
import {
  type Approval,
  type Approvals,
  approvalAt,
  approvalsIn,
  type Policy,
  SECTIONS,
  type SectionName,
  type Slot,
} from './policy.js';
import { isSealed } from './seal.js';

/** A decision that was made about a field, and does not fit what is there now. */
export interface Lapse {
  readonly approval: Approval;
  readonly reason: string;
  /** False if it was made for a field that this one has taken the place of. */
  readonly isOwn: boolean;
}

export interface Finding {
  readonly approval?: Approval | undefined;
  readonly lapse?: Lapse | undefined;
}

export const KEY_IS_MISSING = 'the key that it was approved with is not here';

/** What is left of a name when a loader has made it legal, or SQL has put it in an array. */
export const roughName = (path: string): string => foldName(path.normalize('NFKC')).replace(/[^\p{L}\p{N}.]/gu, '');

/** The `[]` can be left out of a path, since shells trip over it. */
export const plainName = (path: string): string => foldName(path.replaceAll('[]', ''));

/** Whether a path is the one that was named, or lies below it. */
export const isNamedBy = (name: string, path: string): boolean =>
  `${plainName(path)}.`.startsWith(`${plainName(name)}.`);

type Filed = readonly [field: string, approval: Approval];

interface Index {
  /** By folded name, the one name that is filed, if it may stand for other spellings. */
  readonly spellings: ReadonlyMap<string, string | undefined>;
  /** By rough name. */
  readonly leaves: ReadonlyMap<string, readonly Filed[]>;
  /** By the rough name of each struct that they lie in. */
  readonly members: ReadonlyMap<string, readonly Filed[]>;
}

const structsAround = (name: string): string[] => [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index));

const indexOf = oncePer((approvals: Approvals): Index => {
  const spellings = new Map<string, string | undefined>();
  const [leaves, members] = [new Map<string, Filed[]>(), new Map<string, Filed[]>()];
  const add = (map: Map<string, Filed[]>, name: string, filed: Filed) =>
    map.get(name)?.push(filed) ?? map.set(name, [filed]);
  for (const [name, approval] of approvals) {
    spellings.set(foldName(name), approval.exact || spellings.has(foldName(name)) ? undefined : name);
    add(leaves, roughName(name), [name, approval]);
    for (const struct of structsAround(roughName(name))) add(members, struct, [name, approval]);
  }
  return { spellings, leaves, members };
});

/** Next month's file, or a view that is made again, may write a name in another letter case. */
export function slotOf(policy: Policy, leaf: TableLeaf): Slot {
  const [section, table] = [SECTIONS[leaf.kind], formatName(leaf.table)];
  const name = leaf.kind === 'derived' ? leaf.path : leaf.sourceName;
  const approvals = approvalsIn(policy, section, table);
  const isExact = !approvals || approvals.has(name) || (leaf.kind === 'loaded' && (leaf.exact || leaf.load));
  return { section, table, field: isExact ? name : (indexOf(approvals).spellings.get(foldName(name)) ?? name) };
}

/** What the policy says under this leaf's name, whether or not it still fits. */
export const filedApproval = (policy: Policy, leaf: TableLeaf): Approval | undefined =>
  leaf.table.temporary ? undefined : approvalAt(policy, slotOf(policy, leaf));

/** Whether a digest of the policy is of this one. Format 1 did not seal them. */
export const isDigestOf = ({ seal }: Policy, filed: string | undefined, digest: string | undefined): boolean =>
  filed !== undefined && digest !== undefined && filed === (isSealed(filed) ? seal(digest) : digest);

function definitionLapse(policy: Policy, { definition, formerly }: Approval, leaf: DerivedLeaf): string | undefined {
  if (isDigestOf(policy, definition, leaf.definition)) return undefined;
  if (formerly !== undefined && isDigestOf(policy, formerly, leaf.format1()?.definition)) return undefined;
  const needsKey = isSealed(definition ?? formerly ?? '') && policy.seal('') === undefined;
  return needsKey ? KEY_IS_MISSING : 'its definition has changed since it was approved';
}

function misfit(policy: Policy, approval: Approval, leaf: TableLeaf): string | undefined {
  if (leaf.kind === 'derived' && leaf.isEarlier) return undefined;
  if (approval.type !== leaf.type) return `it was approved as ${approval.type} and is now ${leaf.type}`;
  if (leaf.kind === 'derived') return definitionLapse(policy, approval, leaf);
  return approval.load === leaf.load ? undefined : 'it has no name of its own in the file, and was loaded again';
}

/** The decisions on this name, and on those that it has become a struct of or was a struct of. */
export function namesakes(policy: Policy, section: SectionName, { table, path }: TableLeaf): readonly Approval[] {
  const approvals = approvalsIn(policy, section, formatName(table));
  if (!approvals) return [];
  const { leaves, members } = indexOf(approvals);
  const name = roughName(path);
  return [...[name, ...structsAround(name)].flatMap((each) => leaves.get(each) ?? []), ...(members.get(name) ?? [])]
    .filter(([field]) => section === 'tables' || isNamedBy(field, path) || isNamedBy(path, field))
    .map(([, approval]) => approval);
}

const strictness = ({ action }: Approval): number => (action === 'deny' ? 2 : action === 'keep' ? 0 : 1);

/** The strictest decision on a field whose place the leaf has taken. */
function predecessor(policy: Policy, leaf: TableLeaf): Lapse | undefined {
  const about = (section: SectionName, reason: string): Lapse[] =>
    namesakes(policy, section, leaf)
      .filter(({ action }) => action !== undefined)
      .map((approval) => ({ approval, reason, isOwn: false }));
  const lapses =
    leaf.kind === 'loaded'
      ? about('derived', 'it was approved as a derived field, and now holds loaded values')
      : [
          ...about('derived', 'it had another shape when it was approved'),
          ...about('tables', 'SQL has written other values to it since it was approved'),
        ];
  return lapses.sort((left, right) => strictness(right.approval) - strictness(left.approval))[0];
}

function find(policy: Policy, leaf: TableLeaf): Finding {
  if (leaf.table.temporary) return {};
  const filed = filedApproval(policy, leaf);
  const reason = filed && misfit(policy, filed, leaf);
  // A denial never lapses, though its leave to choose rows does.
  if (filed?.action === 'deny') return { approval: reason ? { ...filed, filter: undefined } : filed };
  if ((filed?.action && !reason) || (leaf.kind === 'derived' && leaf.isEarlier)) return { approval: filed };
  const own = filed && reason ? { approval: filed, reason, isOwn: true } : undefined;
  if (filed?.action) return { lapse: own };
  return { approval: own ? undefined : filed, lapse: predecessor(policy, leaf) ?? own };
}

const findings = new WeakMap<Policy, WeakMap<TableLeaf, Finding>>();

export function lookUp(policy: Policy, leaf: TableLeaf): Finding {
  const known = findings.get(policy) ?? new WeakMap<TableLeaf, Finding>();
  const finding = known.get(leaf) ?? find(policy, leaf);
  findings.set(policy, known.set(leaf, finding));
  return finding;
}

export const approvalOf = (policy: Policy, leaf: TableLeaf): Approval | undefined => lookUp(policy, leaf).approval;
