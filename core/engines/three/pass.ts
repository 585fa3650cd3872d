import type { WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';

export type ThreeRenderer = WebGLRenderer | WebGPURenderer;

/**
 * One call of the renderer, with those that it makes itself. The adapter's values are only lent to the game's objects
 * for that long, so the game always reads and writes its own, and nothing has to guess which is whose.
 */
export class Pass {
  /** Tells one pass from the next. */
  id = 0;
  /** Target, key and own value, three by three. The list is reused, so a loan allocates nothing. */
  readonly #loans: unknown[] = [];
  #length = 0;
  readonly #afterwards: (() => void)[] = [];

  lend<Target extends object, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    if (target[key] === value) return;
    this.#loans[this.#length++] = target;
    this.#loans[this.#length++] = key;
    this.#loans[this.#length++] = target[key];
    target[key] = value;
  }

  /** Runs a step once the loans are returned. */
  afterwards(step: () => void): void {
    this.#afterwards.push(step);
  }

  end(): void {
    const loans = this.#loans;
    for (let at = this.#length - 3; at >= 0; at -= 3) {
      (loans[at] as Record<string, unknown>)[loans[at + 1] as string] = loans[at + 2];
    }
    loans.fill(undefined, 0, this.#length);
    this.#length = 0;
    this.id++;
    while (this.#afterwards.length) this.#afterwards.pop()!();
  }
}
