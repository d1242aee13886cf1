import { groupBy } from '../../core/group-by.js';
import { counted, listOf } from '../../core/wording.js';
import type { ExportReceipt } from '../../export/export.js';
import type { ApprovalReceipt, ApprovedField } from '../../policy/approve.js';
import { formatTransform } from '../../transforms/transform.js';
import { groupSentences, phoneSentences, redactionSentences, sourceWords } from '../../wording/phrases.js';
import { poorJoinLines } from './links.js';
import type { Screen } from './screen.js';

const MOST_NAMED = 30;

const listed = (names: readonly string[]): string => listOf(names, MOST_NAMED);

/** A line for each different wording, with the fields that share it. */
const byWording = <T extends { readonly path: string }>(
  fields: readonly T[],
  wording: (field: T) => string,
): string[] =>
  [...groupBy(fields, wording)].map(([words, group]) => `  ${words}: ${listed(group.map(({ path }) => path))}`);

function approvalWords({ action, filter, allow, ...settings }: ApprovedField): string {
  if (action === null) return filter ? 'may choose rows' : 'may not choose rows';
  const extras = [...(filter ? ['may choose rows'] : []), ...allow.map((kind) => `may hold ${kind}`)];
  return [formatTransform({ ...settings, action }), ...extras].join(', ');
}

export const describeApproval = ({ table, fields, isOfRefusedRun }: ApprovalReceipt): string[] => [
  `Recorded ${counted(fields.length, 'field')} of ${table}${isOfRefusedRun ? ', as the refused run loaded it,' : ''} in duckblind.yaml`,
  ...byWording(fields, approvalWords),
];

export async function drawFields({ fields, leftOut }: ExportReceipt, screen: Screen): Promise<string> {
  const { tableText } = await import('./table.js');
  const columns = ['field', 'type', 'source', 'action'].map((title) => ({ title }));
  const cells = [
    ...fields.map((field) => [field.path, field.type, sourceWords(field), formatTransform(field)]),
    ...leftOut.map(({ path, reason }) =>
      [path ?? '(named by data)', '', reason, 'left out'].map((text) => ({ text, style: 'dim' as const })),
    ),
  ];
  return tableText(columns, cells, screen);
}

export const fieldLines = (fields: ExportReceipt['fields'], leftOut: readonly string[]): string[] => [
  ...byWording(fields, formatTransform),
  ...(leftOut.length > 0 ? [`  left out: ${listed(leftOut)}`] : []),
];

export function describeExport({ files, fields, leftOut, filters, poorJoins, manifest }: ExportReceipt): string[] {
  const chosen = filters.length > 0 ? [`  rows chosen by: ${listed(filters)}`] : [];
  if (!manifest)
    return [
      ...chosen.map((line) => line.trim()),
      ...poorJoins.flatMap(poorJoinLines),
      'Dry run: nothing was written, and the values were not scanned.',
    ];
  const named = (isDecided: boolean): string[] => [
    ...new Set(
      leftOut.filter((field) => field.isDecided === isDecided).map(({ path }) => path ?? 'columns named by data'),
    ),
  ];
  return [
    `Exported ${counted(manifest.rows, 'row')} to ${files.data}, with its schema and manifest`,
    ...fieldLines(fields, named(true)),
    ...(named(false).length > 0 ? [`  left out, not yet reviewed: ${listed(named(false))}`] : []),
    ...chosen,
    ...redactionSentences(manifest),
    ...groupSentences(manifest),
    ...phoneSentences(manifest),
    ...poorJoins.flatMap(poorJoinLines),
  ];
}
