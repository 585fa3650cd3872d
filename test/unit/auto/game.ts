import { createScalability, cvar, type Change, type SettingsStore } from 'cvarcade';
import { startAuto, type AutoOptions } from 'cvarcade/auto';
import { onTestFinished } from 'vitest';
import { simulateBrowser } from '../../bench/auto/browser.ts';

export const levels = (group: string, ...members: string[]) =>
  [0, 1, 2, 3].map((at) => `[${group}@${at}]\n${members.map((name) => `${name}=${at}\n`).join('')}`).join('');
const CONFIG = levels('ShadowQuality', 'r.Shadows') + levels('EffectsQuality', 'r.Effects');
const cvars = {
  'r.Shadows': cvar.int(0),
  'r.Effects': cvar.int(0),
  's.Volume': cvar.float(1, { player: true }),
  'r.Shared': cvar.int(0),
  'r.Samples': cvar.int(0, { restart: true }),
};

interface Options {
  config?: string;
  url?: string;
  device?: object;
  store?: SettingsStore;
}

/** A desktop of the high tier at 60 Hz, whose frames take what `cost` makes of the values. */
export function startGame({ config = '', ...options }: Options = {}) {
  const device = { renderer: 'NVIDIA GeForce GTX 1060', display: { width: 3000, height: 2000 }, ...options.device };
  const quality = createScalability({
    id: 'test',
    cvars,
    config: CONFIG + config,
    store: false,
    logger: false,
    ...options,
    device,
  });
  const browser = simulateBrowser();
  onTestFinished(() => (quality.dispose(), browser.restore()));
  const changes: Change[] = [];
  quality.onApply((applied) => changes.push(...applied));
  const value = (name: string) => quality.cvar(name as never).value as number;
  const seen = new Map<string, Set<unknown>>();

  /** A frame lasts a whole number of `step`s, so a small one is a variable refresh rate. */
  function play(seconds: number, cost: () => number, cpu = () => 2, step = 1000 / 60) {
    for (const end = browser.now + seconds * 1000; browser.now < end;) {
      const start = browser.now;
      quality.beginFrame();
      for (const { name, stack } of quality.runtime.snapshot().cvars) {
        seen.set(name, (seen.get(name) ?? new Set()).add(stack[0]?.value));
      }
      browser.now += cpu();
      quality.endFrame();
      browser.now = start + Math.max(1000 / 60, Math.ceil(Math.max(cost(), cpu()) / step) * step);
    }
  }
  /** As `play`, in a loop of the game's own that lets animation frames go by until `wait` milliseconds have passed. */
  function playSparingly(seconds: number, wait: number, hertz: number, cost: () => number) {
    let [ready, due] = [0, 0];
    for (let time = browser.now, end = time + seconds * 1000; time < end; time += 1000 / hertz) {
      if (time < ready) continue;
      browser.now = time;
      browser.offerFrame(time);
      if (time < due) continue;
      quality.beginFrame();
      browser.now += 2;
      quality.endFrame();
      [ready, due] = [time + cost(), time + wait - 1];
    }
  }
  const pixels = () => quality.sceneSize({ clientWidth: 3000, clientHeight: 2000 }).width ** 2 / 3000 ** 2;
  return {
    quality,
    value,
    play,
    playSparingly,
    changes,
    auto: (given?: AutoOptions) => startAuto(quality, given),
    pixels,
    /** Every step down helps, and none is enough. */
    crushing: () => (1 + value('r.Shadows') + value('r.Effects')) * (20 + 300 * pixels()),
    light: () => 5,
    /** Every value that a cvar has had on top of its stack. */
    valuesOf: (name: string) => [...seen.get(name)!],
    entries: () => quality.runtime.snapshot().overrides.filter(({ layer }) => layer === 'auto'),
    type: (values: object) => void quality.runtime.send({ type: 'write', layer: 'console', values: { ...values } }),
  };
}
