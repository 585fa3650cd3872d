/** A load is explored for this long, in milliseconds. After that the settings stand. */
const EXPLORING = 52_000;
/** The ages of a load at which to check whether it has passed unseen, and the wait between all later checks. */
const CHECKS = [20_000, 50_000, 170_000];
const LATER_CHECKS = 600_000;
const FIRST_WAIT = 200;
const WAIT_GROWTH = 1.15;
/** A game that is too slow at its lowest settings can least afford a trial, so it waits this many times as long. */
const STRUGGLING = 100;
/** Failures are forgiven slowly, so that a load that keeps changing cannot keep the picture changing. */
const HALF_LIFE = 60_000;

/** Says when the next climb may be tried. Every failure makes it wait longer. */
export class Patience {
  #loadSince = 0;
  #failures = 0;
  #failedAt = 0;
  #wait = 0;
  #floorChecks = 0;
  #nextFloorCheck = 0;
  #nextCheck = CHECKS[0]!;
  #exhausted = false;
  #onARun = false;

  #failuresAt(now: number): number {
    return this.#failures / 2 ** ((now - this.#failedAt) / HALF_LIFE);
  }

  newLoad(now: number): void {
    this.#loadSince = now;
    this.#nextCheck = now + CHECKS[0]!;
    this.#exhausted = false;
  }

  /** A load that is still growing is not yet the one to settle on. */
  prolong(now: number): void {
    this.#loadSince = now;
    this.#nextCheck = now + CHECKS.at(-1)!;
    this.#exhausted = false;
  }

  isExploring(now: number): boolean {
    return now - this.#loadSince < EXPLORING;
  }

  mayClimb(now: number, isStruggling: boolean): boolean {
    const hasWaited = now >= this.#failedAt + this.#wait * (isStruggling ? STRUGGLING : 1);
    return !this.#exhausted && hasWaited && (this.#onARun || this.isExploring(now));
  }

  /** The share of the present quality that a climb must promise, to be worth the risk of a few late frames. */
  worthwhile(now: number): number {
    return 0.006 + 0.0003 * this.#failuresAt(now);
  }

  /** There is no climb worth trying under this load. */
  giveUp(): void {
    this.#exhausted = true;
  }

  succeeded(): void {
    this.#onARun = true;
  }

  failed(now: number): void {
    this.#failures = this.#failuresAt(now) + 1;
    this.#failedAt = now;
    this.#wait = FIRST_WAIT * WAIT_GROWTH ** this.#failures;
    this.#onARun = this.#exhausted = false;
    if (now - this.#loadSince > EXPLORING + 8000) this.#nextCheck = Math.max(this.#nextCheck, now + LATER_CHECKS);
  }

  /** A look at the lowest settings is plain to see, so each doubles the wait for the next. Saying yes books that. */
  mayCheckFloor(now: number): boolean {
    if (now < this.#nextFloorCheck) return false;
    this.#nextFloorCheck = now + Math.min(LATER_CHECKS, EXPLORING * 2 ** this.#floorChecks++);
    return true;
  }

  /** Whether a check is due. Saying yes books the next one. */
  takeCheck(now: number): boolean {
    if (now < this.#nextCheck) return false;
    const age = CHECKS.find((one) => this.#loadSince + one > now);
    this.#nextCheck = age === undefined ? now + LATER_CHECKS : this.#loadSince + age;
    return true;
  }
}
