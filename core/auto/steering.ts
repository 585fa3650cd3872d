import type { CvarValue } from '../cvars/declare.ts';
import type { GameLink, Snapshot } from '../protocol.ts';
import type { Bounds } from './api.ts';
import { controlsOf, type Controls, type Values } from './controls.ts';
import { valueAt } from './ladders.ts';
import { clamp, type Knob, type Setting } from './policy/knob.ts';

/** Keeps the `auto` layer at the governor's steps from what lies beneath it, as that changes. */
export class Steering {
  readonly #link: GameLink;
  readonly #bounds: Bounds;
  #controls: Controls;
  /** How many positions each knob is from its base, and why. A step that is out of reach for now is kept. */
  readonly #steps = new Map<string, { offset: number; reason: string }>();
  #written: Values = {};
  /** The entries that it has written and has since seen in force. */
  #landed: string[] = [];
  #reason = '';

  constructor(link: GameLink, bounds: Bounds) {
    this.#link = link;
    this.#bounds = bounds;
    this.#controls = controlsOf(link, bounds);
  }

  get knobs(): Knob[] {
    return this.#controls.knobs;
  }

  get setting(): Setting {
    return this.knobs.map(({ name, base, min, max }) => clamp(base + (this.#steps.get(name)?.offset ?? 0), min, max));
  }

  moveTo(setting: Setting, reason: string): void {
    const before = this.setting;
    this.knobs.forEach(({ name, base }, index) => {
      if (setting[index] !== before[index]) this.#steps.set(name, { offset: setting[index]! - base, reason });
    });
    this.#reason = reason;
    this.#write();
  }

  /** Forgets the steps whose entries someone has unset, as the panel can. Returns whether there were any. */
  yieldToUnsets({ overrides }: Snapshot): boolean {
    const present = overrides.flatMap(({ layer, name }) => (layer === 'auto' && name in this.#written ? name : []));
    const gone = this.#landed.filter((name) => !present.includes(name));
    this.#landed = present;
    for (const name of gone) {
      this.#steps.delete(name);
      delete this.#written[name];
    }
    return gone.length > 0;
  }

  /** Looks again at what may be moved, and from where. */
  rebase(): void {
    this.#controls = controlsOf(this.#link, this.#bounds);
    this.#write();
  }

  #write(): void {
    const { setting, knobs } = this;
    const wanted = this.#controls.entriesFor(setting);
    // A step that was given back keeps its entry, so that the stack and the timeline can say why.
    for (const knob of knobs) {
      if (this.#steps.has(knob.name) && knob.min < knob.max) wanted[knob.name] ??= valueAt(knob, knob.base);
    }
    for (const name of Object.keys({ ...this.#written, ...wanted })) {
      const value: CvarValue | null = wanted[name] ?? null;
      if (value === this.#written[name]) continue;
      const reason = this.#steps.get(name)?.reason ?? `Held where it was. ${this.#reason}`;
      void this.#link.send({ type: 'write', layer: 'auto', values: { [name]: value }, reason });
    }
    this.#written = wanted;
    this.#landed = this.#landed.filter((name) => name in wanted);
  }
}
