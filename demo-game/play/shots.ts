/** Shots that fly straight, in typed arrays since there are thousands. */
export class Shots {
  count = 0;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  /** Which of the colours of shot it has. */
  readonly color: Uint16Array;

  constructor(capacity: number) {
    this.x = new Float32Array(capacity);
    this.y = new Float32Array(capacity);
    this.vx = new Float32Array(capacity);
    this.vy = new Float32Array(capacity);
    this.color = new Uint16Array(capacity);
  }

  fire(x: number, y: number, angle: number, speed: number, color = 0): void {
    if (this.count === this.x.length) return;
    const i = this.count++;
    this.x[i] = x;
    this.y[i] = y;
    this.vx[i] = Math.cos(angle) * speed;
    this.vy[i] = Math.sin(angle) * speed;
    this.color[i] = color;
  }

  /** Moves them on, and drops those that end up outside a box round the origin. */
  fly(seconds: number, halfWidth: number, halfHeight: number): void {
    for (let i = this.count - 1; i >= 0; i--) {
      const x = (this.x[i]! += this.vx[i]! * seconds);
      const y = (this.y[i]! += this.vy[i]! * seconds);
      if (Math.abs(x) > halfWidth || Math.abs(y) > halfHeight) this.#remove(i);
    }
  }

  /** Removes the shots inside a circle, and returns how many there were. */
  absorb({ x, y }: { x: number; y: number }, radius: number): number {
    const before = this.count;
    for (let i = before - 1; i >= 0; i--) {
      if ((this.x[i]! - x) ** 2 + (this.y[i]! - y) ** 2 < radius * radius) this.#remove(i);
    }
    return before - this.count;
  }

  #remove(i: number): void {
    const last = --this.count;
    this.x[i] = this.x[last]!;
    this.y[i] = this.y[last]!;
    this.vx[i] = this.vx[last]!;
    this.vy[i] = this.vy[last]!;
    this.color[i] = this.color[last]!;
  }
}
