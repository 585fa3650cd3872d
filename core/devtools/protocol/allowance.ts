export const MAX_MESSAGE_SIZE = 16 * 2 ** 20;
const MAX_MESSAGES = 1000;
/** How long an empty allowance takes to fill again, in milliseconds. */
const REFILL = 4000;

/** Returns a judge of one frame's messages, by their size and time, which says why when it refuses one. */
export function createAllowance(): (size: number, now: number) => string | undefined {
  let spent = 0;
  let last = 0;
  return (size, now) => {
    if (size > MAX_MESSAGE_SIZE) return 'The page sent a message over the limit of 16 MB.';
    spent = Math.max(0, spent - (now - last) / REFILL);
    last = now;
    const cost = Math.max(size / MAX_MESSAGE_SIZE, 1 / MAX_MESSAGES);
    if (spent + cost > 1) return 'The page is sending too much, too fast.';
    spent += cost;
    return undefined;
  };
}
