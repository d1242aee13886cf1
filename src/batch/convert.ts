// One input to one output, through the reader of `load` and the gate and writer of `export`.
import type { WorkspacePaths } from '../catalog/paths.js';
import { Store } from '../catalog/store.js';
import { quoteTable } from '../core/duck/quote.js';
import { tableRows } from '../core/duck/row-source.js';
import { DuckblindError } from '../core/errors.js';
import { hashOfFile } from '../core/file-digest.js';
import { digestOfFile } from '../export/files/manifest.js';
import { applyPlan } from '../export/other-rows.js';
import { type FixedTable, loadAgainstFields } from '../load/inputs.js';
import type { InputOptions } from '../load/options.js';
import type { Places } from '../places/places.js';
import { applyCondition, DELIVERY } from './condition.js';
import { newDraft, type Part, putJson } from './folder.js';
import type { BatchPlan, BatchRecipe } from './plan-file.js';
import type { PartReceipt } from './receipts.js';

export interface Worker extends Pick<InputOptions, 'onProgress'> {
  /** Where the key may be. The database there is never opened. */
  readonly paths: WorkspacePaths | undefined;
  readonly places: Places;
  /** Settings for the engine. */
  readonly resourceSql: string;
}

function tableOf({ table, sourceKeys, details, gate: { fields } }: BatchRecipe): FixedTable {
  const ruledBy = { kind: 'table' as const, name: table, columns: fields, details };
  return { name: DELIVERY, fields, receipt: { sourceKeys }, ruledBy };
}

async function convert(store: Store, { id, recipe }: BatchPlan, part: Part, worker: Worker): Promise<PartReceipt> {
  const { places } = worker;
  const opened = await places.of(part.input).open(part.input);
  if (!opened) throw new DuckblindError('NOT_FOUND', `No such file: ${part.input}`);
  if (worker.resourceSql) await store.engine.run(worker.resourceSql);
  const { fields } = recipe.gate;
  const options = { ...recipe.input, onProgress: worker.onProgress };
  const loaded = await loadAgainstFields(store, opened.source, tableOf(recipe), options);
  const input = { name: part.entry, stamp: opened.stamp, ...(await opened.checksums()) };
  if ((await places.of(part.input).stampOf(part.input)) !== opened.stamp)
    throw new DuckblindError('BAD_INPUT', `${part.input}: the file changed while it was being read`);
  await applyCondition(store, recipe);

  const file = newDraft(store.scratch, '.gz');
  const { rows, redactions } = await applyPlan(store, recipe.gate, tableRows(quoteTable(loaded.table), fields), {
    file,
  });
  const md5 = await hashOfFile(file, 'md5', () => places.signal.throwIfAborted());
  const output = { ...(await digestOfFile(store.engine, file, part.name)), md5 };
  const receipt = { plan: id, input, output, rows, redactions, notices: loaded.notices };
  await places.of(part.output).put(file, part.output);
  await putJson(places, store.scratch, part.receipt, receipt);
  return receipt;
}

/** Each file has an engine of its own, so that nothing of it is left in memory for the next. */
export const convertPart = (plan: BatchPlan, part: Part, worker: Worker): Promise<PartReceipt> =>
  Store.briefly(worker.paths, worker.places.signal, (store) => convert(store, plan, part, worker));
