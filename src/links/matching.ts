// Whether two fields refer to the same thing, by their names and the values that they share.
import { oncePer } from '../core/once.js';
import { readName } from '../pii/field-names/name-kinds.js';
import { type Candidate, isPhoneShaped } from './candidates.js';
import { isNamed, isSameSubject } from './key-names.js';
import type { Overlap, Overlaps } from './overlap.js';

/** A token of this length is in two fields for a reason. */
const LONG_TOKEN = 8;
const SHORTEST_TELLING_NUMBER = 6;
const SPARSE = { smallest: 1000, density: 0.05 };

const isNumbers = (left: Candidate, right: Candidate): boolean => left.form === 'number' && right.form === 'number';

const isSameName = (left: Candidate, right: Candidate): boolean =>
  left.table !== right.table && isNamed(left.name) && isNamed(right.name) && isSameSubject(left.name, right.name);

/** Its numbers are so large and so far apart that another field can keep hitting them only by referring to it. */
const hasTellingNumbers = ({ name, isUnique, count, range: { low, high } }: Candidate): boolean =>
  (isNamed(name) || isUnique) && low >= SPARSE.smallest && count < SPARSE.density * (high - low);

/** Words are a key only if one field lists them, or names people by them. */
const mayList = ({ isUnique, name }: Candidate): boolean => isUnique || name.role !== undefined;

const readingOf = oncePer(({ leaf }: Candidate) => readName(leaf.path));

/** Such as a table's street and its first name. */
function areOtherKindsOfOneRow(left: Candidate, right: Candidate): boolean {
  if (left.table !== right.table || isNamed(left.name) || isNamed(right.name)) return false;
  const [one, other] = [readingOf(left), readingOf(right)];
  return [one, other].every(({ kind, doubtful }) => kind && !doubtful) && one.kind !== other.kind;
}

/** Whether it is worth a look at their values. */
export function mayMatch(left: Candidate, right: Candidate): boolean {
  if (left.form === 'email' || right.form === 'email' || areOtherKindsOfOneRow(left, right)) return false;
  if (left.form === 'phone' || right.form === 'phone')
    return left.form !== right.form && [left, right].every(({ values }) => values.slice(0, 5).some(isPhoneShaped));
  if (isSameName(left, right)) return true;
  if (left.width.low > right.width.high || right.width.low > left.width.high) return false;
  if (isNumbers(left, right)) return hasTellingNumbers(left) || hasTellingNumbers(right);
  const isShortNumber = ({ form, width }: Candidate): boolean =>
    form === 'number' && width.high < SHORTEST_TELLING_NUMBER;
  if (isShortNumber(left) || isShortNumber(right)) return false;
  if (left.form === 'token' || right.form === 'token') return [...left.shapes].some((shape) => right.shapes.has(shape));
  return left.form === right.form && (mayList(left) || mayList(right));
}

function matchByName(left: Candidate, right: Candidate, share: number): boolean {
  const isSure = [left, right].every(({ name }) => name.suffix === 'id' || (name.role && name.suffix));
  const hasSameWords = left.name.label === right.name.label;
  const isAlike = hasSameWords && left.name.suffix === right.name.suffix;
  if (isAlike) return share > 0 || (isSure && left.form === right.form);
  // `sales_order_id` and `purchase_order_id` end alike, and are numbered alike too.
  if (left.isOwn && right.isOwn && !hasSameWords) return false;
  // Between serial numbers, only a table that lists the things can tell which name means what.
  if (isNumbers(left, right)) return hasSameWords && !left.isOwn && !right.isOwn && share >= 0.3;
  return share >= 0.1;
}

/** Whether the fields match, whatever other fields there are. */
export function matches(left: Candidate, right: Candidate, overlaps: Overlaps): boolean {
  const [there, back] = [overlaps.of(left, right), overlaps.of(right, left)];
  const { found, share } = there.share > back.share ? there : back;
  if (left.form === 'phone' || right.form === 'phone') return found >= 2 && share >= 0.1;
  if (isSameName(left, right) && matchByName(left, right, share)) return true;
  if (isNumbers(left, right)) {
    const isOneKind = left.prefix !== undefined && left.prefix === right.prefix;
    const hits = (overlap: Overlap, field: Candidate): boolean =>
      hasTellingNumbers(field) && overlap.found >= 3 && overlap.share >= 0.3;
    return isOneKind || hits(there, right) || hits(back, left);
  }
  if (left.form === 'token' || right.form === 'token') {
    const isKeyLike = [left, right].some((field) => field.isUnique || isNamed(field.name));
    const isLong = Math.min(left.width.high, right.width.high) >= LONG_TOKEN;
    if (isKeyLike) return isLong ? found >= 1 : found >= 2 && share >= 0.1;
    return found >= 3 && share >= 0.3;
  }
  const keepsTo = (child: Candidate, list: Candidate): boolean => {
    const overlap = overlaps.of(child, list);
    return (mayList(list) || child.name.role !== undefined) && overlap.found >= 2 && overlap.share >= 0.6;
  };
  return keepsTo(left, right) || keepsTo(right, left);
}
