// An audited page draws the same random numbers in every run.
import { wrap } from '../probe/index.ts';

/**
 * Returns how to start the numbers of the next refresh. Each has its own, so that a tier that takes more of them in one
 * frame, for particles or for the ids of its targets, does not change all later ones.
 */
export function seedChance(): () => void {
  let state = 1;
  let refreshes = 0;

  /** Mulberry32. */
  function nextBits(): number {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return (bits ^ (bits >>> 14)) >>> 0;
  }

  Math.random = () => nextBits() / 2 ** 32;
  wrap(
    Crypto.prototype,
    'getRandomValues',
    (original) =>
      function (array) {
        const { buffer, byteOffset, byteLength } = original.call(this, array) as ArrayBufferView;
        const bytes = new Uint8Array(buffer, byteOffset, byteLength);
        for (let index = 0; index < byteLength; index++) bytes[index] = nextBits();
        return array;
      },
  );
  return () => void (state = Math.imul(++refreshes, 0x9e3779b9));
}
