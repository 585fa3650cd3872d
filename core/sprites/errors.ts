export function notOneOf(name: string, value: unknown, choices: readonly string[]): Error {
  return new RangeError(`${name} is ${JSON.stringify(value)}, which is not one of: ${choices.join(', ')}.`);
}

export function unusable(texture: { width: number; height: number; owner: object | null }): Error {
  const reason = texture.owner ? 'belongs to another batcher' : 'has been disposed';
  return new Error(`The ${texture.width}×${texture.height} texture ${reason}.`);
}
