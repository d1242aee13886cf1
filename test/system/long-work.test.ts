import { expect, test, vi } from 'vitest';
import { breakable, guardLongWork } from '../../src/core/long-work.js';

test('calls are guarded until one is quick, and never after that', () => {
  let now = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now);
  const guarded = [];
  guardLongWork((work) => {
    guarded.push(now);
    return work();
  });
  const take = breakable((time) => {
    now += time;
  });
  for (const time of [100, 1, 100, 100]) take(time);
  clock.mockRestore();
  expect(guarded).toEqual([0, 100]);
});
