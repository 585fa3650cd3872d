/** A load is explored for this long, in milliseconds. After that the settings stand. */
const EXPLORING = 52_000;
/** The ages of a load at which to check whether it has passed unseen, and the wait between all later checks. */
const CHECKS = [20_000, 50_000, 170_000];
const LATER_CHECKS = 600_000;
const FIRST_WAIT = 200;
const WAIT_GROWTH = 1.1;
/** A game that is too slow at its lowest settings can least afford a trial, so it waits this many times as long. */
const STRUGGLING = 100;
const FAILURE_HALF_LIFE = 60_000;

/** With more new loads lately than this, each further one adds a wait, up to a limit. */
const RESTLESS = { loads: 3, wait: 8000, longest: 40_000, halfLife: 120_000 };

/** It takes less to believe that a load goes on growing than that it has begun to. */
const GROWTH = { begins: 1.02, goesOn: 1, memory: 45_000 };

/** A count of events in which the older count for less. */
class FadingCount {
  readonly #halfLife: number;
  #count = 0;
  lastAt = 0;

  constructor(halfLife: number) {
    this.#halfLife = halfLife;
  }

  at(now: number): number {
    return this.#count / 2 ** ((now - this.lastAt) / this.#halfLife);
  }

  add(now: number): void {
    this.#count = this.at(now) + 1;
    this.lastAt = now;
  }
}

/** Says when the next climb may be tried. Every failure makes it wait longer. */
export class Patience {
  #loadSince = 0;
  readonly #failures = new FadingCount(FAILURE_HALF_LIFE);
  readonly #loads = new FadingCount(RESTLESS.halfLife);
  #wait = 0;
  #floorChecks = 0;
  #nextFloorCheck = 0;
  #nextCheck = CHECKS[0]!;
  #exhausted = false;
  #onARun = false;
  #grewAt = -Infinity;

  /** A load that keeps changing is not worth exploring: that would only keep the picture changing too. */
  isRestless(now: number): boolean {
    return this.#loads.at(now) > RESTLESS.loads;
  }

  newLoad(now: number): void {
    this.#loads.add(now);
    this.#loadSince = now;
    this.#nextCheck = now + CHECKS[0]!;
    this.#exhausted = false;
  }

  /** Whether work that has grown by this ratio shows a growing load, rather than noise. */
  isGrowing(now: number, growth: number): boolean {
    const isGrowing = growth > (now - this.#grewAt < GROWTH.memory ? GROWTH.goesOn : GROWTH.begins);
    if (isGrowing) this.#grewAt = now;
    return isGrowing;
  }

  /** A load that is still growing is not yet the one to settle on. */
  prolong(now: number): void {
    this.#exhausted = false;
    if (now - this.#loadSince < EXPLORING / 2) return;
    this.#loadSince = now - EXPLORING / 2;
    this.#nextCheck = now + CHECKS.at(-1)!;
  }

  isExploring(now: number): boolean {
    return now - this.#loadSince < EXPLORING;
  }

  mayClimb(now: number, isStruggling: boolean): boolean {
    const calming = Math.min(RESTLESS.longest, RESTLESS.wait * (this.#loads.at(now) - RESTLESS.loads));
    const hasWaited = now >= this.#failures.lastAt + Math.max(calming, this.#wait * (isStruggling ? STRUGGLING : 1));
    return !this.#exhausted && hasWaited && (this.#onARun || this.isExploring(now));
  }

  /** The share of the present quality that a climb must promise, to be worth the risk of a few late frames. */
  worthwhile(now: number): number {
    return 0.003 + 0.0003 * this.#failures.at(now);
  }

  /** There is no climb worth trying under this load. */
  giveUp(): void {
    this.#exhausted = true;
  }

  succeeded(): void {
    this.#onARun = true;
  }

  failed(now: number): void {
    this.#failures.add(now);
    this.#wait = FIRST_WAIT * WAIT_GROWTH ** this.#failures.at(now);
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
