import { createScalability } from 'cvarcade';
import { babylonCvars } from 'cvarcade/babylon';
import { check } from 'cvarcade/check';
import { phaserCvars } from 'cvarcade/phaser';
import { pixiCvars } from 'cvarcade/pixi';
import { threeCvars } from 'cvarcade/three';
import { expect, it, onTestFinished } from 'vitest';

it.each([
  ['three', [threeCvars]],
  ['pixi', [pixiCvars]],
  ['babylon', [babylonCvars]],
  ['phaser', [phaserCvars]],
  ['all together', [threeCvars, pixiCvars, babylonCvars, phaserCvars]],
])('the default levels of %s pass the checker', (_, adapters) => {
  const cvars = Object.assign({}, ...adapters.map((adapter) => adapter.cvars));
  const files = adapters.flatMap(({ config }) => config);
  expect(check(files, { cvars })).toEqual([]);
});

it("a project's file patches one value of a level and keeps the rest", () => {
  const config = '[ShadowQuality@0]\nr.Shadow.Enable=1';
  const quality = createScalability({ id: 'patch', config, device: { renderer: 'SwiftShader' }, logger: false });
  onTestFinished(quality.dispose);
  const { cvar } = quality.extend(threeCvars);
  expect(cvar('r.Shadow.Enable').value).toBe(true);
  expect(cvar('r.Shadow.MaxResolution').stack()[0]).toMatchObject({ value: 512, file: 'cvarcade/three' });
});
