import type { GpuClock } from './gpu-timer.ts';

/** Times one frame after another, in milliseconds. A figure that cannot be seen is `NaN`. It allocates nothing. */
export class FrameClock {
  /** On the clock of `performance.now()`. */
  start = NaN;
  /** The time spent between each `enter()` and `leave()` of this frame. */
  cpu = NaN;
  /** Of the latest frame whose timer queries have finished, a few frames back, if one did since the last frame. */
  gpu = NaN;

  readonly #gpuClock?: GpuClock;
  #entered = NaN;

  constructor(gpuClock?: GpuClock) {
    this.#gpuClock = gpuClock;
  }

  get isEntered(): boolean {
    return this.#entered >= 0;
  }

  enter(): void {
    this.#gpuClock?.resume();
    this.#entered = performance.now();
  }

  leave(): void {
    if (this.isEntered) this.cpu = (this.cpu || 0) + performance.now() - this.#entered;
    this.#entered = NaN;
    this.#gpuClock?.suspend();
  }

  /** Ends the frame, has `take` read its figures if it counts, and starts the next. */
  next(start: number, take?: () => void): void {
    // Work that threw never reached `leave()`.
    this.#gpuClock?.suspend();
    const finished = this.#gpuClock?.endFrame(!!take) ?? NaN;
    if (finished >= 0) this.gpu = finished;
    if (take) {
      take();
      this.gpu = NaN;
    }
    this.start = start;
    this.cpu = this.#entered = NaN;
  }
}
