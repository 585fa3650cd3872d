/**
 * One call of the renderer, with those that it makes itself. The adapter's values are only lent to the game's objects
 * for that long, so the game always reads and writes its own, and nothing has to guess which is whose.
 */
export class Pass {
  static #underWay = 0;
  /** Whether any renderer that has an adapter is drawing. */
  static get isUnderWay(): boolean {
    return Pass.#underWay > 0;
  }

  /** Tells one pass from the next. */
  id = 0;
  /** How many calls of the renderer are under way. */
  depth = 0;
  /** Target, key, own value and lent value, four by four. The list is reused, so a loan allocates nothing. */
  readonly #loans: unknown[] = [];
  #length = 0;
  readonly #afterwards: (() => void)[] = [];

  lend<Target extends object, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    if (target[key] === value) return;
    this.#loans[this.#length++] = target;
    this.#loans[this.#length++] = key;
    this.#loans[this.#length++] = target[key];
    this.#loans[this.#length++] = value;
    target[key] = value;
  }

  /** Runs a step once the loans are returned. */
  afterwards(step: () => void): void {
    this.#afterwards.push(step);
  }

  /** Makes a call of the renderer, and returns the loans after the outermost. */
  run<Result>(call: () => Result): Result {
    this.depth++;
    Pass.#underWay++;
    try {
      return call();
    } finally {
      Pass.#underWay--;
      if (!--this.depth) this.#end();
    }
  }

  #end(): void {
    const loans = this.#loans;
    for (let at = this.#length - 4; at >= 0; at -= 4) {
      const target = loans[at] as Record<string, unknown>;
      const key = loans[at + 1] as string;
      // What the game has written meanwhile, from a callback, is its own.
      if (target[key] === loans[at + 3]) target[key] = loans[at + 2];
    }
    loans.fill(undefined, 0, this.#length);
    this.#length = 0;
    this.id++;
    while (this.#afterwards.length) this.#afterwards.pop()!();
  }
}
