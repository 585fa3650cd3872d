import { createScalability, cvar } from 'cvarcade';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { resolve } from '../../../core/kernel/cascade/resolve.ts';
import { compile } from '../../../core/kernel/config/compile.ts';
import { filesFrom, LEVELS } from '../../support/config.ts';
import { cvars, startGame } from '../../support/game.ts';

describe('a change', () => {
  it('lands at the next frame and never inside one', () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { quality, frame } = startGame();
    const detail = quality.cvar('r.DetailMode');
    quality.beginFrame();
    detail.set(0);
    vi.advanceTimersByTime(1000);
    expect(detail.value).toBe(2);
    quality.endFrame();
    frame();
    expect(detail.value).toBe(0);
  });

  it('lands, and is answered, after a frame that threw has ended the loop', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { quality, type } = startGame();
    quality.beginFrame();
    const reply = type({ 'r.DetailMode': 0 });
    vi.advanceTimersByTime(1100);
    expect(await reply).toMatchObject({ ok: true, changes: [{ name: 'r.DetailMode', to: 0 }] });
  });

  it('lands by itself in a paused game', async () => {
    const { quality, frame } = startGame();
    frame();
    quality.cvar('r.DetailMode').set(0);
    await expect.poll(() => quality.cvar('r.DetailMode').value).toBe(0);
  });

  it('to a level that sets an extra cvar, and back, restores that cvar', () => {
    const { quality, value } = startGame();
    quality.cvar('sg.ShadowQuality').set('Low');
    expect(value('r.Shadow.Blobs')).toBe(true);
    quality.cvar('sg.ShadowQuality').set(2);
    expect(value('r.Shadow.Blobs')).toBe(false);
  });

  it('that does not fit is refused with what is allowed, along with all that came with it', async () => {
    const { quality, value, type } = startGame();
    expect(() => quality.cvar('r.DetailMode').set(3)).toThrow('a whole number from 0 up to 2, not "3"');
    expect(() => quality.cvar('r.DetailMode').set(NaN)).toThrow('not "NaN"');
    expect(() => quality.cvar('DetailMode' as never)).toThrow('Did you mean r.DetailMode?');
    expect(await type({ 'r.DetailMode': 1, 'r.Filter': 'cubic' })).toMatchObject({
      error: expect.stringContaining('one of nearest, linear'),
    });
    expect(value('r.DetailMode')).toBe(2);
  });

  it('that is outranked says what holds the value, once', async () => {
    const { quality, logged, frame, type } = startGame();
    await type({ 'r.DetailMode': 1 });
    for (const detail of [0, 2]) {
      quality.cvar('r.DetailMode').set(detail);
      frame();
    }
    expect(logged.slice(1)).toEqual([
      '[cvarcade] The code entry for r.DetailMode is outranked: console holds it at 1.',
    ]);
  });

  it('to a restart cvar waits in its stack', () => {
    const { quality, value } = startGame();
    quality.player.set('r.Filter', 'nearest');
    expect(value('r.Filter')).toBe('linear');
    expect(quality.cvar('r.Filter').stack()[0].value).toBe('nearest');
  });
});

describe('a listener', () => {
  it('sees every value in place, and is not run for a change that was undone', () => {
    const { quality, frame } = startGame();
    const seen = [];
    quality.cvar('r.Shadow.Size').subscribe((size) => seen.push([size, quality.cvar('r.Shadow.Blobs').value]));
    quality.cvar('r.Shadow.Blobs');
    quality.cvar('sg.ShadowQuality').set(1);
    quality.cvar('sg.ShadowQuality').unset();
    frame();
    quality.cvar('sg.ShadowQuality').set(0);
    frame();
    expect(seen).toEqual([[256, true]]);
  });

  it('that throws is reported and stops no other', () => {
    const { quality, frame, logged } = startGame();
    const bloom = quality.cvar('r.Bloom');
    const after = vi.fn();
    bloom.subscribe(() => expect.unreachable());
    bloom.subscribe(after);
    bloom.set(false);
    frame();
    expect(after).toHaveBeenCalledExactlyOnceWith(false);
    expect(logged.at(-1)).toContain('listener of r.Bloom threw');
  });

  it('that writes is heard at the next apply', () => {
    const { quality, value } = startGame();
    quality.cvar('r.Bloom').subscribe(() => quality.cvar('r.DetailMode').set(0));
    quality.cvar('r.Bloom').set(false);
    expect([value('r.DetailMode'), value('r.DetailMode')]).toEqual([2, 0]);
  });

  it('that another has just removed does not run, and one added by watch runs at once', () => {
    const { quality, frame } = startGame();
    const { subscribe, watch, set } = quality.cvar('r.Bloom');
    const listener = vi.fn();
    subscribe(() => stop());
    const stop = watch(listener);
    set(false);
    frame();
    expect(listener).toHaveBeenCalledExactlyOnceWith(true);
  });
});

it('ends, after any sequence of changes, where a fresh resolve of the final inputs does', () => {
  const files = filesFrom([
    LEVELS,
    '[Mobile DeviceProfile]\n+CVars=sg.EffectsQuality=1\n[Web+Boss DeviceProfile]\n+CVars=sg.ShadowQuality=0',
  ]);
  const names = ['r.DetailMode', 'r.Shadow.Size', 'sg.ShadowQuality', 'sg.EffectsQuality'] as const;
  const step = fc.oneof(
    fc.record({
      layer: fc.constantFrom('code', 'console'),
      name: fc.constantFrom(...names),
      value: fc.option(fc.nat(2), { freq: 3 }),
    }),
    fc.record({ profile: fc.constantFrom(undefined, 'Mobile_Low', 'Mobile_High', 'Desktop_Medium') }),
    fc.record({ state: fc.constantFrom(undefined, 'Boss') }),
  );
  fc.assert(
    fc.property(fc.array(fc.array(step, { maxLength: 4 })), (frames) => {
      const { quality, frame } = startGame({ config: files });
      const handles = [...names, 'r.Shadow.Blobs' as const].map((name) => quality.cvar(name));
      const listeners = handles.map((handle) => vi.fn().mockName(handle.name));
      handles.forEach((handle, index) => handle.subscribe(listeners[index]));
      const situation = { device: { renderer: 'GTX 1060' } };
      const overrides = new Map();

      for (const steps of frames) {
        const before = handles.map(({ value }) => value);
        for (const one of steps) {
          if ('layer' in one) {
            const { layer, name, value } = one;
            overrides.set(layer + name, one);
            if (layer === 'console') void quality.runtime.send({ type: 'write', layer, values: { [name]: value } });
            else if (value === null) quality.cvar(name).unset();
            else quality.cvar(name).set(value);
          } else {
            Object.assign(situation, one);
            if ('state' in one) quality.setState(one.state);
            else quality.emulate(one.profile && one);
          }
        }
        frame();
        const fresh = resolve(
          compile({ cvars, files }),
          situation,
          [...overrides.values()].filter(({ value }) => value !== null),
        );
        handles.forEach(({ name, value }, index) => {
          expect(value).toBe(fresh.stacks.get(name)![0].value);
          expect(listeners[index].mock.calls).toEqual(value === before[index] ? [] : [[value]]);
          listeners[index].mockClear();
        });
      }
    }),
    { seed: 3, numRuns: 200 },
  );
});

it.each([
  [{ 'r.A': cvar.int(5, { max: 2 }) }, /r\.A takes/],
  [{ 'r.A': cvar.int(0), 'R.a': cvar.int(0) }, /"R.a" is in use/],
  [{ 'sg.Mine': cvar.int(0) }, /only the config's groups/],
  [{ 'two words': cvar.int(0) }, /one word/],
])('refuses the faulty declarations %j', (faulty, message) => {
  expect(() => createScalability({ id: 'test', cvars: faulty })).toThrow(message);
});
