import type { Store } from '../catalog/store.js';
import { formatName } from '../core/names.js';
import type { NamedRows } from '../links/candidates.js';
import { discoverKeys, findLinks, type Link, linkOf } from '../links/discover.js';
import type { InputOptions, InputSource } from '../load/options.js';
import { readPolicy } from '../policy/policy-file.js';
import { profileRows, type TableProfile } from '../profile/profile.js';
import { tableSource } from '../script/table-source.js';

export interface ProfileOptions extends InputOptions {
  /** Gives the values of direct fields as they are, and not as shapes. */
  readonly showValues?: boolean | undefined;
}

export interface Profile {
  readonly tables: readonly TableProfile[];
  /** Between a table and the rest of the workspace, or among the files. */
  readonly links: readonly Link[];
  /** What reading the files brought up. */
  readonly notices: readonly string[];
}

/** Files become a temporary table for each stem. The stack of them all is made only for a stream with no name. */
async function loadFiles(store: Store, files: readonly InputSource[], options: InputOptions) {
  const { loadInputs } = await import('../load/inputs.js');
  const isInput = (file: InputSource): boolean =>
    /(^|[\\/])input(\.|$)/i.test(typeof file === 'string' ? file : (file.name ?? 'input'));
  return (await loadInputs(store, files, options, (name) => name !== 'input' || files.some(isInput))).receipts;
}

export async function profile(
  store: Store,
  target: string | readonly InputSource[],
  options: ProfileOptions,
): Promise<Profile> {
  const receipts = typeof target === 'string' ? [] : await loadFiles(store, target, options);
  const names = typeof target === 'string' ? [target] : receipts.map(({ table }) => formatName(table));
  const settings = { showValues: options.showValues, customKinds: readPolicy(store).kinds };
  const tables: TableProfile[] = [];
  const sources: NamedRows[] = [];
  for (const table of names.map((name) => store.catalog.requireTable(name))) {
    sources.push({ name: formatName(table.name), rows: await tableSource(store, table) });
  }
  for (const { name, rows } of sources) tables.push(await profileRows(store.engine, name, rows, settings));
  const links =
    typeof target === 'string'
      ? await findLinks(store, target)
      : (await discoverKeys(store.engine, sources)).map(linkOf);
  return { tables, links, notices: receipts.flatMap(({ notices }) => notices) };
}
