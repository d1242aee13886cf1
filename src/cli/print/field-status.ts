import { counted, formatCount } from '../../core/wording.js';
import type { FieldStatus } from '../../gate/field-status.js';
import { countStatuses, isUndecided } from '../../gate/status-counts.js';
import type { TransformFields } from '../../transforms/transform.js';
import { formatTransform } from '../../transforms/transform.js';
import type { Screen } from './screen.js';
import { type TableCell, tableText } from './table.js';

/** Such as `mask to 4, filter` or `keep, allow email`. */
export function decisionWords({
  filter,
  allow,
  ...transform
}: Pick<FieldStatus, 'action' | 'filter' | 'allow'> & Partial<TransformFields>): string {
  return [formatTransform(transform), ...(filter ? ['filter'] : []), ...allow.map((kind) => `allow ${kind}`)].join(
    ', ',
  );
}

function approvalCell(status: FieldStatus): TableCell {
  if (isUndecided(status)) return { text: status.state, style: 'yellow' };
  return { text: decisionWords(status), style: status.action === 'deny' ? 'red' : 'green' };
}

function noteOf({ state, reason, sources, by, at }: FieldStatus): string {
  if (state === 'inherited') return sources.length > 0 ? `from ${sources.join(', ')}` : 'from no field';
  return reason ?? [by, at?.slice(0, 10)].filter(Boolean).join(', ');
}

export function statusTable(fields: readonly FieldStatus[], screen: Screen): string {
  const titles = ['field', 'type', 'approval', ...(fields.some(noteOf) ? ['note'] : [])];
  const rows = fields.map((field): TableCell[] => [
    field.path,
    field.type,
    approvalCell(field),
    { text: noteOf(field), style: 'dim' },
  ]);
  // Paths get typed into other commands.
  return tableText(
    titles.map((title) => ({ title, whole: title === 'field' })),
    rows,
    screen,
  );
}

export function summarizeStatuses(statuses: readonly FieldStatus[]): string {
  const { fields, exportable, unreviewed } = countStatuses(statuses);
  const [may, denied, open] = [exportable, fields - exportable - unreviewed, unreviewed].map(formatCount);
  return `${counted(fields, 'field')}: ${may} may leave, ${denied} denied, ${open} unreviewed.`;
}
