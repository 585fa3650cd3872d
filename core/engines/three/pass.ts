import { Loans } from '../kit/index.ts';

/** One call of the renderer, with those that it makes itself. The adapter's values are lent for that long. */
export class Pass extends Loans {
  static #underWay = 0;
  /** Whether any renderer that has an adapter is drawing. */
  static get isUnderWay(): boolean {
    return Pass.#underWay > 0;
  }

  /** Tells one pass from the next. */
  id = 0;
  /** How many calls of the renderer are under way. */
  depth = 0;
  readonly #afterwards: (() => void)[] = [];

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
    this.takeBack();
    this.id++;
    while (this.#afterwards.length) this.#afterwards.pop()!();
  }
}

const SLOTS = 1024;

/**
 * Those materials or textures that a walk has already met, in a direct-mapped cache on three's ids: an array read, where
 * a set would hash. One that another has pushed out is only seen to again.
 */
export class VisitedCache<Thing extends object> {
  readonly #slots = Array.from<Thing | undefined>({ length: SLOTS });
  readonly #used: number[] = [];

  has(thing: Thing): boolean {
    return this.#slots[(thing as { id: number }).id & (SLOTS - 1)] === thing;
  }

  add(thing: Thing): void {
    const slot = (thing as { id: number }).id & (SLOTS - 1);
    this.#slots[slot] = thing;
    this.#used.push(slot);
  }

  clear(): void {
    while (this.#used.length) this.#slots[this.#used.pop()!] = undefined;
  }
}
