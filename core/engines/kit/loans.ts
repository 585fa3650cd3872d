// Two ways to put a value of ours on a game's object without losing the game's own: for one draw, or until further notice.
import { undoAll, type Undo } from './adapter.ts';

/** Values that stand in for the game's while the engine draws, so that the game always reads and writes its own. */
export class Loans {
  /** Target, key, own value and lent value, four by four. The list is reused, so a loan allocates nothing. */
  readonly #loans: unknown[] = [];
  #length = 0;

  lend<Target extends object, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    if (target[key] === value) return;
    this.#loans[this.#length++] = target;
    this.#loans[this.#length++] = key;
    this.#loans[this.#length++] = target[key];
    this.#loans[this.#length++] = value;
    target[key] = value;
  }

  get isEmpty(): boolean {
    return !this.#length;
  }

  /** Makes a call with the game's own values in place. What it writes there is what `takeBack` will restore. */
  without<Result>(call: () => Result): Result {
    if (!this.#length) return call();
    const loans = this.#loans.slice(0, this.#length);
    this.takeBack();
    try {
      return call();
    } finally {
      for (let at = 0; at < loans.length; at += 4) {
        this.lend(loans[at] as Record<string, unknown>, loans[at + 1] as string, loans[at + 3]);
      }
    }
  }

  takeBack(): void {
    const loans = this.#loans;
    for (let at = this.#length - 4; at >= 0; at -= 4) {
      const target = loans[at] as Record<string, unknown>;
      const key = loans[at + 1] as string;
      // What the game has written meanwhile, from a callback, is its own.
      if (target[key] === loans[at + 3]) target[key] = loans[at + 2];
    }
    loans.fill(undefined, 0, this.#length);
    this.#length = 0;
  }
}

/**
 * Keeps a property at what `derive` makes of the game's own value, which the game may go on writing. For a property that
 * is dear to change, or that the engine reads outside its draws. Where the engine goes by a field behind the setter,
 * `read` can give the game its own value. Returns how to let go.
 */
export function hold<Target extends object, Key extends keyof Target>(
  target: Target,
  key: Key,
  derive: (own: Target[Key]) => Target[Key],
  read = derive,
): Undo {
  const before = Object.getOwnPropertyDescriptor(target, key);
  let own = target[key];
  /** A setter has to hear of each value. */
  function announce(value: Target[Key]): void {
    if (before) before.set?.call(target, value);
    else Reflect.set(Object.getPrototypeOf(target) as object, key, value, target);
  }

  Object.defineProperty(target, key, {
    configurable: true,
    get: () => read(own),
    set(value: Target[Key]) {
      own = value;
      announce(derive(own));
    },
  });
  announce(derive(own));
  return undoAll(() => {
    if (before) Object.defineProperty(target, key, before);
    else delete target[key];
    target[key] = own;
  });
}

/** Keeps a flag false, whatever the game wants. */
export const holdOff = <Key extends string>(target: Record<Key, boolean>, key: Key): Undo =>
  hold(target, key, () => false);
