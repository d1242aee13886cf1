/** Like `Promise.all`, but a failure waits for the other, so that no work goes on after it has been reported. */
export async function both<First, Second>(first: Promise<First>, second: Promise<Second>): Promise<[First, Second]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
