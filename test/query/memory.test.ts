import { expect, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { openWorkspace } from '../support/folder.js';

const inContainer = (mib) => vi.spyOn(process, 'constrainedMemory').mockReturnValue(mib * 2 ** 20);

test.each([
  [256, '70.3 MiB'],
  [400, '149.5 MiB'],
])('in a container of %i MiB, the engine leaves room for what it does not count', async (mib, memory) => {
  const container = inContainer(mib);
  const engine = await Engine.open().finally(() => container.mockRestore());
  const settings = await engine.rows(
    "SELECT current_setting('memory_limit') AS memory, current_setting('threads') AS threads",
  );
  expect(settings).toEqual([{ memory, threads: 1n }]);
  await engine.close();
});

test('a query that can neither fit nor spill is refused with a hint', async () => {
  const container = inContainer(128);
  const workspace = await openWorkspace();
  const sql = "SELECT LENGTH(STRING_AGG(REPEAT('x', 1000))) FROM UNNEST(GENERATE_ARRAY(1, 100000))";
  const failure = workspace
    .query(sql)
    .then((result) => result.rows())
    .finally(() => container.mockRestore());
  await expect(failure).rejects.toMatchObject({ code: 'LIMIT', hint: expect.stringContaining('more memory') });
});
