/** The capacity to allocate for `needed` items, with room to spare so that steady growth costs linear time. */
export const withHeadroom = (needed: number): number => needed + (needed >> 1);

/** The array itself if it holds `length` numbers, and otherwise a longer copy. */
export function atLeast(array: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  if (array.length >= length) return array;
  const longer = new Int32Array(withHeadroom(length));
  longer.set(array);
  return longer;
}

export function notOneOf(name: string, value: unknown, choices: readonly string[]): Error {
  return new RangeError(`${name} is ${JSON.stringify(value)}, which is not one of: ${choices.join(', ')}.`);
}
