import { totalmem } from 'node:os';
import { DuckblindError, present } from '../core/errors.js';
import type { Engine } from './engine.js';
import { OUT_OF_MEMORY } from './errors.js';

const MIB = 2 ** 20;
const LITTLE_BYTES = 512 * MIB;

/** What Node and DuckDB take before they hold any data. */
const BASE_BYTES = 128 * MIB;

/** DuckDB does not count the rows that are on their way through a query, so its limit is only this share of the rest. */
const COUNTED_SHARE = 0.55;

const LEAST_BYTES = 32 * MIB;
const BYTES_PER_THREAD = 128 * MIB;

/** What DuckDB may use in a container that has less memory than its machine. */
function containerShare(): number | undefined {
  const allowed = process.constrainedMemory();
  if (!(allowed > 0 && allowed < totalmem())) return undefined;
  return Math.max(LEAST_BYTES, Math.floor((allowed - BASE_BYTES) * COUNTED_SHARE));
}

/** Left alone, DuckDB would claim four fifths of a container, which would be killed before anything was spilled. */
export function containerSettings(): string {
  const bytes = containerShare();
  if (bytes === undefined) return '';
  return `SET memory_limit = '${bytes} bytes';
    SET threads = least(current_setting('threads'), ${Math.max(1, Math.floor(bytes / BYTES_PER_THREAD))});`;
}

/** Each statement that spills needs a part of the memory for itself. */
export const hasRoomForTwoStatements = (): boolean => (containerShare() ?? Infinity) >= LITTLE_BYTES;

/**
 * Runs `work` in little memory. Left alone, DuckDB fills most of the machine's with blocks that it has read and rows
 * that it has yet to write. Work that needs more, as very wide rows do, is run again without the limit.
 */
export async function inLittleMemory<T>(engine: Engine, work: () => Promise<T>): Promise<T> {
  const [row] = await engine.rows<{ bytes: bigint }>(
    "SELECT parse_formatted_bytes(current_setting('memory_limit')) AS bytes",
  );
  const { bytes } = present(row);
  if (bytes <= LITTLE_BYTES) return work();
  try {
    await engine.run(`SET memory_limit = '${LITTLE_BYTES} bytes'`);
    return await work();
  } catch (error) {
    if (!(error instanceof DuckblindError && error.summary === OUT_OF_MEMORY)) throw error;
  } finally {
    // This takes DuckDB a while, for which only the next statement need wait.
    engine.uninterrupted(() => engine.run(`SET memory_limit = '${bytes} bytes'`)).catch(() => {});
  }
  return work();
}
