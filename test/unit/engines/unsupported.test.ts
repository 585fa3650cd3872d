import { createScalability } from 'cvarcade';
import { attachBabylon } from 'cvarcade/babylon';
import { attachPhaser } from 'cvarcade/phaser';
import { threeCvars } from 'cvarcade/three';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createFilters } from '../../../core/engines/three/filters.ts';

function start() {
  const logger = { info() {}, warn: vi.fn(), error: vi.fn() };
  const quality = createScalability({ id: 'old', device: { renderer: 'SwiftShader' }, logger });
  onTestFinished(quality.dispose);
  return { quality, warnings: () => logger.warn.mock.calls.map(([message]) => message) };
}

class OldEngine {
  static Version = '5.57.1';
}

it.each([
  ['Babylon.js 5.57.1', attachBabylon, new OldEngine()],
  ['Phaser 3.60', attachPhaser, { loop: { step() {} } }],
])('an engine that is too old is left alone, with one warning that names %s', (named, attach, engine) => {
  const { quality, warnings } = start();
  const adapter = attach(quality, Object.freeze(engine));
  const mesh = Object.freeze({});
  expect(adapter.detail(mesh, 2)).toBe(mesh);
  adapter.dispose();
  expect(warnings()).toEqual([expect.stringContaining(named)]);
});

it('an effect that has no way to be skipped keeps running, with one warning', () => {
  const { quality, warnings } = start();
  const { tag } = createFilters({ quality, cvar: quality.extend(threeCvars).cvar });
  const effect = () => ({ blendMode: { blendFunction: 1, getShaderCode: () => 'vec4 blend();' }, update() {} });
  expect([tag(effect(), 2), tag(effect(), 2)].map(({ blendMode }) => blendMode.blendFunction)).toEqual([1, 1]);
  expect(warnings()).toEqual([expect.stringContaining('postprocessing')]);
});
